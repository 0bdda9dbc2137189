//! Texts of mazes in digits or characters, among titles, comments and rulers. This reads `grid`,
//! `ascii`, and mazes in `line`.

use std::collections::VecDeque;

use super::content::{Beside, Content, classify};
use super::divide;
use super::notes::Notes;
use super::row::StoredRow;
use crate::input::SkippedLines;
use crate::parse::tokens::unpadded;
use crate::parse::{Lines, Parsed, ReadOptions, Stream, at_once};
use crate::puzzle::limits::{CELLS, MAZE_BYTES};
use crate::puzzle::{Claim, Detail, Error, Setting};

/// The rows between two titles, comments or rulers.
struct Section<'a> {
    rows: Vec<StoredRow>,
    /// The numbers of the rows that have a blank line above them.
    breaks: Vec<usize>,
    notes: Notes<'a>,
    error: Option<Error>,
}

pub fn read<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    let rows = lines.collect(|line, rows: &mut Vec<StoredRow>| {
        // The first lines stay apart, since a header or a title is told from its neighbours.
        if rows.len() > 1000 && rows.last_mut().is_some_and(|last| last.absorb(&line)) {
            return line.text.len();
        }
        let row = StoredRow::new(line);
        // A byte of a plain row is a cell, so the limit on cells is met before more is kept.
        let size = row.length() * if row.is_plain { MAZE_BYTES / CELLS } else { 1 };
        rows.push(row);
        size
    });
    at_once(rows.map(|rows| mazes(rows.into(), options, &lines.skipped)))
}

fn mazes(
    mut rows: VecDeque<StoredRow>,
    options: &ReadOptions,
    skipped: &SkippedLines,
) -> Vec<Parsed> {
    let (mut section, mut found) = (Section::new(options), Vec::new());
    let mut first_title = None;
    while let Some(row) = rows.pop_front() {
        let beside = Beside {
            above: section.rows.last().filter(|_| !section.ends_with_break()),
            nearest: [section.rows.last(), rows.iter().take(4).find(|it| !it.line.is_blank())],
        };
        let content = classify(&row, &beside, &section.notes.legend);
        if !matches!(content, Content::Row | Content::Blank) && !section.rows.is_empty() {
            match &section.rows[..] {
                [count] if is_count(count) => {
                    skipped.add(count.line.number, &count.line.text);
                    section.rows.clear();
                }
                _ => std::mem::replace(&mut section, Section::new(options)).finish(&mut found),
            }
        }
        match content {
            Content::Row => section.rows.push(row),
            Content::Blank => section.end_part(),
            Content::Comment => match section.notes.take_comment(&row.line) {
                Ok(true) => {}
                Ok(false) => skipped.add(row.line.number, &row.line.text),
                Err(error) => section.error = section.error.or(Some(error)),
            },
            Content::Ruler => skipped.add(row.line.number, &row.line.text),
            Content::Title => {
                skipped.add(row.line.number, &row.line.text);
                section.notes.add_remark(unpadded(&row.line.text));
                first_title.get_or_insert(row.line);
            }
            Content::Verdict(status) => {
                found.push(Claim::placeholder(row.line.number, status).into())
            }
        }
    }
    if let (true, Some(Parsed::Record(last))) = (section.rows.is_empty(), found.last_mut()) {
        let below = section.notes.details.values();
        below.for_each(|remark| Detail::Comment.add(&mut last.details, remark));
    }
    section.finish(&mut found);
    if let Some(line) = first_title.filter(|_| found.is_empty()) {
        let hint = "if these lines are a maze, say what their symbols mean with {}";
        found.push(Error::no_puzzle().at(line.place(0)).advising(hint, &[Setting::Legend]).into());
    }
    found
}

/// Whether a line that stands alone above a title is a number, such as the count of the mazes.
fn is_count(row: &StoredRow) -> bool {
    let text = row.line.text.trim();
    text.parse::<u32>().is_ok() && !text.starts_with('0') && (text.len() < 3 || !row.is_plain)
}

impl<'a> Section<'a> {
    fn new(options: &'a ReadOptions) -> Self {
        Self { rows: Vec::new(), breaks: Vec::new(), notes: Notes::of(options), error: None }
    }

    fn ends_with_break(&self) -> bool {
        self.breaks.last() == Some(&self.rows.len())
    }

    /// Ends a run of rows. Lines of spaces or dashes at its foot are a margin, and no floor.
    fn end_part(&mut self) {
        let dash_is_given = self.notes.legend.gives('-');
        let is_margin = |row: &mut StoredRow| {
            row.line.is_blank()
                || !dash_is_given && row.line.text.trim().chars().all(|it| it == '-')
        };
        while !self.ends_with_break() && self.rows.pop_if(is_margin).is_some() {}
        if !self.ends_with_break() && !self.rows.is_empty() {
            self.breaks.push(self.rows.len());
        }
    }

    fn finish(mut self, found: &mut Vec<Parsed>) {
        self.end_part();
        let Some(first) = self.rows.first() else { return };
        let details = std::mem::take(&mut self.notes.details);
        let mut mazes = match self.error {
            Some(error) => vec![divide::found(Err(error), first)],
            None => divide::mazes(&self.rows, &self.breaks, &self.notes),
        };
        let is_record = |it: &&mut Parsed| matches!(it, Parsed::Record(_));
        if let Some(Parsed::Record(first)) = mazes.iter_mut().find(is_record) {
            first.details = details;
        }
        found.append(&mut mazes);
    }
}
