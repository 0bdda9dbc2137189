//! Each constraint in a spec: how it is judged, converted and refused.

use std::collections::BTreeSet;

use crate::scratch::{CLASSIC, SOLVED, Scratch, pipe, run};

/// For each kind, keys that `SOLVED` meets and keys that it breaks. `<12 13>` is `["r1c2", "r1c3"]`.
const CASES: &[(&str, &str, &str)] = &[
    ("cage", "cells = <11 12>, sum = 8", "cells = <11 12>, sum = 9"),
    ("region", "cells = <11 22>", "cells = <11 26>"),
    ("extra-region", "cells = <11 22 33>", "cells = <11 26>"),
    ("odd", "cells = <11 12>", "cells = <12 13>"),
    ("even", "cells = <13 14>", "cells = <12 13>"),
    ("maximum", "cells = <16 17>", "cells = <16>"),
    ("minimum", "cells = <18 19>", "cells = <19>"),
    ("difference", "cells = <12 13>", "cells = <11 12>"),
    ("difference", "cells = <11 12>, difference = 2", "cells = <12 13>, difference = 2"),
    ("ratio", "cells = <18 19>", "cells = <62 63>"),
    ("ratio", "cells = <63 62>, ratio = 3", "cells = <18 19>, ratio = 3"),
    ("xv", "cells = <13 14>, sum = 10", "cells = <13 14>, sum = 5"),
    (
        "quadruple",
        "cells = <11 12 21 22>, values = [7, 3]",
        "cells = <11 12 21 22>, values = [3, 3]",
    ),
    ("clone", "cells = <11 12>, copy = <26 27>", "cells = <11 12>, copy = <27 26>"),
    ("arrow", "bulb = <16>, cells = <26 27>", "bulb = <16>, cells = <26 25>"),
    ("arrow", "bulb = <18 19>, cells = <29 28>", "bulb = <19 18>, cells = <29 28>"),
    (
        "little-killer",
        "start = 'r1c3', direction = 'down-left', sum = 12",
        "start = 'r1c3', direction = 'down-right', sum = 12",
    ),
    (
        "sandwich",
        "start = 'r4c9', direction = 'left', sum = 13",
        "start = 'r4c1', direction = 'right', sum = 0",
    ),
    (
        "sandwich",
        "start = 'r1c1', direction = 'right', sum = 0",
        "start = 'r1c1', direction = 'down', sum = 0",
    ),
    (
        "x-sum",
        "start = 'r9c7', direction = 'up', sum = 1",
        "start = 'r1c7', direction = 'down', sum = 1",
    ),
    (
        "skyscraper",
        "start = 'r1c1', direction = 'right', count = 5",
        "start = 'r1c9', direction = 'left', count = 5",
    ),
    ("column-indexer", "cells = <92>", "cells = <17>"),
    ("row-indexer", "cells = <17>", "cells = <92>"),
    ("box-indexer", "cells = <32>", "cells = <92>"),
    ("thermometer", "cells = <12 13 14>", "cells = <11 26>"),
    ("slow-thermometer", "cells = <11 26 15>", "cells = <11 12>"),
    ("palindrome", "cells = <11 22 26>", "cells = <11 22 12>"),
    ("between-line", "cells = <14 11 12>", "cells = <11 26 14>"),
    ("renban", "cells = <11 12 13 11>", "cells = <11 12>"),
    ("whispers", "cells = <21 31 32>", "cells = <25 26>"),
    ("whispers", "cells = <25 26>, difference = 4", "cells = <21 31>, difference = 6"),
    ("region-sum-line", "cells = <12 13 14 24 22>", "cells = <12 14 24 13>"),
    ("entropic-line", "cells = <12 11 15 19>", "cells = <11 12 13>"),
    ("modular-line", "cells = <11 12 13>", "cells = <12 13 14>"),
    ("nabner", "cells = <11 12 15 11>", "cells = <11 12 14>"),
    ("double-arrow", "cells = <12 15 13>", "cells = <12 14 13>"),
    ("zipper-line", "cells = <12 15 13>", "cells = <12 14 13>"),
    ("zipper-line", "cells = <12 19 11 13>", "cells = <12 11 14 13>"),
    ("lockout", "cells = <12 17 15>", "cells = <12 22 15>"),
    ("lockout", "cells = <12 17 14>, difference = 3", "cells = <12 17 14>"),
];

