//! Options that apply to no puzzle of a run.

use super::Batch;
use crate::puzzle::wording::all_of;
use crate::puzzle::{Error, Kind, Result};

const MAZES: &[Kind] = &[Kind::Maze];
const SUDOKUS: &[Kind] = &[Kind::Sudoku];

/// The options that have been given, and have met none of their kinds yet.
pub struct Unapplied {
    options: Vec<(&'static str, &'static [Kind])>,
    has_met_any: bool,
}

impl Unapplied {
    pub fn of(batch: &Batch) -> Self {
        let (solving, reading) = (&batch.solving, &batch.reading);
        let (_, not_mazes) = Kind::ALL.split_at(1);
        let options = [
            (solving.all, "--all", not_mazes),
            (solving.limit.is_some(), "--limit", not_mazes),
            (solving.count, "--count", not_mazes),
            (solving.count_max.is_some(), "--count-max", not_mazes),
            (solving.unique, "--unique", SUDOKUS),
            (solving.order.is_some(), "--order", MAZES),
            (solving.shortest, "--shortest", MAZES),
            (solving.start.is_some(), "--start", MAZES),
            (!solving.goals.is_empty(), "--goal", MAZES),
            (solving.part.is_some(), "--part", &[Kind::Queens]),
            (reading.legend.is_some(), "--legend", MAZES),
            (reading.invert, "--invert", MAZES),
            (reading.box_shape.is_some(), "--box", SUDOKUS),
            (reading.symbols.is_some(), "--symbols", SUDOKUS),
            (reading.column.is_some(), "--column", SUDOKUS),
            (reading.answer_column.is_some(), "--answer-column", SUDOKUS),
        ];
        let given = options.into_iter().filter(|option| option.0 && !batch.is_part_of_run);
        Self { options: given.map(|(_, name, kinds)| (name, kinds)).collect(), has_met_any: false }
    }

    pub fn meet(&mut self, kind: Kind) {
        self.has_met_any = true;
        self.options.retain(|(_, kinds)| !kinds.contains(&kind));
    }

    pub fn is_empty(&self) -> bool {
        self.options.is_empty()
    }

    /// Where nothing could be read, that is the fault to report.
    pub fn check(&self) -> Result<()> {
        let Some((name, kinds)) = self.options.first().filter(|_| self.has_met_any) else {
            return Ok(());
        };
        let hint = match kinds {
            [_] => format!("it is for {}", all_of(kinds)),
            _ => "a maze has one answer".to_owned(),
        };
        Err(Error::new(format!("{name} applies to no puzzle of this run")).with_hint(hint))
    }
}
