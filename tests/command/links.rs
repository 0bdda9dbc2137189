//! Links, the JSON of f-puzzles, and killer strings.

use serde_json::{Value, json};

use crate::scratch::{CLASSIC, SOLVED, Scratch, pipe};

/// A 4×4 with one solution, `SMALL_SOLVED`.
const SMALL: &str = "1.....3..4.....2";
const SMALL_SOLVED: &str = "1324423124133142\n";
const BLANK: &str = "................";

/// The JSON of f-puzzles for some clues and further keys.
fn file(clues: &str, mut keys: Value) -> Value {
    let cell = |clue: char| {
        clue.to_digit(10).map_or(json!({}), |it| json!({ "value": it, "given": true }))
    };
    let cells: Vec<_> = clues.chars().map(cell).collect();
    keys["size"] = cells.len().isqrt().into();
    keys["grid"] = cells.chunks(cells.len().isqrt()).collect();
    keys
}

fn payload(file: &Value) -> String {
    lz_str::compress_to_base64(&file.to_string()).trim_end_matches('=').to_owned()
}

fn link(file: &Value) -> String {
    format!("https://f-puzzles.com/?load={}\n", payload(file))
}

#[test]
fn a_payload_is_read_however_it_travels() {
    let titled = |number| payload(&file(SMALL, json!({ "title": format!("Ÿÿ {number} ÿ?") })));
    let packed = (0..).map(titled).find(|it| it.contains('+') && it.contains('/')).unwrap();
    let texts = [
        format!("https://www.f-puzzles.com/?load={packed}=="),
        format!("f-puzzles.com/?load={}", packed.replace('+', " ")),
        format!("<https://sudokupad.app/fpuzzles{packed}>"),
        format!("https://sudokupad.app/fpuz{packed}?setting-nogrid=1"),
        format!("https://app.crackingthecryptic.com/sudoku/fpuzzles{packed}"),
        format!(
            "https://sudokupad.app/?puzzleid=fpuzzles{}&a=b",
            packed.replace('+', "%2B").replace('/', "%2f")
        ),
        format!("[Play it](https://sudokupad.app/fpuzzles{packed})"),
        format!("# Monday\r\n\r\n  {packed}\r"),
        format!("Monday's puzzle: https://f-puzzles.com/?load={packed} (easy)"),
        file(SMALL, json!({})).to_string(),
        format!("{:#}", file(SMALL, json!({}))),
    ];
    for text in texts {
        assert_eq!(pipe(format!("{text}\n"), "solve --to line").clean(), SMALL_SOLVED, "{text}");
    }
}

#[test]
fn a_lost_slash_is_put_back_and_other_damage_is_named() {
    // This character packs to sixteen ones, which make two slashes unless they begin early in one.
    let titled = |length: usize| {
        let author = format!("{}\u{ffff}", &"bcdfjkmpqswx"[..length % 12]);
        payload(&file(SMALL, json!({ "author": author, "title": "a / b" })))
    };
    let packed =
        (0..12).map(titled).find(|it| it.matches("//").count() == 1 && !it.contains("///"));
    let packed = packed.unwrap();
    let json = |text: &str| pipe(text, "convert --to json").clean();
    assert_eq!(json(&packed.replace("//", "/")), json(&packed));
    let lines = format!("{packed}\n{}\n{packed} {packed}\n{packed}\n", &packed[..60]);
    let run = pipe(lines, "solve").says(2, &["-:2:1", "cut short", "-:3:1", "two puzzles"]);
    assert_eq!(run.out, format!("{SMALL_SOLVED}error\nerror\n{SMALL_SOLVED}"));
}

#[test]
fn what_a_payload_unpacks_to_is_limited() {
    let long = file(SMALL, json!({ "title": "a".repeat(1 << 21) }));
    pipe(link(&long), "solve").says(2, &["unpacks to is past the limit"]);
}

