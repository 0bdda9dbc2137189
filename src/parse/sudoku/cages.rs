//! The cages that another program's JSON lists beside a grid, with cells as `[row, col]` pairs or names.

use serde_json::Value;

use super::foreign;
use crate::puzzle::rules::{Cage, Constraint, row_and_column};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Position, Result, Rules};

const SUM_KEYS: [&str; 3] = ["sum", "total", "value"];
/// The keys of a cage that only name or colour it.
const LABEL_KEYS: [&str; 5] = ["id", "name", "label", "color", "colour"];

/// Whether the value of a key `cages` is in the form that is read here.
pub fn are_listed(cages: &Value) -> bool {
    let is_cell =
        |cell: &Value| cell.is_string() || cell.as_array().is_some_and(|it| it.len() == 2);
    let is_cage = |cage: &Value| cage["cells"].as_array().is_some_and(|it| it.iter().all(is_cell));
    cages.as_array().is_some_and(|cages| !cages.is_empty() && cages.iter().all(is_cage))
}

/// The cages beside a grid that is given as rows, as one list or as a text.
pub fn read(cages: &Value, grid: &Value) -> Result<Rules> {
    let cages = cages.as_array().map_or(&[][..], Vec::as_slice);
    let cells = |cage: &Value| cage["cells"].as_array().cloned().unwrap_or_default();
    let all: Vec<_> = cages.iter().flat_map(cells).collect();
    let numbers: Vec<_> = all.iter().filter_map(Value::as_array).flatten().collect();
    // Programs count from 0 or from 1, so the cells themselves must tell.
    let origin = if numbers.is_empty() || numbers.iter().any(|&number| number == 0) {
        0
    } else if numbers.iter().any(|&number| number == side_of(grid)) {
        1
    } else {
        return Err(Error::ambiguous(
            "the `cages` could count their rows and columns from 0 or from 1",
        )
        .with_hint("name each cell, as in \"r1c1\" for the top left"));
    };
    let position = |cell: &Value| {
        let pair = serde_json::from_value::<[u16; 2]>(cell.clone()).ok();
        let counted = match cell.as_str() {
            Some(name) => row_and_column(name).zip(Some(1)),
            None => pair.map(|pair| pair.map(usize::from)).zip(Some(origin)),
        };
        let at = counted.and_then(|([row, col], origin)| {
            Some(Position::new(row.checked_sub(origin)?, col.checked_sub(origin)?))
        });
        at.ok_or_else(|| {
            Error::malformed(format!("{} in a cage is no cell", quoted(&cell.to_string())))
        })
    };
    let mut rules = Rules::default();
    for cage in cages {
        let cells = cells(cage).iter().map(position).collect::<Result<_>>()?;
        rules.add(Constraint::Cage(Cage::new(cells, sum_of(cage)?)));
    }
    Ok(rules)
}

fn side_of(grid: &Value) -> usize {
    match grid {
        Value::Array(rows) if rows.len() <= 25 && !rows.iter().any(Value::is_number) => rows.len(),
        Value::Array(cells) => cells.len().isqrt(),
        text => text.as_str().unwrap_or("").split_whitespace().map(str::len).sum::<usize>().isqrt(),
    }
}

fn sum_of(cage: &Value) -> Result<Option<u32>> {
    let mut sum = None;
    for (key, value) in cage.as_object().into_iter().flatten() {
        let is_idle =
            key == "cells" || LABEL_KEYS.contains(&key.as_str()) || foreign::is_off(value);
        let number = value.as_str().map_or_else(|| value.to_string(), str::to_owned).parse().ok();
        if SUM_KEYS.contains(&key.as_str()) && !is_idle && number.is_some() && sum.is_none() {
            sum = number;
        } else if !is_idle {
            let said = format!("cages with {} as {}", quoted(key), quoted(&value.to_string()));
            return Err(crate::parse::not_modelled(&said));
        }
    }
    Ok(sum)
}
