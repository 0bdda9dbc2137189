//! The columns of a data set that say more about each puzzle: its details, its boxes, its rules or its ends.

use crate::parse::ReadOptions;
use crate::parse::json::values::{BOX_KEYS, GOAL_KEYS, START_KEYS, plain_key, position};
use crate::parse::sudoku::foreign;
use crate::puzzle::{BoxShape, Detail, Details, Position, Record, Result};
use crate::table::{Row, Table};

#[derive(Default)]
pub struct Beside {
    /// How many of the table's names have been looked at.
    pub known: usize,
    details: Vec<(usize, Detail)>,
    /// The columns whose names say that they might state rules.
    doubtful: Vec<usize>,
    boxes: Option<[usize; 2]>,
    start: Option<usize>,
    goal: Option<usize>,
}

impl Beside {
    pub fn of(table: &Table, puzzle: usize) -> Self {
        let others = || table.columns().filter(|column| column.index != puzzle);
        let named = |keys: &[&str]| {
            others().find(|it| keys.contains(&plain_key(it.name).as_str())).map(|it| it.index)
        };
        let doubtful = others().filter(|it| foreign::may_state_rule(it.name));
        let [rows, cols] = BOX_KEYS.map(|keys| named(&keys));
        Self {
            known: table.names().len(),
            details: others().filter_map(|it| Some((it.index, Detail::of_key(it.name)?))).collect(),
            doubtful: doubtful.map(|it| it.index).collect(),
            boxes: rows.zip(cols).map(Into::into),
            start: named(&START_KEYS),
            goal: named(&GOAL_KEYS),
        }
    }

    /// Whether these columns change nothing about a sudoku's answer.
    pub fn are_idle(&self) -> bool {
        self.doubtful.is_empty()
            && self.boxes.is_none()
            && self.details.iter().all(|&(_, detail)| detail != Detail::Name)
    }

    /// Refuses a row that states other rules than those that are given.
    pub fn refuse_rules(&self, table: &Table, row: &Row, options: &ReadOptions) -> Result<()> {
        self.doubtful.iter().try_for_each(|&column| {
            let (name, value) = (table.name(column), foreign::value_of(row.cell(column)));
            foreign::refuse_stated(name, &value, options).map_err(|it| it.at(row.place(column)))
        })
    }

    pub fn box_shape(&self, row: &Row) -> Result<Option<BoxShape>> {
        let sides = self.boxes.map(|columns| columns.map(|at| row.cell(at).trim().parse().ok()));
        let Some([Some(rows), Some(cols)]) = sides else { return Ok(None) };
        BoxShape::new(rows, cols).map(Some).map_err(|error| error.at(row.place(0)))
    }

    /// Gives a maze the start and the goal that its row states, and says how many cells did that.
    pub fn give_ends(&self, row: &Row, record: &mut Record) -> Result<usize> {
        let has_own = record.puzzle.as_maze().is_some_and(|maze| maze.start.is_some());
        let stated = |column: Option<usize>| {
            let Some(column) = column.filter(|&at| !row.cell(at).trim().is_empty()) else {
                return Ok(None);
            };
            let text = row.cell(column).trim();
            let in_json = serde_json::from_str(text).ok().and_then(position);
            match in_json.map_or_else(|| text.trim_matches(['(', ')']).parse::<Position>(), Ok) {
                Ok(position) => Ok(Some(position)),
                // Beside a maze that marks its ends, a column such as `target` may hold anything.
                Err(_) if has_own => Ok(None),
                Err(error) => Err(error.at(row.place(column))),
            }
        };
        record.options.start = stated(self.start)?;
        record.options.goals.extend(stated(self.goal)?);
        record.puzzle.take_endpoints(&record.options);
        Ok(usize::from(record.options.start.is_some()) + record.options.goals.len())
    }

    pub fn details(&self, row: &Row) -> Details {
        let mut details = Details::new();
        for &(column, detail) in &self.details {
            // The apostrophe that keeps a spreadsheet from running the text is no part of it.
            let text = row.cell(column).trim();
            let guarded = text.strip_prefix('\'').filter(|it| it.starts_with(['=', '+', '-', '@']));
            detail.add(&mut details, guarded.unwrap_or(text));
        }
        details
    }
}
