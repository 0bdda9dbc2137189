//! Sudokus under other rules.

use crate::scratch::{CLASSIC, SOLVED, Scratch, pipe, run};

const BLANK: &str = "................\n";

fn spec(keys: &str) -> String {
    format!("kind = \"sudoku\"\n{keys}\n")
}

#[test]
fn each_rule_leaves_the_known_number_of_grids() {
    let counts = [
        ("latin", 576),
        ("diagonal", 48),
        ("disjoint", 168),
        ("anti-knight", 24),
        ("x,disjoint", 48),
    ];
    for (rules, count) in counts {
        assert_eq!(
            pipe(BLANK, &format!("solve --count --rules {rules}")).clean(),
            format!("{count}\n")
        );
    }
    let five = format!("12345{}\n", ".".repeat(20));
    assert_eq!(pipe(five, "solve --count --rules latin").clean(), "1344\n");
}

#[test]
fn no_line_of_a_long_file_escapes_its_rules() {
    let answers =
        pipe(format!("{CLASSIC}\n").repeat(300), "solve --rules diagonal").says(1, &[]).out;
    assert_eq!(answers, "no solution\n".repeat(300));
}

#[test]
fn a_malformed_rule_is_named() {
    let cage = |cage: &str| format!("size = 4\ncages = [{cage}]");
    let faults = [
        ("regions = 'AAAA CABB CCDB CDDD'".to_owned(), "region `A`, at r1c1, has 5 cells"),
        ("regions = ['AAAB', 'CABB', 'CCD', 'CDDD']".into(), "row 3 of the regions"),
        (cage("{ sum = 9, cells = ['r1c1', 'r1c2'] }"), "cannot add up to 9"),
        (cage("{ sum = 3, cells = ['r1c1', 'r1c5'] }"), "r1c5, which is outside"),
        (cage("{ sum = 3, cells = ['r1c1', 'r1c1'] }"), "r1c1 twice"),
        (cage("{ cells = ['r1c1'] }, { cells = ['r1c1'] }"), "r1c1, which is in another cage"),
        (cage("{ sum = 3, cells = ['a1'] }"), "`a1`"),
        (cage("{ sum = 3, cells = [] }"), "0 cells"),
        (cage("{ product = 3, cells = ['r1c1'] }"), "product"),
        ("cages = [{ sum = 1, cells = ['r1c1'] }]".into(), "`size`"),
        ("size = 6\nrules = ['windoku']".into(), "side of 4, 9, 16 or 25"),
        ("size = 7".into(), "--rules latin"),
        ("size = 4\nrules = ['diagnol']".into(), "diagonal"),
        (format!("size = 4\ngrid = '{CLASSIC}'"), "`size` is 4"),
        (format!("candidates = '{}'", "15 ".repeat(16)), "`15`"),
    ];
    for (keys, cause) in faults {
        pipe(spec(&keys), "solve").says(2, &[cause]);
    }
}

#[test]
fn a_clash_and_a_wrong_answer_name_the_rule() {
    let cage = "cages = [{ sum = 4, cells = ['r1c1', 'r1c2'] }]";
    let breaches = [
        ("rules = ['diagonal']", "on one diagonal", "diagonal"),
        ("rules = ['windoku']", "in one window", "window 1"),
        ("rules = ['disjoint']", "disjoint group", "disjoint group"),
        ("rules = ['anti-knight']", "knight's move", "knight's move"),
        ("rules = ['anti-king']", "king's move", "king's move"),
        ("rules = ['non-consecutive']", "consecutive", "consecutive"),
        ("regions = 'AAAB CABB CCDB CDDD'", "in one region", "region"),
        (cage, "the cage at r1c1 add up to 3", "a cage of 4 adds up to 3"),
    ];
    for (rule, clash, wrong) in breaches {
        let needs_other = ["regions", "knight", "disjoint"].iter().any(|it| rule.contains(it));
        let grid = if needs_other { "1234342143122143" } else { "1234341221434321" };
        let scratch = Scratch::new(&[("a.txt", grid)]);
        scratch.write("full.toml", spec(&format!("{rule}\ngrid = '{grid}'")));
        scratch.write("blank.toml", spec(&format!("{rule}\nsize = 4")));
        scratch.run("solve full.toml").says(1, &[clash]);
        scratch.run("verify blank.toml a.txt").says(1, &[wrong]);
    }
}

