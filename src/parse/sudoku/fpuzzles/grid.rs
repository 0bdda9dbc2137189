//! The cells of an f-puzzles grid: their clues, candidates and regions.

use std::collections::BTreeMap;

use serde_json::Value;

use super::reader::{Reader, number, text};
use crate::parse::sudoku::foreign;
use crate::puzzle::rules::Constraint;
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{BoxShape, Error, Position, Result, Rule, Rules};

pub struct Cells {
    pub clues: Vec<u8>,
    pub entries: Vec<u8>,
    pub shape: Option<BoxShape>,
    /// The regions and the candidates.
    pub rules: Rules,
}

impl Reader {
    pub(super) fn grid(&mut self, grid: &Value) -> Result<Cells> {
        let side = self.side;
        let sized = |list| Value::as_array(list).filter(|items| items.len() == side);
        let rows = sized(grid).and_then(|rows| rows.iter().map(sized).collect::<Option<Vec<_>>>());
        let rows =
            rows.ok_or_else(|| Error::malformed(format!("`grid` is not {side} rows of {side}")))?;
        let default = BoxShape::for_side(side);
        let (mut clues, mut entries) = (vec![0; side * side], vec![0; side * side]);
        let mut candidates = vec![(1 << side) - 1; side * side];
        let mut regions = BTreeMap::<usize, Vec<Position>>::new();
        for (cell, keys) in rows.into_iter().flatten().enumerate() {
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
            for (key, value) in members.iter().filter(|(_, value)| !foreign::is_off(value)) {
                match (key.as_str(), value) {
                    ("given" | "region", _) => {}
                    ("value", _) if foreign::is_off(&keys["given"]) => {
                        entries[cell] = digit(value).unwrap_or(0);
                    }
                    ("value", _) => clues[cell] = digit(value)?,
                    ("givenPencilMarks", Value::Array(marks)) => {
                        let add = |all, mark| digit(mark).map(|value| all | 1 << (value - 1));
                        candidates[cell] = marks.iter().try_fold(0, add)?;
                    }
                    ("parity", _) if value == "Odd" => {
                        self.constraints.push(Constraint::Odd { cells: vec![at] });
                    }
                    ("parity", _) if value == "Even" => {
                        self.constraints.push(Constraint::Even { cells: vec![at] });
                    }
                    ("centerPencilMarks" | "cornerPencilMarks" | "candidates", _) => {
                        self.lose("pencil marks");
                    }
                    ("highlight" | "highlightArray", _) => self.lose("highlights"),
                    ("c" | "cArray", _) => self.doubt("colours of cells"),
                    _ => self.doubt(&format!("key {}", quoted(key))),
                }
            }
        }
        // Another program that saves cells as objects may not mark its clues as f-puzzles does.
        if clues.iter().all(|&clue| clue == 0) && entries.iter().any(|&entry| entry != 0) {
            self.doubt.get_or_insert_with(|| "values that are not marked as `given`".into());
        }
        // The marks under a clue are not shown, and so ask nothing.
        for (marks, _) in candidates.iter_mut().zip(&clues).filter(|(_, clue)| **clue != 0) {
            *marks = (1 << side) - 1;
        }
        let regions: Vec<_> = regions.into_values().collect();
        let (shape, mut rules) = layout(&regions, side)?;
        self.disjoint = match shape {
            Some(_) => vec![Constraint::Named(Rule::Disjoint)],
            None => disjoint_groups(&regions),
        };
        if candidates.iter().any(|marks: &u32| marks.count_ones() as usize != side) {
            rules.candidates = candidates;
        }
        Ok(Cells { clues, entries, shape, rules })
    }
}

/// The first cells of all the regions, their second cells, and so on.
fn disjoint_groups(regions: &[Vec<Position>]) -> Vec<Constraint> {
    let group = |place| Vec::from_iter(regions.iter().filter_map(|it| it.get(place).copied()));
    let groups = (0..).map(group).take_while(|cells| cells.len() > 1);
    groups.map(|cells| Constraint::ExtraRegion { cells }).collect()
}

/// The plainest way to state these regions: as boxes, as none, as a jigsaw, or else one by one.
fn layout(regions: &[Vec<Position>], side: usize) -> Result<(Option<BoxShape>, Rules)> {
    if let Some(cells) = regions.iter().find(|cells| cells.len() > side) {
        let (first, found) = (cells[0].sudoku_name(), counted(cells.len(), "cell"));
        return Err(Error::malformed(format!(
            "the region at {first} has {found}, and the side is {side}"
        )));
    }
    let index = |at: &Position| at.row * side + at.col;
    let each_within = |part: &dyn Fn(usize) -> usize| {
        regions.iter().all(|cells| cells.iter().all(|at| part(index(at)) == part(index(&cells[0]))))
    };
    let are_whole = regions.len() == side && regions.iter().all(|cells| cells.len() == side);
    let shapes = (2..side).filter_map(|rows| BoxShape::new(rows, side / rows).ok());
    let mut shapes = shapes.filter(|shape| are_whole && shape.side() == side);
    if let Some(shape) = shapes.find(|shape| each_within(&|cell| shape.box_of(cell))) {
        return Ok((Some(shape), Rules::default()));
    }
    let mut rules = Rules::from_iter([Rule::Latin]);
    if !are_whole {
        rules.extend(regions.iter().cloned().map(|cells| Constraint::Region { cells }));
    } else if !each_within(&|cell| cell / side) {
        rules.regions = vec!['A'; side * side];
        for (cells, letter) in regions.iter().zip('A'..) {
            cells.iter().for_each(|at| rules.regions[index(at)] = letter);
        }
    }
    Ok((None, rules))
}