/// The constraints of the whole grid. `SOLVED` breaks each of them.
const GLOBAL: &[(&str, &str, &str)] = &[
    ("falling-diagonal", "", "repeated in the falling diagonal"),
    ("rising-diagonal", "", "repeated in the rising diagonal"),
    ("no-ratio", "", "without a dot have the ratio 1:2"),
    ("no-xv", "", "without an X or a V"),
    ("no-difference", "difference = 2", "without a dot differ by 2"),
];

fn table(kind: &str, keys: &str) -> String {
    let mut text = format!("{{ kind = '{kind}'{}", if keys.is_empty() { "" } else { ", " });
    for (number, piece) in keys.split(['<', '>']).enumerate() {
        let name = |cell: &str| format!("r{}c{}", &cell[..1], &cell[1..]);
        text += &match number % 2 {
            0 => piece.to_owned(),
            _ => format!("{:?}", Vec::from_iter(piece.split_whitespace().map(name))),
        };
    }
    text + " }"
}

fn spec(constraints: &str) -> String {
    format!("kind = 'sudoku'\nsize = 9\nconstraints = [{constraints}]\n")
}

fn verify(spec: &str) -> crate::scratch::Run {
    Scratch::new(&[("s.toml", spec), ("a.txt", SOLVED)]).run("verify s.toml a.txt")
}

#[test]
fn every_kind_in_the_schema_has_a_case() {
    let schema: serde_json::Value = serde_json::from_str(&run("schema").clean()).unwrap();
    let kinds = schema["definitions"]["Constraint"]["oneOf"].as_array().unwrap();
    let kinds = kinds.iter().map(|kind| kind["properties"]["kind"]["const"].as_str().unwrap());
    let tested = CASES.iter().chain(GLOBAL).map(|case| case.0);
    assert_eq!(BTreeSet::from_iter(kinds), BTreeSet::from_iter(tested));
}

#[test]
fn the_judge_names_each_broken_constraint_with_its_cells() {
    for (kind, met, broken) in CASES {
        verify(&spec(&table(kind, met))).says(0, &["1 right"]);
        verify(&spec(&table(kind, broken))).says(1, &[kind, " at r"]);
    }
    for (kind, keys, fault) in GLOBAL {
        verify(&spec(&table(kind, keys))).says(1, &[fault, " at r"]);
    }
}

#[test]
fn a_mark_exempts_its_pair_from_a_negative_rule() {
    let value = |cell: usize| SOLVED.as_bytes()[cell] - b'0';
    let marks = |mark: &dyn Fn(u8, u8) -> Option<(&'static str, String)>| {
        let pairs = (0..81).flat_map(|a| [(a, a + 1), (a, a + 9)]);
        let pairs = pairs.filter(|&(a, b)| b < 81 && (b == a + 9 || b % 9 > 0));
        let name = |cell: usize| format!("{}{}", cell / 9 + 1, cell % 9 + 1);
        let marked = |(a, b)| {
            let (kind, more) = mark(value(a).min(value(b)), value(a).max(value(b)))?;
            Some(table(kind, &format!("cells = <{} {}>{more}", name(a), name(b))))
        };
        Vec::from_iter(pairs.filter_map(marked))
    };
    // A 1 beside a 2 has only one of the two dots, and that exempts it from both rules.
    let dots = marks(&|low, high| match () {
        () if high == low + 1 => Some(("difference", String::new())),
        () => (high == 2 * low).then(|| ("ratio", String::new())),
    });
    let letters = marks(&|low, high| {
        [5, 10].contains(&(low + high)).then(|| ("xv", format!(", sum = {}", low + high)))
    });
    let kropki = "{ kind = 'no-ratio' }, { kind = 'no-difference', difference = 1 }";
    for (rules, marks) in [(kropki, dots), ("{ kind = 'no-xv' }", letters)] {
        verify(&spec(&format!("{rules}, {}", marks.join(", ")))).says(0, &["1 right"]);
        verify(&spec(&format!("{rules}, {}", marks[1..].join(", ")))).says(1, &["neighbour"]);
    }
}

