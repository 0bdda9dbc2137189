//! The steps of the textbook backtracker.

use crate::scratch::{MAZE, Scratch, pipe, run};

#[test]
fn eight_queens_take_the_textbook_number_of_checks() {
    let summary = run("trace -e 'kind=\"queens\", n=8' --summary").clean();
    assert_eq!(summary, "{\"solutions\":92,\"checks\":15720,\"backtracks\":2056}\n");
}

#[test]
fn every_kind_has_a_snapshot() {
    let scratch = Scratch::with_samples();
    let files = [
        "maze/pasted.txt",
        "sudoku/four.txt",
        "queens/four.toml",
        "lists/anagrams.toml",
        "lists/toppings.toml",
        "lists/change.toml",
        "lists/invoices.toml",
        "lists/hanoi.toml",
    ];
    let trace = |file| {
        format!("--- {file}\n{}", scratch.run(&format!("trace puzzles/{file} --steps 14")).clean())
    };
    insta::assert_snapshot!(files.map(trace).concat());
}

#[test]
fn an_animation_needs_no_script() {
    let svg = pipe(MAZE, "trace --to svg").clean();
    assert!(roxmltree::Document::parse(&svg).is_ok() && !svg.contains("script"));
    insta::assert_snapshot!(svg);
}

#[test]
fn a_search_that_finds_nothing_is_a_negative_verdict() {
    run("trace -e 'kind=\"queens\", n=3'").says(1, &["taken back"]);
    run("trace -e 'kind=\"hanoi\", disks=2' --to svg").says(2, &["no picture"]);
}
