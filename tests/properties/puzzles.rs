//! Random puzzles of every kind.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use puzzlekit::{BoxShape, Entry, Spec, Sudoku};
use serde_json::{Value, json};

pub fn of_spec(spec: Value) -> Entry {
    Entry::try_from(serde_json::from_value::<Spec>(spec).unwrap()).unwrap()
}

/// Part of a full grid, so that it has a solution.
pub fn sudokus(sides: &'static [usize], kept: f64) -> impl Strategy<Value = Entry> + use<> {
    let symbols =
        select(sides).prop_flat_map(|side| Just(Vec::from_iter(1..=side as u8)).prop_shuffle());
    (symbols, vec(prop::bool::weighted(kept), 625)).prop_map(|(symbols, is_clue)| {
        let (side, shape) = (symbols.len(), BoxShape::for_side(symbols.len()).unwrap());
        let value = |cell: usize| {
            let (row, col) = (cell / side, cell % side);
            let shift = row % shape.rows() * shape.cols() + row / shape.rows();
            symbols[(shift + col) % side] * u8::from(is_clue[cell])
        };
        Sudoku::new(shape, (0..side * side).map(value).collect()).unwrap().into()
    })
}

fn maze(mut rows: Vec<Vec<u8>>, [start, goal]: [[usize; 2]; 2]) -> Entry {
    [start, goal].into_iter().for_each(|[row, col]| rows[row][col] = 0);
    of_spec(json!({"kind": "maze", "grid": rows, "start": start, "goal": goal}))
}

pub fn block_mazes() -> impl Strategy<Value = Entry> {
    let rows = (3..12_usize).prop_flat_map(|cols| vec(vec(select(&[0, 0, 0, 1][..]), cols), 3..12));
    (rows, any::<[[usize; 2]; 2]>()).prop_map(|(rows, ends)| {
        let ends = ends.map(|[row, col]| [row % rows.len(), col % rows[0].len()]);
        maze(rows, ends)
    })
}

/// Enclosed, with its walls between cells, as every format of mazes can hold.
pub fn thin_mazes() -> impl Strategy<Value = Entry> {
    let size = prop_oneof![Just((16, 16)), (2..8_usize, 2..8_usize)];
    (size, vec(any::<bool>(), 33 * 33), any::<[[usize; 2]; 2]>()).prop_map(
        |((high, wide), walls, ends)| {
            let cell = |row: usize, col: usize| match (row % 2, col % 2) {
                (1, 1) => 0,
                (0, 0) => 1,
                _ => u8::from(
                    row.is_multiple_of(2 * high)
                        || col.is_multiple_of(2 * wide)
                        || walls[33 * row + col],
                ),
            };
            let rows = (0..=2 * high).map(|row| (0..=2 * wide).map(|col| cell(row, col)).collect());
            maze(
                rows.collect(),
                ends.map(|[row, col]| [2 * (row % high) + 1, 2 * (col % wide) + 1]),
            )
        },
    )
}

pub fn lists() -> impl Strategy<Value = Entry> {
    let items = || vec(select(&["a", "b", "P1", "two words", "", "7", "{}", "é"][..]), 1..5);
    let specs = prop_oneof![
        (1..7).prop_map(|n| json!({"kind": "queens", "n": n})),
        (select(&["permutations", "combinations"][..]), items(), 0..4, any::<bool>()).prop_map(
            |(kind, items, k, distinct)| json!({"kind": kind, "items": items, "k": k, "distinct": distinct})
        ),
        (vec(2..9, 1..4), 0..15)
            .prop_map(|(all, target)| json!({"kind": "combination-sum", "numbers": all, "target": target})),
        (vec(-4..9, 1..7), 0..12, any::<bool>()).prop_map(|(all, target, distinct)| {
            let halves: Vec<_> = all.iter().map(|&n| f64::from(n) / 2.0).collect();
            json!({"kind": "subset-sum", "numbers": halves, "target": f64::from(target) / 2.0, "distinct": distinct})
        }),
        (1..5).prop_map(|disks| json!({"kind": "hanoi", "disks": disks})),
    ];
    specs.prop_map(of_spec)
}

pub fn written(entry: &Entry, format: puzzlekit::Format) -> String {
    let mut bytes = Vec::new();
    puzzlekit::write([entry], format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}
