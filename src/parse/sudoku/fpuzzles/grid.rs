//! The cells of an f-puzzles grid: their clues, candidates and regions.

use std::collections::BTreeMap;

use serde_json::Value;

use super::reader::Reader;
use crate::parse::sudoku::values::{is_off, items, number, text};
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{BoxShape, Constraint as C, Error, Position, Result, Rule, Rules};

pub struct Cells {
    pub clues: Vec<u8>,
    pub entries: Vec<u8>,
    pub shape: Option<BoxShape>,
}

impl Reader {
    pub(super) fn grid(&mut self, grid: &Value) -> Result<Cells> {
        let (side, rows) = (self.side, items(grid));
        if rows.len() != side || rows.iter().any(|row| items(row).len() != side) {
            return Err(Error::malformed(format!("`grid` is not {side} rows of {side}")));
        }
        let (default, any) = (BoxShape::for_side(side), (1 << side) - 1);
        let (mut clues, mut entries) = (vec![0; side * side], vec![0; side * side]);
        let mut candidates = vec![any; side * side];
        let mut regions = BTreeMap::<usize, Vec<Position>>::new();
        for (cell, keys) in rows.iter().flat_map(items).enumerate() {
            let at = Position::of_index(cell, side);
            let fault = |what: &str| Error::malformed(format!("{} has {what}", at.sudoku_name()));
            let digit = |value: &Value| {
                number(value).filter(|&it: &u8| (1..=side).contains(&it.into())).ok_or_else(|| {
                    fault(&format!("{}, which is not from 1 to {side}", quoted(&text(value))))
                })
            };
            let region = match keys.get("region") {
                None => Some(default.map_or(at.row, |shape| shape.box_of(cell))),
                Some(Value::Null) => None,
                Some(label) => Some(number(label).ok_or_else(|| fault("no number as its region"))?),
            };
            if let Some(region) = region {
                regions.entry(region).or_default().push(at);
            }
            let members = keys.as_object().ok_or_else(|| fault("no object in `grid`"))?;
            for (key, value) in members.iter().filter(|(_, value)| !is_off(value)) {
                match (key.as_str(), value) {
                    ("given" | "region", _) => {}
                    ("value", _) if is_off(&keys["given"]) => {
                        entries[cell] = digit(value).unwrap_or(0)
                    }
                    ("value", _) => clues[cell] = digit(value)?,
                    ("givenPencilMarks", Value::Array(marks)) => {
                        let add = |all, mark| digit(mark).map(|value| all | 1 << (value - 1));
                        candidates[cell] = marks.iter().try_fold(0, add)?;
                    }
                    ("parity", _) if value == "Odd" => self.rules.add(C::Odd { cells: vec![at] }),
                    ("parity", _) if value == "Even" => self.rules.add(C::Even { cells: vec![at] }),
                    ("centerPencilMarks" | "cornerPencilMarks" | "candidates", _) => {
                        self.lose("pencil marks");
                    }
                    ("highlight" | "highlightArray", _) => self.lose("highlights"),
                    ("c" | "cArray", _) => self.doubt("colours of cells"),
                    _ => self.doubt(&format!("key {}", quoted(key))),
                }
            }
            // The marks under a clue are not shown, and so ask nothing.
            if clues[cell] != 0 {
                candidates[cell] = any;
            }
        }
        // Another program that saves cells as objects may not mark its clues as f-puzzles does.
        if clues.iter().all(|&clue| clue == 0) && entries.iter().any(|&entry| entry != 0) {
            self.doubt.get_or_insert_with(|| "values that are not marked as `given`".into());
        }
        if candidates.iter().any(|&marks| marks != any) {
            self.rules.candidates = candidates;
        }
        let regions: Vec<_> = regions.into_values().collect();
        let shape = layout(&regions, side, &mut self.rules)?;
        self.disjoint =
            shape.map_or_else(|| disjoint_groups(&regions), |_| vec![C::Named(Rule::Disjoint)]);
        Ok(Cells { clues, entries, shape })
    }
}

/// The first cells of all the regions, their second cells, and so on.
fn disjoint_groups(regions: &[Vec<Position>]) -> Vec<C> {
    let group = |place| Vec::from_iter(regions.iter().filter_map(|it| it.get(place).copied()));
    let groups = (0..).map(group).take_while(|cells| cells.len() > 1);
    groups.map(|cells| C::ExtraRegion { cells }).collect()
}

/// States regions in the plainest way: as boxes, as none, as a jigsaw, or else one by one.
fn layout(regions: &[Vec<Position>], side: usize, rules: &mut Rules) -> Result<Option<BoxShape>> {
    if let Some(cells) = regions.iter().find(|cells| cells.len() > side) {
        let (first, found) = (cells[0].sudoku_name(), counted(cells.len(), "cell"));
        let cause = format!("the region at {first} has {found}, and the side is {side}");
        return Err(Error::new(cause));
    }
    let index = |at: &Position| at.row * side + at.col;
    let each_within = |part: &dyn Fn(usize) -> usize| {
        regions.iter().all(|cells| cells.iter().all(|at| part(index(at)) == part(index(&cells[0]))))
    };
    let are_whole = regions.len() == side && regions.iter().all(|cells| cells.len() == side);
    let shape = BoxShape::all_for(side).find(|shape| each_within(&|cell| shape.box_of(cell)));
    if are_whole && shape.is_some() {
        return Ok(shape);
    }
    rules.add(C::Named(Rule::Latin));
    if !are_whole {
        rules.extend(regions.iter().cloned().map(|cells| C::Region { cells }));
    } else if !each_within(&|cell| cell / side) {
        rules.regions = vec!['A'; side * side];
        for (cells, letter) in regions.iter().zip('A'..) {
            cells.iter().for_each(|at| rules.regions[index(at)] = letter);
        }
    }
    Ok(None)
}
