//! The short cuts through long files of one layout give what the general grammar gives.

use serde_json::Value;

use crate::scratch::{CLASSIC, SOLVED, Scratch, pipe, run};

fn layouts() -> Vec<String> {
    let puzzles = run("generate sudoku -n 12 --seed 3").clean();
    let solutions = pipe(&puzzles, "solve").clean();
    let each = |write: &dyn Fn(&str, &str) -> String| -> String {
        puzzles.lines().zip(solutions.lines()).map(|(clues, full)| write(clues, full)).collect()
    };
    let grids = |between: &str| {
        each(&|clues, _| {
            let cells: Vec<_> = clues.matches(|_| true).collect();
            cells.chunks(9).map(|row| row.join(between) + "\n").collect::<String>() + "\n"
        })
    };
    let clean = [
        grids(""),
        grids(" "),
        grids(","),
        "id,puzzle,solution\n".to_owned() + &each(&|clues, full| format!("7,{clues},{full}\n")),
        each(&|clues, _| format!("{{\"puzzle\": \"{clues}\"}}\n")),
        each(&|clues, _| format!("{{\"kind\":\"sudoku\",\"grid\":\"{clues}\"}}\n")),
    ];
    clean.into_iter().flat_map(|text| [text.replace('\n', "\r\n"), text]).collect()
}

fn results(text: &[u8], options: &str) -> Vec<[Value; 4]> {
    let printed = pipe(text, &format!("solve --to json {options}")).out;
    let results = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    results.map(|it| ["line", "name", "status", "solutions"].map(|key| it[key].clone())).collect()
}

#[test]
fn a_changed_byte_is_read_as_the_general_grammar_reads_it() {
    for (number, text) in layouts().into_iter().enumerate() {
        assert_eq!(results(text.as_bytes(), "").len(), 12, "{text}");
        for (turn, byte) in b"1\n ,\"#".iter().enumerate() {
            let mut text = text.clone().into_bytes();
            let at = text.len() / 2 + (number * 37 + turn * 101) % (text.len() / 2);
            text[at] = *byte;
            // Stated symbols rule every short cut out.
            let general = results(&text, "--symbols 123456789");
            assert_eq!(results(&text, ""), general, "{}", String::from_utf8_lossy(&text));
        }
    }
}

#[test]
fn one_wrong_answer_among_many_right_ones_fails() {
    // The wrong answer stands deep in a run of bare lines, where only the short cut sees it first.
    let swapped = SOLVED.replacen("534678912", "534678921", 1);
    let of_other_clues = SOLVED.replace('1', "x").replace('2', "1").replace('x', "2");
    for wrong in [swapped, of_other_clues] {
        let answers = (0..3000).map(|row| if row == 2500 { &wrong } else { SOLVED });
        let rows: String = answers.clone().map(|it| format!("{CLASSIC},{it}\n")).collect();
        let scratch = Scratch::new(&[
            ("set.csv", &format!("puzzle,solution\n{rows}")),
            ("puzzles.txt", &format!("{CLASSIC}\n").repeat(3000)),
            ("answers.txt", &answers.map(|it| format!("{it}\n")).collect::<String>()),
        ]);
        scratch.run("check set.csv").says(1, &["set.csv:2502", "2999 passed, 1 failed"]);
        scratch.run("verify puzzles.txt answers.txt").says(1, &[":2501", "2999 right, 1 wrong"]);
    }
}

#[test]
fn sections_are_paired_by_their_headings() {
    let section = |name: &str, grid: &str| format!("==> {name} <==\n{grid}\n\n");
    let scratch = Scratch::new(&[
        ("old", &(section("a", SOLVED) + &section("b", SOLVED))),
        ("new", &(section("b", CLASSIC) + &section("a", SOLVED))),
    ]);
    scratch.run("diff old new").says(1, &["new:2 (b)", "1 the same, 1 different"]);
}
