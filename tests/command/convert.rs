//! What travels between formats, and what is said about the rest.

use crate::scratch::{CLASSIC, MAZE, MAZE_SOLVED, SOLVED, Scratch, pipe};

#[test]
fn every_text_format_has_a_snapshot() {
    let scratch = Scratch::with_samples();
    let sudoku = [
        "line",
        "sdm",
        "grid",
        "boxed",
        "csv",
        "sdk",
        "ss",
        "opensudoku",
        "ipuz",
        "solo",
        "toml",
        "json",
    ];
    let maze =
        ["grid", "ascii", "walls", "num", "hex", "pyamaze", "movingai", "pbm", "toml", "json"];
    for (name, file, formats) in
        [("sudoku", "sudoku/open.ipuz", &sudoku[..]), ("maze", "maze/cells.num", &maze)]
    {
        let converted = |to: &&str| {
            let run = scratch.run(&format!("convert puzzles/{file} --to {to}")).says(0, &[]);
            format!("--- {to}\n{}{}", run.out, run.err)
        };
        insta::assert_snapshot!(name, formats.iter().map(converted).collect::<String>());
    }
}

#[test]
fn strict_makes_a_loss_an_error_and_writes_nothing() {
    let scratch = Scratch::new(&[("m.txt", MAZE_SOLVED)]);
    scratch.run("convert m.txt -o m.map --strict").says(2, &["drops the marks"]);
    assert_eq!(scratch.list(""), "m.txt");
    scratch.run("convert m.txt -o m.map").says(0, &["warning", "drops the marks"]);
}

#[test]
fn a_format_that_cannot_hold_a_puzzle_refuses_it() {
    pipe(MAZE, "convert --to walls").says(2, &["no wall lattice"]);
    pipe(MAZE, "convert --to sdk").says(2, &["not maze", "ascii"]);
    pipe("1234341221434...", "convert --to sdm").says(2, &["only 9×9"]);
    pipe(format!("{:.<36}", 6), "convert --box 3x2 --to line").says(2, &["3x2", "boxed"]);
    pipe(".".repeat(81), "solve --all --to ipuz").says(2, &["at most 1 solution"]);
}

#[test]
fn a_data_set_keeps_its_rows_and_gains_two_columns() {
    let input = format!("id;quiz;note\n1;{CLASSIC};\"a;b\"\n2;53;short\n");
    let run = pipe(input, "solve --to csv").says(2, &["-:3:"]);
    let wanted = format!(
        "id;quiz;note;answer;status\n1;{CLASSIC};\"a;b\";{SOLVED};solved\n2;53;short;;error\n"
    );
    assert_eq!(run.out, wanted);
}

#[test]
fn a_title_is_no_formula_in_a_spreadsheet() {
    let spec = format!("kind = \"sudoku\"\nname = \"=cmd()\"\ngrid = \"{CLASSIC}\"");
    assert_eq!(pipe(spec, "convert --to csv").clean(), format!("puzzle,name\n{CLASSIC},'=cmd()\n"));
}

#[test]
fn results_read_back() {
    let json = |input: &str| pipe(input, "solve --to json").out;
    assert_eq!(pipe(json(MAZE), "convert --to grid").clean(), MAZE_SOLVED);
    let sudokus = json(&format!("{}\n{CLASSIC}\n", CLASSIC.replacen('.', "1", 1)));
    assert_eq!(pipe(sudokus, "convert --to line").clean(), format!("no solution\n{SOLVED}\n"));
    let queens = json("kind = \"queens\"\nn = 4\nlimit = 1");
    assert_eq!(pipe(queens, "convert --to grid").clean(), "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n");
}

#[test]
fn a_spec_that_is_solved_to_toml_expects_its_answer() {
    let scratch = Scratch::with_samples();
    scratch.run("solve puzzles -o all.toml").says(1, &[]);
    scratch.run("check all.toml").says(0, &["78 passed"]);
}

#[test]
fn a_maze_without_ends_is_not_joined_into_a_line() {
    let maze = "#####\n##.##\n#...#\n##.##\n#####\n";
    pipe(maze, "convert --to line").says(2, &["--start"]);
    assert_eq!(
        pipe(maze, "convert --to line --start 1,2 --goal 3,2").clean(),
        "#######S###   ###G#######\n"
    );
}
