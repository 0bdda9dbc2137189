//! Giving each puzzle the row of answers that has its id.

use super::cases::{Asked, Cases};
use crate::batch::driver::items::Item;
use crate::batch::ops::verdicts::{Case, Label};
use crate::judge::{ById, Joined, solves_nine};
use crate::parse::sudoku::line::plain_nine;
use crate::parse::{Fault, Nines};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Result};

/// Takes an item, whose first puzzle has the number `first`.
pub fn push(
    cases: &mut Cases,
    rows: &mut ById,
    (item, first, is_taken): (Item, u64, bool),
) -> Result<()> {
    let run = cases.run;
    let Item::Plain(nines) = &item else {
        return item.entries().try_for_each(|read| {
            let asked = Asked::new(read, first, is_taken, run);
            let [id, _] = asked.id_and_group(run)?;
            add(cases, asked, id.map_or(Joined::Missing, |id| rows.take(&id)))
        });
    };
    let Nines { grids, extra, .. } = nines;
    let asked = |at| Asked::new(Ok(nines.record_at(at).into()), first + at as u64, true, run);
    let (takes_plain, [_, group]) = (cases.take_plain_grids(), asked(0).id_and_group(run)?);
    for (at, clues) in grids.iter().enumerate() {
        if at % ById::AHEAD == 0 {
            rows.look_ahead((at..grids.len()).take(ById::AHEAD).map(|at| extra.get(at, 0).trim()));
        }
        let id = extra.get(at, 0).trim();
        let solves = |answer: &str| {
            let grid = answer.as_bytes().try_into().ok().and_then(plain_nine);
            grid.is_some_and(|grid| solves_nine(clues, &grid))
        };
        match rows.take(id) {
            Joined::Answer(row) if takes_plain && row.status.is_none() && solves(row.answer) => {
                let group = group.as_ref().map(|_| extra.get(at, 1).trim().to_owned());
                let (id, number) = (Some(id.to_owned()), Some(first + at as u64));
                let label = Label { line: row.line, id, number, group, ..Label::default() };
                cases.pages.add(label, Case::Right)?;
            }
            joined => add(cases, asked(at), joined)?,
        }
    }
    Ok(())
}

fn add(cases: &mut Cases, mut asked: Asked, joined: Joined) -> Result<()> {
    if let Joined::Answer(row) = joined {
        let case = |record| Some(Case::Cell(Box::new(record), row.answer.to_owned(), row.status));
        return cases.add(asked, row.line, case);
    } else if let (Joined::Repeated, Ok(record)) = (joined, &asked.read) {
        let [id, _] = asked.id_and_group(cases.run)?.map(Option::unwrap_or_default);
        let error = Error::new(format!("the id {} is repeated among the puzzles", quoted(&id)));
        let error = error.at(record.place.clone()).in_file(&cases.run.found.files[0].name);
        asked.read = Err(Fault { data_row: record.data_row.clone(), ..Fault::of(error) }.into());
    }
    cases.add(asked, 1, |_| None)
}