#[test]
fn every_constraint_survives_toml_json_and_a_link() {
    let cases = CASES.iter().chain(&GLOBAL[..4]).map(|(kind, keys, _)| table(kind, keys));
    let others = [
        table("no-difference", "difference = 2") + ", " + &table("difference", CASES[8].1),
        table("cage", "cells = <11 12>") + ", " + &table("cage", "cells = <12 13>, sum = 7"),
    ];
    let specs: String =
        cases.chain(others).map(|it| format!("[[puzzle]]\n{}", spec(&it))).collect();
    let json = pipe(&specs, "convert --to json").clean();
    for format in ["toml", "json", "fpuzzles"] {
        let converted = pipe(&specs, &format!("convert --to {format}")).clean();
        let again = pipe(converted, "convert --to json").clean();
        let blank = format!("\"grid\":\"{}\"", ".".repeat(81));
        assert_eq!(again.replace(&blank, "\"size\":9"), json, "{format}");
    }
}

#[test]
fn what_cannot_honour_a_constraint_refuses_it() {
    let thermometer = table("thermometer", "cells = <12 13>");
    let text = format!("kind = 'sudoku'\ngrid = '{CLASSIC}'\nconstraints = [{thermometer}]");
    for format in ["line", "sdk", "csv", "ipuz", "solo", "candidates", "killer", "jsudoku"] {
        pipe(&text, &format!("convert --to {format}")).says(2, &["the thermometer rule"]);
    }
    for command in ["rate", "explain", "convert --canonical"] {
        pipe(&text, command).says(2, &["other rules"]);
    }
    let reversed = spec(&table("arrow", "bulb = <19 18>, cells = <29 28>"));
    pipe(reversed, "convert --to fpuzzles").says(2, &["reading order"]);
    pipe(spec(&table("no-ratio", "ratio = 3")), "convert --to fpuzzles").says(2, &["no-ratio"]);
}

#[test]
fn a_malformed_constraint_is_named() {
    let faults = [
        ("thermo", "cells = <11 12>", "did you mean `thermometer`?"),
        ("anti-king", "", "goes in the list `rules`"),
        ("thermometer", "cells = <11>", "the thermometer at r1c1 has 1 cell"),
        ("thermometer", "cells = ['r1c1', 'r1c10']", "r1c10, which is outside"),
        ("thermometer", "cells = <11 12>, sum = 3", "`sum`"),
        ("ratio", "cells = <11 12 13>", "expected 2 cells, not 3"),
        ("ratio", "cells = <11 11>", "r1c1 twice"),
        ("xv", "cells = <11 12>, sum = 15", "5 or 10"),
        ("clone", "cells = <11 12>, copy = <55>", "its copy 1"),
        ("quadruple", "cells = <11 12 21 22>, values = [0]", "the value 0"),
        ("arrow", "bulb = <>, cells = <11>", "a bulb that has 0 cells"),
        ("sandwich", "start = 'r2c2', direction = 'down', sum = 3", "must start at the edge"),
        ("sandwich", "start = 'r1c1', direction = 'down-right', sum = 3", "a row or a column"),
        ("little-killer", "start = 'r1c1', direction = 'sideways', sum = 3", "`sideways`"),
    ];
    for (kind, keys, cause) in faults {
        pipe(spec(&table(kind, keys)), "solve").says(2, &[cause]);
    }
    let second = format!("\n{},\n{}", table("odd", "cells = <11>"), table("odd", "cell = 1"));
    pipe(spec(&second), "solve").says(2, &["-:5:1", "`cell`"]);
    let boxless = spec(&table("region-sum-line", "cells = <11 12>"));
    pipe(boxless, "solve --rules latin").says(2, &["needs boxes or regions"]);
}

#[test]
fn clues_that_break_a_constraint_clash() {
    let thermometer = table("thermometer", "cells = <11 12>");
    let text = format!("kind = 'sudoku'\ngrid = '{CLASSIC}'\nconstraints = [{thermometer}]");
    pipe(&text, "solve").says(1, &["a thermometer does not rise at r1c1, r1c2"]);
    let grid: puzzlekit::Sudoku = text.parse().unwrap();
    let grid = grid.with_clue([8, 0].into(), 9).unwrap();
    let cells = [[0, 0], [0, 1], [8, 0], [8, 8]].map(puzzlekit::Position::from);
    assert_eq!(grid.clashing_cells(), cells);
}