#[test]
fn whatever_may_be_a_rule_is_believed_only_with_one_solution() {
    let line = json!([["R1C1", "R1C2"]]);
    let doubts = [
        json!({ "ruleset": "Circled digits are prime." }),
        json!({ "metadata": { "rules": "Circled digits are prime." } }),
        json!({ "cage": [{ "cells": [], "value": "rules: Circled digits are prime." }] }),
        json!({ "circle": [{ "cells": ["R1C1"] }] }),
        json!({ "line": [{ "lines": line, "fromConstraint": "Renban" }] }),
        json!({ "pallandoflags": true }),
        json!({ "negative": ["thermometer"] }),
        json!({ "killercage": [{ "cells": ["R1C1", "R1C2"], "value": "<9" }] }),
        json!({ "killercage": [{ "cells": ["R1C1", "R2C3"], "unique": false }] }),
        json!({ "palindrome": [{ "lines": [["R1C1"]] }] }),
    ];
    for keys in doubts {
        let open = link(&file(BLANK, keys.clone()));
        pipe(&open, "solve").says(2, &["rules may be missing", "--as-stated"]);
        assert_eq!(pipe(&open, "solve --count --as-stated").clean(), "288\n", "{keys}");
        assert_eq!(pipe(link(&file(SMALL, keys)), "solve").clean(), SMALL_SOLVED);
    }
    let mut coloured = file(BLANK, json!({}));
    coloured["grid"][0][0]["c"] = "#FF0000".into();
    pipe(link(&coloured), "solve").says(2, &["colours of cells"]);
    let harmless = json!({
        "title": "Fog", "ruleset": " ", "fogofwar": ["R1C1"], "negative": ["foglight"],
        "disabledlogic": ["contradictions"], "antiknight": false, "thermometer": [],
        "xv": [{ "cells": ["R1C1", "R1C2"], "value": "" }],
        "renban": [{ "lines": line }], "line": [{ "lines": line, "fromConstraint": "Renban" }],
    });
    assert_eq!(pipe(link(&file(BLANK, harmless)), "solve --count").clean(), "144\n");
}

#[test]
fn every_command_refuses_a_puzzle_whose_rules_may_be_missing() {
    let prose = json!({ "ruleset": "Circled digits are prime." });
    let open = link(&file(BLANK, prose.clone()));
    let scratch = Scratch::new(&[("p.txt", &open), ("a.txt", SMALL_SOLVED)]);
    let commands = [
        "solve p.txt --count",
        "convert p.txt --to toml",
        "verify p.txt a.txt",
        "check p.txt",
        "diff p.txt p.txt",
        "rate p.txt",
        "explain p.txt",
        "trace p.txt",
        "filter p.txt",
        "convert p.txt -o p.pdf",
    ];
    for command in commands {
        scratch.run(command).says(2, &["rules may be missing", "--as-stated"]);
    }
    pipe(link(&file("11..............", prose)), "solve").says(2, &["has no solution"]);
    let mut entry = puzzlekit::read(open.as_bytes()).next().unwrap().unwrap();
    assert!(entry.solve(&Default::default()).unwrap_err().message().contains("may be missing"));
}

#[test]
fn a_stored_solution_is_not_trusted_and_drawings_are_a_loss() {
    let digits: Vec<_> = "1324423124133124".chars().map(String::from).collect();
    let keys = json!({ "solution": digits, "text": [{ "cells": ["R1C1"], "value": "!" }] });
    let text = link(&file(SMALL, keys));
    let run = pipe(&text, "solve").says(0, &["warning: the stored solution breaks the rules"]);
    assert_eq!(run.out, SMALL_SOLVED);
    pipe(&text, "convert --to fpuzzles").says(0, &["drops the drawings"]);
}

#[test]
fn only_given_values_are_clues() {
    let mut played = file(SMALL, json!({}));
    played["grid"][0][1] = json!({ "value": 2 });
    assert_eq!(pipe(link(&played), "solve").clean(), SMALL_SOLVED);
    let unmarked = file(SMALL, json!({}))
        .to_string()
        .replace("\"given\":true,", "")
        .replace(",\"given\":true", "");
    pipe(unmarked, "solve").says(2, &["not marked as `given`"]);
}

