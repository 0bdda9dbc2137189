//! Any bytes, as the answer to a puzzle of each kind.
#![no_main]

#[allow(dead_code)]
#[path = "../properties/invariants.rs"]
mod invariants;

use std::sync::LazyLock;

use puzzlekit::Entry;

const SPECS: &str = r#"
{"kind": "maze", "grid": ["11111", "10001", "10101", "11111"]}
{"kind": "sudoku", "grid": "123434122.4.4.2.", "all": true}
{"kind": "queens", "n": 4}
{"kind": "permutations", "items": ["a", "a", "b c"]}
{"kind": "combinations", "n": 4, "k": 2, "limit": 2, "count": true}
{"kind": "combination-sum", "numbers": [2, 3], "target": 6}
{"kind": "subset-sum", "numbers": [0.5, -0.5, 1], "target": 1}
{"kind": "hanoi", "disks": 2}
"#;

static PUZZLES: LazyLock<Vec<Entry>> =
    LazyLock::new(|| puzzlekit::read(SPECS.as_bytes()).map(Result::unwrap).collect());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    PUZZLES.iter().for_each(|puzzle| invariants::judge(puzzle, bytes));
});
