//! One output file: what goes between, before and after its puzzles.

use std::io::Write;

use super::table::{Format, Framing, Writer};
use crate::puzzle::wording::printable;
use crate::puzzle::{DataRow, Details, Entry, Error, Loss, Maze, Result, Setting, Status, Sudoku};
use crate::render::{self, Collection};

pub struct Document<W> {
    format: Format,
    options: render::WriteOptions,
    pub out: W,
    collection: Option<Box<dyn Collection>>,
    /// Whether the last puzzle of this input was a single line; none before the first.
    last_was_line: Option<bool>,
    has_content: bool,
    /// The details that stand once, for all the puzzles.
    shared_details: Option<Details>,
}

impl<W: Write> Document<W> {
    pub fn new(format: Format, options: &render::WriteOptions, out: W) -> Self {
        let collection = match format.row().writer {
            Writer::Collection(open) => Some(open(options)),
            _ => None,
        };
        Self {
            format,
            options: options.clone(),
            out,
            collection,
            last_was_line: None,
            has_content: false,
            shared_details: None,
        }
    }

    /// Names the input whose puzzles come next.
    pub fn heading(&mut self, path: &str) -> Result<()> {
        let gap = if std::mem::replace(&mut self.has_content, true) { "\n" } else { "" };
        self.last_was_line = None;
        Ok(writeln!(self.out, "{gap}==> {} <==", printable(path))?)
    }

    /// Makes way for a puzzle, whose bytes then go to `out`.
    pub fn begin(&mut self, is_line: bool) -> Result<()> {
        let framing = self.format.row().framing;
        if framing == Framing::OnePuzzle && self.has_content {
            let cause = format!("`{}` holds one puzzle, and there are several", self.format);
            let hint = "write them with {}, which numbers them";
            return Err(Error::new(cause).advising(hint, &[Setting::OutDir]));
        }
        self.has_content = true;
        match self.last_was_line.replace(is_line) {
            Some(was_line) if !(was_line && is_line) && framing == Framing::Text => {
                Ok(self.out.write_all(b"\n")?)
            }
            _ => Ok(()),
        }
    }

    /// The details of an entry that are lost because earlier ones have settled what the file states.
    pub fn unshared_details(&mut self, entry: &Entry) -> Vec<Loss> {
        if !self.format.row().keeps.details_once || entry.answer.is_some() {
            return self.collection.as_ref().map_or(Vec::new(), |it| it.drops(entry));
        }
        let shared = self.shared_details.get_or_insert_with(|| entry.record.details.clone());
        let own =
            entry.record.details.iter().filter(|&(detail, text)| shared.get(detail) != Some(text));
        own.map(|(&detail, _)| Loss::Detail(detail)).collect()
    }

    /// Writes an entry that has passed [`Format::check`].
    pub fn add(&mut self, entry: &Entry) -> Result<()> {
        if let Some(collection) = &mut self.collection {
            return collection.add(entry, &mut self.out);
        }
        let notation = self.format.notation(false);
        self.begin(notation.is_some_and(|n| entry.record.is_line(n)))?;
        self.format.render(entry, "-", false, &self.options, &mut self.out)
    }

    /// Keeps the place of a puzzle that has nothing to show, and says whether the format can.
    pub fn add_gap(
        &mut self,
        status: Status,
        is_line: bool,
        row: Option<&DataRow>,
    ) -> Result<bool> {
        if let Some(collection) = &mut self.collection {
            return collection.add_gap(status, row, &mut self.out);
        } else if self.format.holds_one_puzzle() || self.format == Format::Json {
            return Ok(false);
        }
        self.begin(is_line)?;
        writeln!(self.out, "{}", status.placeholder().unwrap_or(status.name()))?;
        Ok(true)
    }

    pub fn close(mut self) -> Result<W> {
        self.collection.iter_mut().try_for_each(|collection| collection.close(&mut self.out))?;
        self.out.flush()?;
        Ok(self.out)
    }
}

/// Writes entries as one file: the answer of each that has been solved, and the puzzle of each
/// that has not. Gives back, in words, what the format could not hold, such as `the title`.
///
/// # Errors
/// When the format cannot hold a puzzle, or so many, or when writing fails.
pub fn write<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    format: Format,
    out: impl Write,
) -> Result<Vec<String>> {
    Ok(write_with_losses(entries, format, out)?.iter().map(Loss::to_string).collect())
}

/// As [`write()`], with each loss as a value.
pub fn write_with_losses<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    format: Format,
    out: impl Write,
) -> Result<Vec<Loss>> {
    write_with(entries, format, &render::WriteOptions::default(), out)
}

/// As [`write_with_losses`], with the look of pictures and pages.
pub fn write_with<'a>(
    entries: impl IntoIterator<Item = &'a Entry>,
    format: Format,
    options: &render::WriteOptions,
    out: impl Write,
) -> Result<Vec<Loss>> {
    let (mut document, mut dropped) = (Document::new(format, options, out), Vec::new());
    for entry in entries {
        format.check(&entry.record, entry.answer.is_none())?;
        format.check_answer(entry)?;
        for loss in format.dropped(entry).into_iter().chain(document.unshared_details(entry)) {
            dropped.extend(Some(loss).filter(|loss| !dropped.contains(loss)));
        }
        document.add(entry)?;
    }
    document.close().map(|_| dropped)
}

impl Format {
    /// The rows of a sum's table have no column for it.
    fn holds_count(self, entry: &Entry) -> bool {
        let keeps = &self.row().keeps;
        keeps.count && !(keeps.columns && entry.kind().is_list())
    }

    pub(crate) fn dropped(self, entry: &Entry) -> Vec<Loss> {
        let keeps = &self.row().keeps;
        let has_count = entry.answer().is_some_and(|answer| answer.count().is_some());
        let drops_count = has_count && !self.holds_count(entry) && self.notation(false).is_none();
        keeps.dropped(entry).into_iter().chain(drops_count.then_some(Loss::Count)).collect()
    }

    /// Refuses an answer that is more than the format can show.
    pub(crate) fn check_answer(self, entry: &Entry) -> Result<()> {
        let Some(answer) = entry.answer.as_ref().filter(|_| self.notation(false).is_none()) else {
            return Ok(());
        };
        let keeps = &self.row().keeps;
        if (answer.sudokus.len() + answer.rows.len()) as u64 > keeps.solutions {
            let most = crate::puzzle::wording::counted(keeps.solutions, "solution");
            Err(Error::new(format!("`{self}` holds at most {most} of a puzzle"))
                .advising("ask for fewer with {}, or use text or json", &[Setting::Limit]))
        } else if !self.holds_count(entry) && entry.record.options.most_listed(entry.kind()) == 0 {
            Err(Error::new(format!("`{self}` cannot hold a count")).with_hint("use text or json"))
        } else {
            Ok(())
        }
    }
}

/// The sudoku as one line, with `.` for a blank.
impl std::fmt::Display for Sudoku {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.line())
    }
}

/// The maze as a grid of the digits 0 to 3, with a line ending after each row.
impl std::fmt::Display for Maze {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut bytes = Vec::new();
        render::maze::grid::write(self, &mut bytes).map_err(|_| std::fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&bytes))
    }
}
