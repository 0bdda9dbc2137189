//! The rules of an ipuz sudoku, from its kinds, zones and cages.

use serde_json::Value;

use super::values::{items, members, number, one_or_more};
use crate::parse::not_modelled;
use crate::puzzle::groups::{diagonals, windows};
use crate::puzzle::rules::Constraint::{self, Named};
use crate::puzzle::wording::quoted;
use crate::puzzle::{BoxShape, Cage, Error, Origin, Position, Result, Rule, Rules, Setting};

const KINDS: [&str; 7] =
    ["", "wordoku", "latinsquare", "diagonalsudoku", "hypersudoku", "jigsawsudoku", "killersudoku"];

/// The file's kinds, as [`KINDS`] names them.
pub fn kinds(file: &Value) -> Result<Vec<&str>> {
    let all = || one_or_more(&file["kind"]).iter().filter_map(Value::as_str);
    if !all().any(|kind| kind.contains("ipuz.org/sudoku")) {
        return Err(not_modelled("ipuz puzzles other than sudokus"));
    }
    let known = |kind: &str| {
        let own = kind.split_once("ipuz.org/sudoku")?.1.split('#').next()?;
        KINDS.into_iter().find(|&known| known == own.trim_matches('/'))
    };
    let unknown = |kind| not_modelled(&format!("puzzles of the kind {}", quoted(kind)));
    all().map(|kind| known(kind).ok_or_else(|| unknown(kind))).collect()
}

/// The shape of the boxes if there are any, and the other rules.
type Stated = (Option<BoxShape>, Rules);

/// Programs disagree on whether cells count from 0 or from 1, so the cells themselves must tell.
pub fn of(file: &Value, kinds: &[&str], side: usize, given: Option<Origin>) -> Result<Stated> {
    let sets = [sets(file, "zones", side)?, sets(file, "cages", side)?];
    let numbers = || sets.iter().flatten().flat_map(|it| &it.cells).flat_map(|at| [at.row, at.col]);
    let from = |origin| counted_from(origin, &file["boxes"], kinds, side, &sets);
    if numbers().any(|number| number == 0) {
        return from(0);
    } else if numbers().max().is_none_or(|most| most == side) || file["origin"] == "puzzlekit" {
        return from(1);
    }
    let named = |(_, rules): &Stated| rules.named().count();
    match (from(0), from(1)) {
        (Ok(zero), Ok(one)) if named(&zero) > named(&one) => Ok(zero),
        (Ok(zero), Ok(one)) if named(&zero) == named(&one) => {
            let unsure =
                Error::ambiguous("the zones and cages could count their cells from 0 or from 1")
                    .advising("say which with {} 0 or {} 1", &[Setting::Origin; 2]);
            given.map(|origin| if origin == Origin::Zero { zero } else { one }).ok_or(unsure)
        }
        (zero, one) => one.or_else(|error| zero.or(Err(error))),
    }
}

fn counted_from(
    origin: usize,
    boxes: &Value,
    kinds: &[&str],
    side: usize,
    [zones, cages]: &[Vec<Cage>; 2],
) -> Result<Stated> {
    let [is_latin, is_jigsaw, is_killer] =
        ["latinsquare", "jigsawsudoku", "killersudoku"].map(|kind| kinds.contains(&kind));
    let indices = |set: &Cage| {
        if set.cells.iter().any(|at| at.row.max(at.col) - origin >= side) {
            return Err(Error::new("a zone or cage reaches outside the grid"));
        }
        let mut cells = Vec::from_iter(set.indices(side).map(|cell| cell - origin * (side + 1)));
        cells.sort_unstable();
        Ok(cells)
    };
    let mut zones = zones.iter().map(indices).collect::<Result<Vec<_>>>()?;
    let has_boxes = match boxes {
        Value::Null => !(is_latin || is_jigsaw),
        Value::Bool(true) if is_latin || is_jigsaw => {
            return Err(Error::malformed("`boxes` is true, and the `kind` is one without boxes"));
        }
        Value::Bool(boxes) => *boxes,
        _ => return Err(Error::malformed("`boxes` is neither true nor false")),
    };
    let (mut rules, mut shape) = (Rules::default(), None);
    let parts = |part_of: &dyn Fn(usize) -> usize| -> Vec<Vec<usize>> {
        let part = |number| (0..side * side).filter(|&cell| part_of(cell) == number).collect();
        (0..side).map(part).collect()
    };
    // What is taken out must leave a jigsaw its regions.
    let spare = if is_jigsaw { side } else { 0 };
    let mut take = |sets: &[Vec<usize>], spare: usize| {
        let are_all =
            sets.iter().all(|set| zones.contains(set)) && zones.len() >= sets.len() + spare;
        for set in sets.iter().filter(|_| are_all) {
            zones.iter().rposition(|zone| zone == set).map(|at| zones.remove(at));
        }
        are_all
    };
    let has_diagonals = take(&diagonals(side), spare) || kinds.contains(&"diagonalsudoku");
    rules.extend(has_diagonals.then_some(Named(Rule::Diagonal)));
    if side.isqrt().pow(2) == side && take(&windows(side), spare) {
        rules.add(Named(Rule::Windoku));
    }
    take(&parts(&|cell| cell / side), spare);
    take(&parts(&|cell| cell % side), spare);
    if has_boxes {
        shape = BoxShape::for_side(side);
        shape.map(|shape| take(&parts(&|cell| shape.box_of(cell)), 0));
    } else if !is_jigsaw {
        shape = BoxShape::all_for(side).find(|it| take(&parts(&|cell| it.box_of(cell)), 0));
    }
    let place =
        |shape: BoxShape| parts(&|at| at / side % shape.rows() * shape.cols() + at % shape.cols());
    rules.extend(shape.filter(|&shape| take(&place(shape), 0)).map(|_| Named(Rule::Disjoint)));
    if is_jigsaw || (!has_boxes && shape.is_none() && !is_latin && zones.len() >= side) {
        rules.regions = regions(zones.drain(..side.min(zones.len())), side)?;
    } else if !has_boxes && shape.is_none() {
        rules.add(Named(Rule::Latin));
    }
    // A hypersudoku may list windows of its own in the place of the usual ones.
    if kinds.contains(&"hypersudoku") && zones.iter().all(|zone| zone.len() != side) {
        rules.add(Named(Rule::Windoku));
    }
    if is_killer && cages.is_empty() {
        return Err(Error::malformed("this killer sudoku has no `cages`"));
    } else if !is_killer && !cages.is_empty() && rules.has(Rule::Latin) {
        return Err(not_modelled("the cages of calcudoku, in which a value may repeat,"));
    }
    let cage = |cells: Vec<usize>, sum| {
        let cells = cells.into_iter().map(|cell| Position::of_index(cell, side));
        Constraint::Cage(Cage::new(cells.collect(), sum))
    };
    for set in cages {
        rules.add(cage(indices(set)?, set.sum));
    }
    rules.extend(zones.into_iter().map(|zone| cage(zone, None)));
    Ok((shape, rules))
}