#[test]
fn the_layout_of_a_grid_survives_a_link() {
    let layouts = [
        "size = 6\nbox = '3x2'",
        "size = 5\nrules = ['latin']",
        "size = 4\nrules = ['latin']",
        "size = 9\nrules = ['windoku', 'diagonal', 'anti-king', 'non-consecutive']",
        "regions = 'AAAB CABB CCDB CDDD'\nrules = ['anti-knight']",
        "size = 4\ncandidates = '12 . . . . . . . . . 34 . . . . .'",
        "size = 16\nname = 'Große “Zahl” 🙂'\nauthor = 'A'",
    ];
    for keys in layouts {
        let scratch = Scratch::new(&[("a.toml", &format!("kind = 'sudoku'\n{keys}"))]);
        scratch.run("convert a.toml -o b.fpuzzles").clean();
        let read = |name| puzzlekit::read(scratch.read(name).as_bytes()).next().unwrap().unwrap();
        let (before, after) = (read("a.toml"), read("b.fpuzzles"));
        assert_eq!((before.puzzle(), before.name()), (after.puzzle(), after.name()), "{keys}");
    }
    let mut jigsaw = file(BLANK, json!({ "disjointgroups": true }));
    jigsaw["grid"][0][2]["region"] = 0.into();
    jigsaw["grid"][1][1]["region"] = 1.into();
    let second_cells = r#"{ kind = "extra-region", cells = ["r1c2", "r2c2", "r3c2", "r3c4"] }"#;
    pipe(link(&jigsaw), "convert --to toml").says(0, &[second_cells]);
    let mut oversized = file(BLANK, json!({}));
    oversized["grid"][0][2]["region"] = 0.into();
    pipe(link(&oversized), "solve").says(2, &["the region at r1c1 has 5 cells"]);
}

#[test]
fn a_killer_survives_both_strings() {
    let killer = crate::scratch::run("generate sudoku --killer --seed 1").clean();
    let solved = pipe(&killer, "solve --to line").clean();
    for format in ["killer", "jsudoku"] {
        let text = pipe(&killer, &format!("convert --to {format}")).says(0, &[]).out;
        assert_eq!(pipe(&text, "solve").clean(), solved);
        assert_eq!(text.parse::<puzzlekit::Sudoku>(), killer.parse());
        pipe(&killer, &format!("solve --to {format}")).says(2, &["cannot hold a solution"]);
        pipe(CLASSIC, &format!("convert --to {format}")).says(2, &["has none"]);
    }
    let diagonal = pipe(&killer, "convert --rules diagonal --to jsudoku").says(0, &[]).out;
    assert!(diagonal.starts_with("3x3:d:k:"));
    pipe(diagonal, "convert --to killer").says(2, &["the diagonal rule"]);
}

#[test]
fn killer_strings_say_what_their_descriptions_do() {
    let cages = |text: &str| {
        let spec: Value = serde_json::from_str(&pipe(text, "convert --to json").clean()).unwrap();
        spec["cages"].clone()
    };
    let arrows = format!("{:0<9}{:0<72}", "A<.,", "^0>0");
    let wanted = json!([
        { "sum": 10, "cells": ["r1c1", "r1c2", "r2c1"] },
        { "cells": ["r1c3", "r1c4", "r2c3", "r2c4"] },
    ]);
    assert_eq!(cages(&arrows), wanted);
    let numbers = format!("3x3::k:{}:7:{}{}:", 3 * 256 + 5, "7:".repeat(78), 3 * 256 + 5);
    assert_eq!(cages(&numbers), json!([{ "sum": 3, "cells": ["r1c1", "r9c9"] }]));
    pipe(&numbers[..50], "solve").says(2, &["has 81 numbers"]);
    for (start, fault) in [("><", "in a circle"), ("^", "out of the grid"), ("3?", "`?` at r1c2")] {
        pipe(format!("{start:0<81}"), "solve --from killer").says(2, &[fault]);
    }
}

