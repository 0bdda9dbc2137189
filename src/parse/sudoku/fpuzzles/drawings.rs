//! The shapes and texts of an f-puzzles puzzle, which may stand for rules that its data does not state.

use serde_json::Value;

use super::reader::{Reader, text};
use crate::parse::sudoku::foreign;
use crate::puzzle::rules::{Constraint as C, row_and_column};

pub const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The fields with which add-ons mark the pictures of their own constraints.
const TAGS: [&str; 4] = ["fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver"];

impl Reader {
    pub(super) fn drawing(&mut self, key: &str, item: &Value) {
        let lines = item["lines"].as_array().into_iter().flatten();
        let names = lines.chain([&item["cells"]]).filter_map(Value::as_array).flatten();
        let cells: Vec<_> = names.filter_map(|name| row_and_column(name.as_str()?)).collect();
        let is_unseen = cells.is_empty() || is_transparent(&text(&item["outlineC"]));
        let is_tagged = TAGS.iter().any(|&tag| !foreign::is_off(&item[tag]));
        match text(&item["value"]).split_once(':') {
            Some((name, said)) if key == "cage" && (is_unseen || name == "solution") => {
                self.metadata(name.trim(), &said.trim().into());
            }
            // A tag outlives its constraint when the puzzle is saved again without the add-on.
            _ if is_tagged && cells.iter().all(|cell| self.added_on.contains(cell)) => {}
            _ => self.doubt("drawings"),
        }
    }

    /// Notes the cells, counted from 1, on which add-ons draw the constraints that have been read.
    pub(super) fn note_add_ons(&mut self) {
        for constraint in self.constraints.iter().filter(|it| it.is_add_on()) {
            if let C::XSum { ray, .. } | C::Skyscraper { ray, .. } = constraint {
                self.added_on.insert(ray.clue());
            } else {
                let cells = constraint.cells(self.side).into_iter();
                self.added_on.extend(cells.map(|at| [at.row + 1, at.col + 1]));
            }
        }
    }
}

/// Whether a colour is `#RRGGBB00` or `#RGB0`.
fn is_transparent(colour: &str) -> bool {
    colour.len() == 9 && colour.ends_with("00") || colour.len() == 5 && colour.ends_with('0')
}
