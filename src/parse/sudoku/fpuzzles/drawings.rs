//! The shapes and texts of an f-puzzles puzzle, which may stand for rules that its data does not state.

use std::collections::BTreeSet;

use serde_json::Value;

use super::reader::Reader;
use crate::parse::sudoku::values::{is_off, items, text};
use crate::puzzle::rules::{Constraint as C, row_and_column};

pub const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The fields with which add-ons mark the pictures of their own constraints.
const TAGS: [&str; 4] = ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

impl Reader {
    pub(super) fn drawing(&mut self, key: &str, item: &Value, added_on: &BTreeSet<[usize; 2]>) {
        let names = items(&item["lines"]).iter().chain([&item["cells"]]).flat_map(items);
        let cells: Vec<_> = names.filter_map(|name| row_and_column(name.as_str()?)).collect();
        let is_unseen = cells.is_empty() || is_transparent(&text(&item["outlineC"]));
        let is_tagged = TAGS.iter().any(|&tag| !is_off(&item[tag]));
        match text(&item["value"]).split_once(':') {
            Some((name, said)) if key == "cage" && (is_unseen || name == "solution") => {
                self.metadata(name.trim(), &said.trim().into());
            }
            // A tag outlives its constraint when the puzzle is saved again without the add-on.
            _ if is_tagged && cells.iter().all(|cell| added_on.contains(cell)) => {}
            _ => self.doubt("drawings"),
        }
    }

    /// The cells, counted from 1, on which add-ons draw the constraints that have been read.
    pub(super) fn cells_of_add_ons(&self) -> BTreeSet<[usize; 2]> {
        let cells = |constraint: &C| match constraint {
            C::XSum { ray, .. } | C::Skyscraper { ray, .. } => vec![ray.clue()],
            _ => constraint.cells(self.side).iter().map(|at| [at.row + 1, at.col + 1]).collect(),
        };
        let add_ons = self.rules.constraints.iter().filter(|it| it.add_on_colour().is_some());
        add_ons.flat_map(cells).collect()
    }
}

/// Whether a colour is `#RRGGBB00` or `#RGB0`.
fn is_transparent(colour: &str) -> bool {
    colour.len() == 9 && colour.ends_with("00") || colour.len() == 5 && colour.ends_with('0')
}
