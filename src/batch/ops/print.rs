//! What a puzzle needs before it goes on a printed page.

use crate::batch::driver::pieces::Pieces;
use crate::format::Format;
use crate::puzzle::{Detail, Record, Result};
use crate::rate::{Level, Start};
use crate::render::pdf;

/// Refuses a puzzle that fits no page, and gives a sudoku its level unless it says how hard it is.
pub fn prepare(out: &mut Pieces, record: &mut Record) -> Result<()> {
    pdf::check(&record.puzzle)?;
    let watch = out.run.watch();
    if let Some(sudoku) = record.puzzle.as_sudoku()
        && !record.details.contains_key(&Detail::Rating)
        && let Ok(start) = Start::of(sudoku, &watch)
        && let Ok(rated) = start.rate(*Level::Hard.ratings().end(), &watch)
    {
        let level = rated.map_or(Level::Diabolical, |rated| rated.rating.level());
        Detail::Rating.add(&mut record.details, level.name());
    }
    // An answer is taken to lose nothing, but pages with the solutions at the back show the puzzles too.
    if out.run.batch.writing.pages.solutions {
        let (stored, route, options) = Default::default();
        let shown = Record { stored, route, options, ..record.clone() };
        out.lose(Format::Pdf.row().keeps.dropped(&shown.into()));
    }
    Ok(())
}
