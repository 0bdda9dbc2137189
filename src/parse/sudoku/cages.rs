//! The cages that another program's JSON lists beside a grid, with cells as `[row, col]` pairs or names.

use serde_json::Value;

use super::values::{is_off, items, members, number};
use crate::puzzle::rules::{Cage, Constraint, cell_named};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Position, Result, Rules};

const SUM_KEYS: [&str; 3] = ["sum", "total", "value"];
/// The keys of a cage that only name or colour it.
const LABEL_KEYS: [&str; 5] = ["id", "name", "label", "color", "colour"];

/// Whether the value of a key `cages` is in the form that is read here.
pub fn are_listed(cages: &Value) -> bool {
    let is_cell = |cell: &Value| cell.is_string() || items(cell).len() == 2;
    let is_cage = |cage: &Value| cage["cells"].as_array().is_some_and(|it| it.iter().all(is_cell));
    !items(cages).is_empty() && items(cages).iter().all(is_cage)
}

/// The cages beside a grid that is given as rows, as one list or as a text.
pub fn read(cages: &Value, grid: &Value) -> Result<Rules> {
    let cells = items(cages).iter().flat_map(|cage| items(&cage["cells"]));
    let (numbers, side) = (Vec::from_iter(cells.flat_map(items)), side_of(grid));
    // Programs count from 0 or from 1, so the cells themselves must tell.
    let origin = usize::from(!numbers.iter().any(|&number| number == 0));
    if origin == 1 && !numbers.is_empty() && !numbers.iter().any(|&number| number == side) {
        let cause = "the `cages` could count their rows and columns from 0 or from 1";
        let hint = "name each cell, as in \"r1c1\" for the top left";
        return Err(Error::ambiguous(cause).with_hint(hint));
    }
    let position = |cell: &Value| {
        let index =
            |at: usize| usize::from(u16::try_from(cell[at].as_u64()?).ok()?).checked_sub(origin);
        let at =
            cell.as_str().map_or_else(|| Some(Position::new(index(0)?, index(1)?)), cell_named);
        let cause = || format!("{} in a cage is no cell", quoted(&cell.to_string()));
        at.ok_or_else(|| Error::malformed(cause()))
    };
    let mut rules = Rules::default();
    for cage in items(cages) {
        let cells = items(&cage["cells"]).iter().map(position).collect::<Result<_>>()?;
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
    for (key, value) in members(cage) {
        if key == "cells" || LABEL_KEYS.contains(&key) || is_off(value) {
            continue;
        }
        sum = number(value).filter(|_| SUM_KEYS.contains(&key) && sum.is_none());
        if sum.is_none() {
            let said = format!("cages with {} as {}", quoted(key), quoted(&value.to_string()));
            return Err(crate::parse::not_modelled(&said));
        }
    }
    Ok(sum)
}
