//! The titles and comments above a sudoku, which are its details or else a loss.

use super::{fault, foreign};
use crate::parse::{Line, Lines, Parsed, Stream};
use crate::puzzle::{Detail, Details, Error, Loss, Record, Result};

#[derive(Default)]
pub struct Heading {
    details: Details,
    /// Whether a later title has taken the place of an earlier one.
    has_more: bool,
    /// The first line that names a variant.
    doubt: Option<Error>,
}

impl Heading {
    pub fn is_empty(&self) -> bool {
        self.details.is_empty()
    }

    pub fn title(&mut self, line: &Line, title: &str) {
        if !title.is_empty() {
            self.note(line, title);
            self.has_more |= self.details.insert(Detail::Name, title.to_owned()).is_some();
        }
    }

    /// A comment, or a header line of an `sdk` file: a letter and its text.
    pub fn comment(&mut self, line: &Line, comment: &str, is_sdk: bool) {
        let mut letters = comment.chars();
        let (letter, text) = (letters.next(), letters.as_str());
        let is_header = is_sdk || !text.starts_with(char::is_lowercase);
        let mut known = Detail::ALL.into_iter().filter(|&detail| detail != Detail::Description);
        let (detail, text) = match known.find(|it| is_header && Some(it.sdk_letter()) == letter) {
            Some(detail) => (detail, text),
            // The numbers of solutions and of clues follow from the grid.
            None if matches!(letter, Some('N' | 'H')) && text.trim().parse::<u32>().is_ok() => {
                return;
            }
            None if !comment.contains(char::is_alphanumeric) => return,
            None if self.details.contains_key(&Detail::Name) => (Detail::Comment, comment),
            None => (Detail::Name, comment),
        };
        if detail == Detail::Name {
            self.note(line, text.trim());
        }
        detail.add(&mut self.details, text);
    }

    fn note(&mut self, line: &Line, title: &str) {
        if self.doubt.is_none() {
            self.doubt = foreign::doubt_of_title(title).map(|doubt| doubt.at(line.place(0)));
        }
    }

    /// The puzzle below the heading, after any warning. A heading above many lines names none of them.
    pub fn give(&mut self, record: Result<Record>, is_alone: bool, per_line: bool) -> Vec<Parsed> {
        let Self { details, mut has_more, doubt } = std::mem::take(self);
        let mut record = match record {
            Ok(record) => record,
            Err(error) => return vec![fault(error, per_line)],
        };
        for (detail, text) in details {
            if is_alone && !record.details.contains_key(&detail) {
                record.details.insert(detail, text);
            } else {
                has_more = true;
            }
        }
        record.unread.extend(has_more.then(|| Loss::unread("heading")));
        // A title that the puzzle keeps is warned of with those of all other formats.
        let is_kept = record.details.get(&Detail::Name).and_then(|it| foreign::doubt_of_title(it));
        let is_classic = record.puzzle.as_sudoku().is_some_and(|grid| grid.has_classic_rules());
        let doubt = doubt.filter(|_| is_classic && is_kept.is_none());
        doubt.map(Parsed::Warning).into_iter().chain([record.into()]).collect()
    }
}

/// Reads a text in which each line is a title or a puzzle. `read` may add warnings to its list.
pub fn one_on_each_line<'a>(
    mut lines: Lines<'a>,
    is_title: fn(&str) -> bool,
    is_puzzle: fn(&str) -> bool,
    read: impl Fn(&Line, &mut Vec<Parsed>) -> Result<Record> + 'a,
) -> Stream<'a> {
    let mut heading = Heading::default();
    let next = move || {
        let line = match lines.take_content() {
            Ok(line) => line?,
            Err(error) => return Some(vec![fault(error, true)]),
        };
        let (text, mut found) = (line.text.trim(), Vec::new());
        if is_title(text) {
            heading.title(&line, text.trim_start_matches(['#', '/', ' ']));
            return Some(found);
        }
        let is_alone =
            heading.is_empty() || lines.peek(0).is_none_or(|next| !is_puzzle(next.text.trim()));
        let record = read(&line, &mut found).map_err(|error| error.or_at(|| line.place(0)));
        let record = record.map(|record| Record { per_line: true, ..record });
        found.extend(heading.give(record, is_alone, true));
        found.extend(lines.would_wait().then_some(Parsed::Pause));
        Some(found)
    };
    Box::new(std::iter::from_fn(next).flatten())
}