#[test]
fn cages_beside_a_grid_are_counted_as_their_cells_show() {
    let grid = json!([[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]);
    let with = |cells: Value| json!({ "puzzle": grid, "cages": [{ "cells": cells, "sum": 3 }] });
    for cells in [json!([[0, 3], [1, 3]]), json!([[1, 4], [2, 4]]), json!(["r1c4", "R2C4"])] {
        pipe(with(cells).to_string(), "convert --to toml").says(0, &[r#"["r1c4", "r2c4"]"#]);
    }
    pipe(with(json!([[1, 2], [2, 2]])).to_string(), "solve").says(2, &["from 0 or from 1"]);
}

#[test]
fn links_to_classic_grids_are_read() {
    let zeros = CLASSIC.replace('.', "0");
    let digits = || zeros.chars().map(|digit| digit.to_digit(10).unwrap());
    let pair = |number: u32, base| {
        [number / base, number % base].map(|it| char::from_digit(it, base).unwrap())
    };
    let masks = digits().flat_map(|clue| pair(if clue == 0 { 6 } else { (1 << clue) + 1 }, 32));
    let packed = digits().flat_map(|clue| pair(if clue == 0 { 10 } else { clue }, 36));
    let links = [
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={CLASSIC}"),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", String::from_iter(masks)),
        format!("https://www.sudokuwiki.org/Sudoku.htm?bd=S9B{}", String::from_iter(packed)),
        format!("https://sudokuexchange.com/play/?s={zeros}&d=1"),
        format!("https://sudokuexchange.com/play/?s=5N{}", &zeros[4..]),
        format!("sudoku.coach/en/play/{zeros}"),
        format!("https://puzz.link/p?sudoku/9/9/{}", CLASSIC.replace("...", "i").replace('.', "g")),
    ];
    let solved = pipe(links.join("\n"), "solve").clean();
    assert_eq!(solved, format!("{SOLVED}\n").repeat(links.len()));
    let large = pipe("https://puzz.link/p?sudoku/16/16/-10gf", "convert --to line").clean();
    assert_eq!(large, format!("{:.<256}\n", "G.F"));
}

#[test]
fn a_link_without_a_puzzle_is_refused_with_the_reason() {
    let long = "N4Ig".repeat(20);
    let links = [
        ("https://sudokupad.app/a1b2c3d4e5".to_owned(), "a short link"),
        ("https://f-puzzles.com/?id=yabc1234".into(), "a short link"),
        ("https://sudoku.coach/en/s/AbCd".into(), "a short link"),
        (format!("https://sudokupad.app/scl{long}"), "an `scl` link"),
        (format!("https://example.org/penpa-edit/#m=solve&p={long}"), "a Penpa link"),
        ("https://puzz.link/p?nurikabe/4/4/g1k".into(), "another puzzle"),
        (format!("https://www.sudokuwiki.org/SudokuX.aspx?bd={CLASSIC}"), "holds no puzzle"),
        (format!("https://www.sudokuwiki.org/sudoku.htm?bd={}", &CLASSIC[1..]), "damaged"),
    ];
    for (link, reason) in links {
        pipe(link, "solve").says(2, &[reason]);
    }
}

#[test]
fn a_link_beside_a_grid_only_says_where_it_comes_from() {
    for between in ["\n", " "] {
        let text = format!("https://sudokupad.app/a1b2c3d4e5{between}{CLASSIC}\n");
        assert_eq!(pipe(text, "solve").clean(), format!("{SOLVED}\n"));
    }
    let letters = "https://example.org/today\nABCD\nCDAB\nBADC\nDCB.\n";
    assert_eq!(
        pipe(letters, "solve --kind sudoku --symbols A-D --to line").clean(),
        "1234341221434321\n"
    );
}

#[test]
fn other_formats_keep_their_rules_or_refuse() {
    let diagonal = json!({
        "kind": ["http://ipuz.org/sudoku#1", "http://ipuz.org/sudoku/diagonalsudoku#1"],
        "puzzle": [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]],
        "zones": [{ "cells": [[1, 3], [1, 4]] }],
    });
    assert_eq!(pipe(diagonal.to_string(), "solve --count").clean(), "48\n");
    let row =
        |row| format!("{{ sum = 10, cells = ['r{row}c1', 'r{row}c2', 'r{row}c3', 'r{row}c4'] }}");
    let first = "{ sum = 4, cells = ['r1c1'] }, { sum = 6, cells = ['r1c2', 'r1c3', 'r1c4'] }";
    let cages = [2, 3, 4].map(row).join(", ");
    pipe(format!("kind = 'sudoku'\nsize = 4\ncages = [{first}, {cages}]"), "convert --to solo")
        .says(2, &["cages of one cell"]);
}
