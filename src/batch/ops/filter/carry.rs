//! Writing the puzzles that are kept. A conversion to text drops what stands around a sudoku; a filter
//! writes it back where the reader finds it.

use crate::batch::driver::items::{Item, refused};
use crate::batch::driver::pieces::Pieces;
use crate::batch::ops::solve::write_item;
use crate::format::Format;
use crate::puzzle::wording::is_unprintable;
use crate::puzzle::{Detail, Record, SolveOptions, Status, Sudoku};
use crate::render::sudoku::text;

pub fn write(out: &mut Pieces, file: usize, item: Item) {
    let Item::Entry(entry) = &item else { return write_item(out, file, item) };
    let record = &entry.record;
    let text = (out.run.batch.to == Format::Text).then(|| annotated(record)).flatten();
    match (text, record.undecoded.clone()) {
        (None, _) => write_item(out, file, item),
        // A title whose bytes could not be decoded would be written back damaged.
        (Some(_), Some(error)) => write_item(out, file, Item::Fault(refused(record, error))),
        (Some(text), None) => {
            out.enter(file);
            out.lose(record.unread.clone());
            out.puzzle(record.per_line || record.text.is_some(), text);
            out.count(Status::Solved, false);
        }
    }
}

/// A line with its title, solution and remark, or a grid under its title, if that is all that it carries.
fn annotated(record: &Record) -> Option<Vec<u8>> {
    let (Record { details, stored, .. }, is_line) = (record, record.per_line);
    let is_plain = |text: &str| {
        !text.contains(|it: char| it != '\t' && (it.is_control() || is_unprintable(it)))
    };
    if record.puzzle.as_maze().is_some() {
        let line = record.text.as_ref().filter(|line| is_plain(line) && details.is_empty())?;
        return Some(format!("{line}\n").into());
    }
    let sudoku =
        record.puzzle.as_sudoku().filter(|it| it.is_classic() && it.shape().is_default())?;
    let name = details.get(&Detail::Name).filter(|name| name.starts_with(char::is_alphanumeric));
    let remark = details.get(&Detail::Rating).or(details.get(&Detail::Comment)).filter(|_| is_line);
    let is_all = name.iter().chain(&remark).count() == details.len()
        && details.values().all(|text| is_plain(text))
        && (record.entries.is_empty() && record.expect.is_none())
        && record.options == SolveOptions::default();
    let is_bare = details.is_empty() && stored.is_none();
    let says_all =
        |line: &&String| is_plain(line) && details.values().all(|text| line.contains(text));
    if let Some(line) = record.text.as_ref().filter(says_all).filter(|_| is_line && !is_bare) {
        return Some(format!("{line}\n").into());
    } else if !is_all || is_bare || (stored.is_some() && !is_line) {
        return None;
    } else if is_line {
        let stored = stored.as_ref().map(Sudoku::line);
        let parts = [name.cloned(), Some(sudoku.line()), stored, remark.cloned()];
        return Some((Vec::from_iter(parts.into_iter().flatten()).join(" ") + "\n").into());
    }
    let mut bytes = format!("# {}\n", name?).into_bytes();
    text::grid(sudoku, &mut bytes).ok().map(|()| bytes)
}
