//! Data sets in every table format, and text that is not UTF-8.

mod parquet;
mod scoring;
mod workbooks;

use crate::scratch::{CLASSIC, SOLVED, Scratch, pipe};

const FLAT_MAZE: &str = "######S  ## # ##  G######";

/// The same rows as CSV, TSV, JSON Lines, a JSON list and a workbook.
fn in_every_format(rows: &[&[&str]]) -> (Scratch, [&'static str; 5]) {
    let delimited = |delimiter: &str| -> String {
        let quoted = |cell: &&str| match cell.contains([',', '"', '\n']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => (*cell).to_owned(),
        };
        rows.iter()
            .map(|row| Vec::from_iter(row.iter().map(quoted)).join(delimiter) + "\r\n")
            .collect()
    };
    let object = |row: &&[&str]| {
        let member = |(name, cell): (&&str, &&str)| format!("{name:?}: {cell:?}");
        format!("{{{}}}", Vec::from_iter(rows[0].iter().zip(*row).map(member)).join(", "))
    };
    let objects: Vec<_> = rows[1..].iter().map(object).collect();
    let scratch = Scratch::new(&[
        ("t.csv", &delimited(",")),
        ("t.tsv", &delimited("\t")),
        ("t.jsonl", &objects.join("\n")),
        ("t.json", &format!("[\n{}\n]", objects.join(",\n"))),
    ]);
    scratch.write("t.xlsx", workbooks::book(&[("Sheet", rows)], ""));
    (scratch, ["t.csv", "t.tsv", "t.jsonl", "t.json", "t.xlsx"])
}

#[test]
fn the_options_for_columns_mean_the_same_in_every_format() {
    let wrong = SOLVED.replacen("53", "35", 1);
    let (scratch, files) = in_every_format(&[
        &["id", "question", "answer", "guess", "remark"],
        &["a", CLASSIC, SOLVED, &wrong, "two\nlines, \"quoted\""],
        &["b", CLASSIC, SOLVED, SOLVED, ""],
    ]);
    for file in files {
        let run = |rest: &str| scratch.run(&rest.replacen("FILE", file, 1));
        assert_eq!(run("solve FILE").clean(), format!("{SOLVED}\n").repeat(2), "{file}");
        assert_eq!(run("solve FILE --column QUESTION").clean().lines().count(), 2);
        run("check FILE --column 2").says(2, &["`answer` and `guess`", "--answer-column"]);
        run("check FILE --answer-column answer").says(0, &["2 passed"]);
        run("check FILE --answer-column guess").says(1, &["1 passed, 1 failed"]);
        run("solve FILE --column none").says(2, &["unknown column", "`remark`"]);
    }
}

#[test]
fn a_row_is_one_puzzle_and_never_two() {
    let (scratch, files) = in_every_format(&[&["monday", "tuesday"], &[CLASSIC, CLASSIC]]);
    for file in files {
        let run = scratch.run(&format!("solve {file}"));
        assert!(!run.says(2, &["`monday` and `tuesday`", "--column"]).out.contains(SOLVED));
    }
}

#[test]
fn a_cell_may_hold_a_puzzle_in_any_layout() {
    let rows = "4 . . .\n. . . 1\n. . . 3\n2 . . .";
    for cell in [rows, "[[4,0,0,0],[0,0,0,1],[0,0,0,3],[2,0,0,0]]"] {
        let (scratch, files) = in_every_format(&[&["id", "grid"], &["a", cell]]);
        for file in files {
            let run = scratch.run(&format!("solve {file} --column grid"));
            assert_eq!(run.clean(), "4132324114232314\n", "{file}");
        }
    }
    let lists = "[[1,1,1,1],[0,0,1,1],[1,0,0,1],[1,1,0,1]]";
    for (cell, start, goal) in
        [(FLAT_MAZE, "", ""), ("#####\n#S..#\n###.#\n###G#", "", ""), (lists, "[1, 0]", "(3, 2)")]
    {
        let (scratch, files) = in_every_format(&[&["maze", "start", "goal"], &[cell, start, goal]]);
        for file in files {
            let run = scratch.run(&format!("solve {file} --column maze --shortest --to json"));
            run.says(0, &["\"moves\":4"]);
        }
    }
}

#[test]
fn mazes_are_written_as_a_data_set_and_read_back() {
    for maze in ["#####\n#S..#\n#.#G#\n#####\n", "#####\n#S..#\n#.#.#\n#..G#\n#####\n"] {
        let wanted = pipe(maze, "convert --to json").clean();
        let table = pipe(maze, "convert --to csv").clean();
        let scratch = Scratch::new(&[("m.csv", &table)]);
        assert_eq!(scratch.run("convert m.csv --to json").clean(), wanted);
    }
}

#[test]
fn a_quote_that_never_closes_swallows_no_row() {
    for last in ["c", "\"c"] {
        let table = format!("puzzle,note\n{CLASSIC},\"a\n{CLASSIC},b\n{CLASSIC},{last}\n");
        pipe(table, "solve").says(2, &["-:2:83: error: this quote is never closed"]);
    }
}

#[test]
fn long_tables_give_the_same_answers_on_the_fast_path_and_off_it() {
    let row = |at: usize| match at % 150 {
        120 => format!("{at},\"{CLASSIC}\",\"x\n{SOLVED}\"\n"),
        140 => "id,puzzle,note\n".to_owned(),
        _ => format!("{at},{CLASSIC},\n"),
    };
    let table = format!("id,puzzle,note\n{}", String::from_iter((0..300).map(row)));
    assert_eq!(pipe(table, "solve").clean(), format!("{SOLVED}\n").repeat(298));
}

#[test]
fn bytes_that_are_not_utf8_are_an_error_only_where_they_are_used() {
    let titled = [b"# f\xe9vrier\n", CLASSIC.as_bytes(), b"\n"].concat();
    assert_eq!(pipe(&titled, "solve").clean(), format!("{SOLVED}\n"));
    pipe(&titled, "convert --to toml").says(2, &["-:1:4", "--encoding"]);
    pipe(&titled, "convert --to toml --encoding latin1").says(0, &["février"]);
    pipe(&titled, "convert --to toml --encoding utf-8").says(2, &["--encoding"]);
    pipe("# a\u{fffd}\n".to_owned() + CLASSIC, "convert --to toml").says(0, &["\u{fffd}"]);

    let table = [b"puzzle,by\n", CLASSIC.as_bytes(), b",Zo\xeb\n"].concat();
    pipe(&table, "solve").clean();
    pipe(&table, "solve --to csv").says(2, &["-:2:", "--encoding"]);

    pipe(b"kind = \"permutations\"\nitems = [\"\xe9\", \"b\"]", "solve").says(2, &["--encoding"]);
    pipe(b"\xdb\xdb\xdb\xdb\n\xdbSG\xdb\n\xdb\xdb\xdb\xdb\n", "solve").says(2, &["--encoding"]);
    pipe("", "solve --encoding klingon").says(2, &["unknown encoding"]);
}

#[test]
fn a_title_or_a_stray_quote_loses_no_row() {
    pipe(format!("Sudoku, easy\n{CLASSIC}\n"), "convert --to json").says(0, &["Sudoku, easy"]);
    let scratch = Scratch::new(&[("a.csv", &format!("{CLASSIC},\"5 in\n{CLASSIC},b\n"))]);
    scratch.run("solve a.csv").says(2, &["never closed"]);
    scratch.write("b.csv", "grid\n\"[[4,0,0,0],[0,0,0,1],[0,0,0,3],[2,0,0,0]]\"\n");
    assert_eq!(scratch.run("solve b.csv").clean(), "4132324114232314\n");
}

#[test]
fn a_finished_grid_in_a_line_of_json_is_its_solution() {
    let chat =
        format!(r#"{{"messages": [{{"content": "{CLASSIC}"}}, {{"content": "{SOLVED}"}}]}}"#);
    let scratch = Scratch::new(&[("a.jsonl", &chat)]);
    assert_eq!(
        scratch.run("convert a.jsonl --to csv").clean(),
        format!("puzzle,solution\n{CLASSIC},{SOLVED}\n")
    );
    let sets = format!(r#"[{{"puzzles": ["{CLASSIC}", "{CLASSIC}"]}}]"#);
    assert_eq!(pipe(sets, "solve").clean().lines().count(), 2);
}

#[test]
fn a_damaged_answer_is_copied_with_its_row_and_fails_its_check() {
    let table = format!("puzzle,guess\n{CLASSIC},{SOLVED}\n{CLASSIC},{}\n", &SOLVED[..60]);
    let scratch = Scratch::new(&[("a.csv", &table)]);
    assert_eq!(scratch.run("convert a.csv --to csv").clean(), table);
    scratch.run("convert a.csv --to json").says(2, &["a.csv:3", "60 cells"]);
    scratch.run("check a.csv").says(1, &["1 passed, 1 failed"]);
}
