//! The rules of an ipuz sudoku, from its kinds, zones and cages.

use serde_json::Value;

use crate::parse::not_modelled;
use crate::puzzle::groups::{diagonals, windows};
use crate::puzzle::rules::Constraint::{self, Named};
use crate::puzzle::wording::quoted;
use crate::puzzle::{BoxShape, Cage, Error, Origin, Position, Result, Rule, Rules, Setting};

#[derive(Clone, Copy, Default)]
pub struct Kinds {
    latin: bool,
    diagonal: bool,
    hyper: bool,
    jigsaw: bool,
    killer: bool,
}

impl Kinds {
    pub fn of(file: &Value) -> Result<Self> {
        let all =
            file["kind"].as_array().map_or(std::slice::from_ref(&file["kind"]), Vec::as_slice);
        let all: Vec<_> = all.iter().filter_map(Value::as_str).collect();
        if !all.iter().any(|kind| kind.contains("ipuz.org/sudoku")) {
            return Err(not_modelled("ipuz puzzles other than sudokus"));
        }
        let mut kinds = Self::default();
        for kind in all {
            let own = kind.split_once("ipuz.org/sudoku").map(|(_, own)| own);
            match own.and_then(|own| own.split('#').next()).map(|own| own.trim_matches('/')) {
                Some("" | "wordoku") => {}
                Some("latinsquare") => kinds.latin = true,
                Some("diagonalsudoku") => kinds.diagonal = true,
                Some("hypersudoku") => kinds.hyper = true,
                Some("jigsawsudoku") => kinds.jigsaw = true,
                Some("killersudoku") => kinds.killer = true,
                _ => return Err(not_modelled(&format!("puzzles of the kind {}", quoted(kind)))),
            }
        }
        Ok(kinds)
    }
}

pub struct Stated {
    pub shape: Option<BoxShape>,
    pub rules: Rules,
}

/// A zone or a cage, with its cells as the file counts them.
struct Set {
    cells: Vec<Position>,
    sum: Option<u32>,
}

/// Programs disagree on whether cells count from 0 or from 1, so the cells themselves must tell.
pub fn of(file: &Value, kinds: Kinds, side: usize, given: Option<Origin>) -> Result<Stated> {
    let (zones, cages) = (sets(file, "zones", side)?, sets(file, "cages", side)?);
    let numbers =
        || zones.iter().chain(&cages).flat_map(|set| &set.cells).flat_map(|at| [at.row, at.col]);
    let from = |origin| counted_from(origin, file, kinds, side, &zones, &cages);
    if numbers().any(|number| number == 0) {
        return from(0);
    } else if numbers().max().is_none_or(|most| most == side) || file["origin"] == "puzzlekit" {
        return from(1);
    }
    match (from(0), from(1)) {
        (Ok(zero), Ok(one)) if zero.rules.named().count() > one.rules.named().count() => Ok(zero),
        (Ok(zero), Ok(one)) if zero.rules.named().count() == one.rules.named().count() => {
            let unsure =
                Error::malformed("the zones and cages could count their cells from 0 or from 1")
                    .advising("say which with {} 0 or {} 1", &[Setting::Origin; 2]);
            given.map(|origin| if origin == Origin::Zero { zero } else { one }).ok_or(unsure)
        }
        (zero, one) => one.or_else(|error| zero.or(Err(error))),
    }
}