#[test]
fn rules_are_never_dropped() {
    let scratch = Scratch::with_samples();
    for format in ["line", "grid", "boxed", "csv", "candidates"] {
        let command = format!("convert puzzles/variants/killer.toml --to {format}");
        assert!(!scratch.run(&command).says(2, &["cannot hold the cages"]).out.contains('.'));
    }
    scratch.run("solve puzzles/variants/killer.toml --to csv").says(2, &["cages"]);
    scratch.run("convert puzzles/variants/marks.txt --to line").says(2, &["the candidates"]);
    pipe(BLANK, "convert --rules anti-king --to ipuz").says(2, &["anti-king"]);
    pipe(BLANK, "convert --rules latin --to solo").says(2, &["latin"]);
}

#[test]
fn answers_to_a_grid_of_prime_side_read_back() {
    for side in [5, 7] {
        let scratch = Scratch::new(&[]);
        scratch
            .run(&format!("generate sudoku --jigsaw --size {side} -n 2 --seed 1 -o p.toml"))
            .clean();
        scratch.run("check p.toml --bless").says(0, &[]);
        scratch.run("check p.toml").says(0, &[]);
        for format in ["line", "grid", "json", "toml", "solo"] {
            scratch.run(&format!("solve p.toml --to {format} -o answer")).clean();
            scratch.run("verify p.toml answer").says(0, &["2 right"]);
            scratch.run("diff p.toml.expected answer").says(0, &[]);
        }
    }
}

#[test]
fn candidates_are_read_in_every_notation() {
    let places = |cell: char| match cell {
        '.' => "123456789".to_owned(),
        clue => ('1'..='9').map(|digit| if digit == clue { digit } else { '.' }).collect(),
    };
    let framed = pipe(CLASSIC, "convert --to candidates").clean();
    let texts = [
        CLASSIC.chars().map(places).collect(),
        format!("# A library\n:0000:x:{}:::", CLASSIC.replacen('.', "+4", 1)),
        pipe(CLASSIC, "convert --to sdx").clean(),
        format!("Stuck here:\n\n{}", framed.replace("124 ", "124*").replace('\n', "\r\n")),
        framed,
    ];
    for text in texts {
        assert_eq!(pipe(&text, "solve --to line").clean(), format!("{SOLVED}\n"), "{text}");
        assert_eq!(
            pipe(&text, "convert --to line").says(0, &[]).out,
            format!("{CLASSIC}\n"),
            "{text}"
        );
    }
    pipe(format!(":0000:x:{CLASSIC}:413::"), "solve").says(1, &["no solution"]);
}

#[test]
fn a_seed_keeps_its_puzzles() {
    let variants = ["--rules diagonal", "--jigsaw", "--killer", "--size 7 --jigsaw --killer"];
    let made = variants.map(|it| run(&format!("generate sudoku {it} --seed 1 --to json")).clean());
    insta::assert_snapshot!(made.concat());
    run("generate sudoku --size 4 --rules anti-king --seed 1")
        .says(2, &["no 4×4 grid", "anti-king"]);
}

#[test]
fn a_picture_of_thin_walls_reads_back() {
    let gaps = "+---+---+\n        |\n+   +---+\n|        \n+---+---+\n";
    let scratch = Scratch::with_samples();
    scratch.write("gaps.txt", gaps);
    for maze in ["gaps.txt", "puzzles/maze/walls.txt", "puzzles/maze/micromouse.maz"] {
        let solved = scratch.run(&format!("solve {maze}")).clean();
        for options in ["", "--width 90", "--width 500 --caption Mouse"] {
            scratch.run(&format!("solve {maze} -o m.png {options}")).clean();
            assert_eq!(scratch.run("convert m.png --to grid").clean(), solved, "{maze} {options}");
        }
        scratch.run(&format!("solve {maze} -o m.png --no-dead-ends")).clean();
        let rows = |text: &str| text.lines().filter(|it| !it.starts_with('#')).collect::<String>();
        assert_eq!(
            rows(&scratch.run("convert m.png --to grid").clean()),
            rows(&solved).replace('3', "0")
        );
    }
}

#[path = "sudoku_files.rs"]
mod files;

#[path = "constraints.rs"]
mod constraints;
#[path = "links.rs"]
mod links;

#[test]
fn ipuz_cells_that_could_count_from_either_number_need_the_origin() {
    let file = r#"{"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/sudoku#1"],
        "puzzle": [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
        "cages": [{"cells": [[1, 1], [2, 1]], "value": 3}]}"#;
    pipe(file, "solve").says(2, &["--origin 0 or --origin 1"]);
    pipe(file, "convert --to toml --origin 0").says(0, &["r2c2", "r2c3"]);
    pipe(file, "convert --to toml --origin 1").says(0, &["r1c1", "r1c2"]);
}