fn regions(zones: impl Iterator<Item = Vec<usize>>, side: usize) -> Result<Vec<char>> {
    let mut regions = vec![None; side * side];
    let fault = |cell, count| {
        let name = Position::of_index(cell, side).sudoku_name();
        Error::new(format!("{name} is in {count} of the jigsaw's regions"))
    };
    for (zone, letter) in zones.zip('A'..) {
        if let Some(cell) = zone.into_iter().find(|&cell| regions[cell].replace(letter).is_some()) {
            return Err(fault(cell, "two"));
        }
    }
    (0..side * side).map(|cell| regions[cell].ok_or_else(|| fault(cell, "none"))).collect()
}

/// The zones or the cages, with their cells as the file counts them.
fn sets(file: &Value, key: &str, side: usize) -> Result<Vec<Cage>> {
    let all = items(&file[key]);
    if !(file[key].is_null() || file[key].is_array()) || all.len() > side * side {
        return Err(Error::malformed(format!("`{key}` is not a list, or is longer than the grid")));
    }
    let set = |(number, spec): (usize, &Value)| {
        set(spec, key == "cages", side)
            .map_err(|error| error.introduced(&format!("item {number} of `{key}`: ")))
    };
    (1..).zip(all).map(set).collect()
}

fn set(spec: &Value, is_cage: bool, side: usize) -> Result<Cage> {
    let mut set = Cage::new(Vec::new(), None);
    for (key, value) in members(spec) {
        let misshapen =
            || Error::malformed(format!("`{key}` does not hold columns and rows of the grid"));
        match key {
            "cells" => {
                for cell in value.as_array().ok_or_else(misshapen)? {
                    let [col, row] = numbers(cell, side).ok_or_else(misshapen)?;
                    set.cells.push(Position::new(row, col));
                }
            }
            "rect" => {
                let [left, top, right, bottom] = numbers(value, side).ok_or_else(misshapen)?;
                let row = |row| (left..=right).map(move |col| Position::new(row, col));
                set.cells.extend((top..=bottom).flat_map(row));
            }
            "value" if is_cage => {
                let wrong = || Error::malformed("`value` is no whole number");
                set.sum = Some(number(value).ok_or_else(wrong)?);
            }
            "operator" if is_cage && (value == "+" || value == "" || value.is_null()) => {}
            "operator" => return Err(not_modelled("the operators of calcudoku")),
            "style" => {}
            _ => return Err(not_modelled(&format!("zones and cages with {}", quoted(key)))),
        }
    }
    let no_cells = || Error::malformed("it has no `cells` or `rect`");
    Some(set).filter(|set| !set.cells.is_empty()).ok_or_else(no_cells)
}

/// A list of so many columns and rows, none of which is past the side.
fn numbers<const N: usize>(list: &Value, side: usize) -> Option<[usize; N]> {
    let number = |it: &Value| it.as_u64().filter(|&it| it <= side as u64).map(|it| it as usize);
    items(list).iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}