fn counted_from(
    origin: usize,
    file: &Value,
    kinds: Kinds,
    side: usize,
    zones: &[Set],
    cages: &[Set],
) -> Result<Stated> {
    let indices = |set: &Set| {
        let index = |at: &Position| {
            let (row, col) = (at.row - origin, at.col - origin);
            (row.max(col) < side).then_some(row * side + col)
        };
        let cells: Option<Vec<_>> = set.cells.iter().map(index).collect();
        let mut cells =
            cells.ok_or_else(|| Error::malformed("a zone or cage reaches outside the grid"))?;
        cells.sort_unstable();
        Ok(cells)
    };
    let mut zones = zones.iter().map(indices).collect::<Result<Vec<_>>>()?;
    let has_boxes = match &file["boxes"] {
        Value::Null => !(kinds.latin || kinds.jigsaw),
        Value::Bool(true) if kinds.latin || kinds.jigsaw => {
            return Err(Error::malformed("`boxes` is true, and the `kind` is one without boxes"));
        }
        Value::Bool(boxes) => *boxes,
        _ => return Err(Error::malformed("`boxes` is neither true nor false")),
    };
    let (mut rules, mut shape) = (Rules::default(), None);
    let parts = |part_of: &dyn Fn(usize) -> usize| -> Vec<Vec<usize>> {
        (0..side)
            .map(|part| (0..side * side).filter(|&cell| part_of(cell) == part).collect())
            .collect()
    };
    // What is taken out must leave a jigsaw its regions.
    let spare = if kinds.jigsaw { side } else { 0 };
    let mut take = |sets: &[Vec<usize>], spare: usize| {
        let are_all =
            sets.iter().all(|set| zones.contains(set)) && zones.len() >= sets.len() + spare;
        for set in sets.iter().filter(|_| are_all) {
            zones.iter().rposition(|zone| zone == set).map(|at| zones.remove(at));
        }
        are_all
    };
    let has_diagonals = take(&diagonals(side), spare) || kinds.diagonal;
    rules.extend(has_diagonals.then_some(Named(Rule::Diagonal)));
    if side.isqrt().pow(2) == side && take(&windows(side), spare) {
        rules.add(Named(Rule::Windoku));
    }
    take(&parts(&|cell| cell / side), spare);
    take(&parts(&|cell| cell % side), spare);
    let mut shapes = (2..side).filter_map(|rows| BoxShape::new(rows, side / rows).ok());
    if has_boxes {
        shape = BoxShape::for_side(side);
        shape.map(|shape| take(&parts(&|cell| shape.box_of(cell)), 0));
    } else if !kinds.jigsaw {
        shape = shapes.find(|it| it.side() == side && take(&parts(&|cell| it.box_of(cell)), 0));
    }
    let place =
        |shape: BoxShape| parts(&|at| at / side % shape.rows() * shape.cols() + at % shape.cols());
    rules.extend(shape.filter(|&shape| take(&place(shape), 0)).map(|_| Named(Rule::Disjoint)));
    if kinds.jigsaw || (!has_boxes && shape.is_none() && !kinds.latin && zones.len() >= side) {
        rules.regions = regions(zones.drain(..side.min(zones.len())), side)?;
    } else if !has_boxes && shape.is_none() {
        rules.add(Named(Rule::Latin));
    }
    // A hypersudoku may list windows of its own in the place of the usual ones.
    if kinds.hyper && zones.iter().all(|zone| zone.len() != side) {
        rules.add(Named(Rule::Windoku));
    }
    if kinds.killer && cages.is_empty() {
        return Err(Error::malformed("this killer sudoku has no `cages`"));
    } else if !kinds.killer && !cages.is_empty() && rules.has(Rule::Latin) {
        return Err(not_modelled("the cages of calcudoku, in which a value may repeat,"));
    }
    let cage = |cells: Vec<usize>, sum| {
        Cage::new(cells.into_iter().map(|cell| Position::of_index(cell, side)).collect(), sum)
    };
    for set in cages {
        rules.add(Constraint::Cage(cage(indices(set)?, set.sum)));
    }
    rules.extend(zones.into_iter().map(|zone| Constraint::Cage(cage(zone, None))));
    Ok(Stated { shape, rules })
}

fn regions(zones: impl Iterator<Item = Vec<usize>>, side: usize) -> Result<Vec<char>> {
    let mut regions = vec![None; side * side];
    let name = |cell| Position::of_index(cell, side).sudoku_name();
    for (zone, letter) in zones.zip('A'..) {
        if let Some(cell) = zone.into_iter().find(|&cell| regions[cell].replace(letter).is_some()) {
            return Err(Error::malformed(format!(
                "{} is in two of the jigsaw's regions",
                name(cell)
            )));
        }
    }
    let letter = |(cell, letter): (usize, Option<char>)| {
        letter.ok_or_else(|| {
            Error::malformed(format!("{} is in none of the jigsaw's regions", name(cell)))
        })
    };
    regions.into_iter().enumerate().map(letter).collect()
}

fn sets(file: &Value, key: &str, side: usize) -> Result<Vec<Set>> {
    let all = match &file[key] {
        Value::Null => &[][..],
        Value::Array(all) if all.len() <= side * side => all,
        _ => {
            return Err(Error::malformed(format!(
                "`{key}` is not a list, or is longer than the grid"
            )));
        }
    };
    let set = |(number, spec): (usize, &Value)| {
        set(spec, key == "cages", side)
            .map_err(|error| error.introduced(&format!("item {number} of `{key}`: ")))
    };
    (1..).zip(all).map(set).collect()
}

fn set(spec: &Value, is_cage: bool, side: usize) -> Result<Set> {
    let numbers = |list: &Value| -> Option<Vec<usize>> {
        let number = |it: &Value| it.as_u64().filter(|&it| it <= side as u64).map(|it| it as usize);
        list.as_array()?.iter().map(number).collect()
    };
    let misshapen =
        |key: &str| Error::malformed(format!("`{key}` does not hold columns and rows of the grid"));
    let mut set = Set { cells: Vec::new(), sum: None };
    for (key, value) in spec.as_object().into_iter().flatten() {
        match key.as_str() {
            "cells" => {
                for cell in value.as_array().ok_or_else(|| misshapen(key))? {
                    let Some(&[col, row]) = numbers(cell).as_deref() else {
                        return Err(misshapen(key));
                    };
                    set.cells.push(Position::new(row, col));
                }
            }
            "rect" => {
                let Some(&[left, top, right, bottom]) = numbers(value).as_deref() else {
                    return Err(misshapen(key));
                };
                let row = |row| (left..=right).map(move |col| Position::new(row, col));
                set.cells.extend((top..=bottom).flat_map(row));
            }
            "value" if is_cage => {
                let sum = value.as_str().map_or_else(|| value.to_string(), str::to_owned).parse();
                set.sum = Some(sum.map_err(|_| Error::malformed("`value` is no whole number"))?);
            }
            "operator" if is_cage && (value == "+" || value == "" || value.is_null()) => {}
            "operator" => return Err(not_modelled("the operators of calcudoku")),
            "style" => {}
            _ => return Err(not_modelled(&format!("zones and cages with {}", quoted(key)))),
        }
    }
    if set.cells.is_empty() {
        Err(Error::malformed("it has no `cells` or `rect`"))
    } else {
        Ok(set)
    }
}
