//! Sudokus with random constraints of every kind. The unit tests share this file.

use proptest::prelude::*;
use proptest::test_runner::TestRng;
use serde_json::{Value, json};

use super::full_grids::full_grids;
use super::kit::{BoxShape, Constraint, Rule, Rules, Sudoku};

/// Every kind that a spec may name.
pub const KINDS: &str = "cage falling-diagonal rising-diagonal no-difference no-ratio no-xv region \
    extra-region odd even maximum minimum difference ratio xv quadruple clone arrow little-killer \
    sandwich x-sum skyscraper column-indexer row-indexer box-indexer thermometer slow-thermometer \
    palindrome between-line renban whispers region-sum-line entropic-line modular-line nabner \
    double-arrow zipper-line lockout";

/// A grid with one to three constraints, which often leave it no solution. The clues are this share
/// of a full grid, but for the cells of the constraints.
pub fn sudokus(high: usize, wide: usize, clues: f64) -> impl Strategy<Value = Sudoku> {
    let side = high * wide;
    let grids = full_grids(high, wide).prop_perturb(move |mut values, mut rng| {
        let kinds: Vec<_> = KINDS.split(' ').collect();
        let mut rules = Rules::from_iter(rng.random_bool(0.1).then_some(Rule::Latin));
        for _ in 0..[1, 1, 2, 3][rng.random_range(0..4)] {
            let constraint = constraint(kinds[rng.random_range(0..kinds.len())], side, &mut rng);
            constraint.cells(side).iter().for_each(|at| values[at.row * side + at.col] = 0);
            rules.add(constraint);
        }
        values.iter_mut().for_each(|value| *value *= u8::from(rng.random_bool(clues)));
        Sudoku::new(BoxShape::new(high, wide).unwrap(), values).unwrap().with_rules(rules).ok()
    });
    grids.prop_filter_map("a constraint is malformed", |grid| grid)
}

/// A constraint of one kind, which may be malformed.
pub fn constraint(kind: &str, side: usize, rng: &mut TestRng) -> Constraint {
    let length = rng.random_range(2..=5);
    let (cells, few) = (walk(length, side, rng), rng.random_range(1..=side / 2));
    let total = rng.random_range(length..=length * side);
    let ray = |rng: &mut TestRng, [down, up]: [&str; 2], key: &str, clue: usize| {
        let (row, direction) = if rng.random() { (0, down) } else { (side - 1, up) };
        json!({ "start": [row, rng.random_range(0..side)], "direction": direction, key: clue })
    };
    let some_of_a_line = rng.random_range(0..=side * (side + 1) / 2);
    let mut keys = match kind {
        "cage" => json!({ "cells": cells, "sum": total }),
        "falling-diagonal" | "rising-diagonal" | "no-xv" => json!({}),
        "no-difference" => json!({ "difference": few }),
        "no-ratio" => json!({ "ratio": few + 1 }),
        "difference" => json!({ "cells": cells[..2], "difference": few }),
        "ratio" => json!({ "cells": cells[..2], "ratio": few + 1 }),
        "xv" => json!({ "cells": cells[..2], "sum": if rng.random() { 5 } else { 10 } }),
        "quadruple" => {
            let values = (1..length).map(|_| rng.random_range(1..=side));
            json!({ "cells": cells, "values": Vec::from_iter(values) })
        }
        "clone" => json!({ "cells": cells, "copy": walk(length, side, rng) }),
        "arrow" if rng.random_bool(0.3) => json!({ "bulb": walk(2, side, rng), "cells": cells }),
        "arrow" => json!({ "bulb": cells[..1], "cells": cells[1..] }),
        "little-killer" => ray(rng, ["down-right", "up-left"], "sum", total),
        "sandwich" => ray(rng, ["down", "up"], "sum", some_of_a_line / 2),
        "x-sum" => ray(rng, ["down", "up"], "sum", some_of_a_line),
        "skyscraper" => ray(rng, ["down", "up"], "count", length - 1),
        "whispers" | "lockout" => json!({ "cells": cells, "difference": few - 1 }),
        _ => json!({ "cells": cells }),
    };
    keys["kind"] = Value::from(kind);
    serde_json::from_value(keys).unwrap()
}

/// A line that makes a king's moves, and now and then a jump. It may come back to a cell.
fn walk(length: usize, side: usize, rng: &mut TestRng) -> Vec<[usize; 2]> {
    let mut cells: Vec<[usize; 2]> = Vec::new();
    while cells.len() < length {
        let next = [0; 2].map(|_| rng.random_range(0..side));
        let is_near = cells.last().is_none_or(|at| (0..2).all(|it| at[it].abs_diff(next[it]) < 2));
        if is_near && !cells.contains(&next) || rng.random_bool(0.1 / side as f64) {
            cells.push(next);
        }
    }
    cells
}
