//! Texts of sudokus: lines and grids, among titles, comments and headers. This reads `line`, `sdm`,
//! `grid`, `boxed`, `sdk`, `ss`, candidates and spreadsheet grids, as a stream.

mod simple_sudoku;
mod titles;

use std::collections::VecDeque;

use self::simple_sudoku::is_saved_move;
use super::grid::{self, GridLine, usual_width};
use super::heading::Heading;
use super::line::{self, Content};
use super::symbols::ordinal;
use super::{candidates, fault, runs};
use crate::parse::tokens::{self, Token, labels};
use crate::parse::{Line, Lines, Needs, Nines, Parsed, ReadOptions, Stream};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Claim, Record, Result};

/// Lines without a break after which the whole grids among them are given out.
const LONGEST_PARAGRAPH: usize = 4096;

pub fn read<'a>(lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    Box::new(SudokuText {
        lines,
        options: options.clone(),
        ready: VecDeque::new(),
        bands: Vec::new(),
        paragraph: Vec::new(),
        rows_in_paragraph: 0,
        last_side: None,
        heading: Heading::default(),
        seen_puzzle: false,
        seen_record: false,
        sixteen_are_rows: None,
        section: Section::None,
        entries: Vec::new(),
        paused: false,
        misses: Default::default(),
    })
}

struct SudokuText<'a> {
    lines: Lines<'a>,
    options: ReadOptions,
    ready: VecDeque<Parsed>,
    /// Earlier paragraphs that are together too short for a grid.
    bands: Vec<GridLine>,
    paragraph: Vec<GridLine>,
    rows_in_paragraph: usize,
    /// The side of the last puzzle, if that was a grid.
    last_side: Option<usize>,
    /// What has been said about the puzzle that comes next.
    heading: Heading,
    seen_puzzle: bool,
    seen_record: bool,
    sixteen_are_rows: Option<bool>,
    section: Section,
    /// What the player of a saved game has entered so far.
    entries: Vec<u8>,
    paused: bool,
    misses: runs::Misses,
}

/// The part of a saved game. Within one, the puzzle waits for what the later parts say about it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    None,
    Clues,
    State,
    Other,
}

impl Iterator for SudokuText<'_> {
    type Item = Parsed;

    fn next(&mut self) -> Option<Parsed> {
        while self.ready.is_empty() || self.section != Section::None && self.ready.len() < 3 {
            if let Some(run) = self.take_run() {
                return Some(Parsed::Nines(run));
            }
            if self.lines.would_wait() && !std::mem::replace(&mut self.paused, true) {
                return Some(Parsed::Pause);
            }
            self.paused = false;
            if self.take_ahead() {
                continue;
            }
            match self.lines.take() {
                Ok(Some(line)) => self.take(line),
                Ok(None) => {
                    self.end_grids();
                    break;
                }
                Err(error) => {
                    self.end_grids();
                    self.ready.push_back(fault(error, self.seen_record));
                }
            }
        }
        self.ready.pop_front()
    }
}

impl SudokuText<'_> {
    /// Takes the plain 9×9s that come next, if they are laid out as the last puzzle was.
    fn take_run(&mut self) -> Option<Nines> {
        let is_between_plain_puzzles = self.seen_puzzle
            && self.paragraph.is_empty()
            && self.bands.is_empty()
            && self.heading.is_empty()
            && self.section == Section::None
            && self.options.leaves_plain()
            && self.options.box_shape.is_none_or(|shape| shape.side() == 9);
        if !is_between_plain_puzzles {
            None
        } else if self.seen_record {
            Some(line::plain_run(&mut self.lines)).filter(|run| !run.grids.is_empty())
        } else if self.options.needs == Needs::Clues {
            runs::grids(&mut self.lines, &mut self.misses)
        } else {
            None
        }
    }

    /// Takes a puzzle of several lines that are not rows of values, if one comes next.
    fn take_ahead(&mut self) -> bool {
        let has_rows = self.bands.iter().chain(self.paragraph.iter().take(4)).any(|it| !it.is_rule);
        if has_rows || self.section != Section::None {
            return false;
        } else if let Some(record) = candidates::take_grid(&mut self.lines, &self.options) {
            self.end_grids();
            self.give(record, false);
        } else if let Some(record) = line::take_wrapped(&mut self.lines, &self.options) {
            self.record(Ok(record));
        } else {
            return false;
        }
        true
    }

    fn take(&mut self, line: Line) {
        let (is_rule, width) = match line::classify(&line.text, &self.options) {
            Content::Section(name) => return self.section(&line, name),
            Content::Row(row) if self.section == Section::State => {
                let values = row.words.iter().map(|cell| ordinal(cell.text).filter(|&it| it < 10));
                self.entries.extend(values.map(|value| value.unwrap_or(0) as u8));
                return self.note_played();
            }
            _ if matches!(self.section, Section::State | Section::Other) => return,
            Content::Blank => return self.end_paragraph(),
            Content::Comment(comment) => {
                self.lines.skipped.add(line.number, &line.text);
                self.end_paragraph();
                return self.heading.comment(&line, comment, self.options.extension == "sdk");
            }
            Content::Verdict(status) => {
                self.end_grids();
                return self.ready.push_back(Claim::placeholder(line.number, status).into());
            }
            Content::Word(word) => return self.record(line::record(&line, word, &self.options)),
            Content::Spread(row) => {
                return self.record(line::spread_record(&line, &row, &self.options));
            }
            _ if is_saved_move(&line) => return self.saved_move(line.text.trim()),
            Content::Prose if !self.is_as_wide_as_next(&line) => return self.title(&line),
            Content::Prose => (false, line.text.trim().chars().count()),
            Content::Rule => (true, 0),
            Content::Row(row) => {
                let text = line::uncommented(&line.text).trim();
                let is_whole = match (text.len(), row.words.len()) {
                    (16, 16) => !self.sixteen_are_rows(text),
                    (25, 25) => self.is_five_by_five(text),
                    _ => false,
                };
                if is_whole {
                    let word = Token { text, offset: row.words[0].offset };
                    return self.record(line::record(&line, word, &self.options));
                } else if self.is_numbering(&line, row.words.len()) {
                    return self.lines.skipped.add(line.number, &line.text);
                }
                (false, row.words.len())
            }
        };
        if !is_rule && self.is_beside_whole_grid(&line) {
            return self.title(&line);
        }
        self.rows_in_paragraph += usize::from(!is_rule);
        self.paragraph.push(GridLine { line, is_rule, width });
        let (rows, side) = match self.paragraph.len() {
            ..LONGEST_PARAGRAPH => return,
            _ => size(&self.paragraph),
        };
        if rows.is_multiple_of(side) || self.paragraph.len() > 2 * LONGEST_PARAGRAPH {
            self.end_grids();
        }
    }

    fn section(&mut self, line: &Line, name: &str) {
        self.end_grids();
        self.section = match &*name.to_lowercase() {
            "puzzle" => Section::Clues,
            "state" => Section::State,
            "pencilmarks" | "colours" | "colors" => Section::Other,
            _ if self.section == Section::None => return self.heading.title(line, name),
            _ => {
                let error = crate::parse::not_modelled(&format!("{} sections", quoted(name)));
                self.ready.pop_back();
                self.give(Err(error.at(line.place(0))), false);
                Section::Other
            }
        };
        if self.section != Section::Clues {
            self.note_played();
        }
    }

    /// `I`, a cell's number and a digit is an entry.
    fn saved_move(&mut self, text: &str) {
        self.end_grids();
        let number = text.strip_prefix('I').and_then(|digits| digits.parse::<usize>().ok());
        if let Some(number) = number.filter(|&number| number < 810) {
            self.entries.resize(81, 0);
            self.entries[number / 10] = (number % 10) as u8;
        }
        self.note_played();
        let moves_follow = self.lines.peek(0).is_some_and(is_saved_move);
        self.section = if moves_follow { Section::Clues } else { Section::None };
    }

    fn note_played(&mut self) {
        if let Some(Parsed::Record(record)) = self.ready.back_mut() {
            super::note_played(record);
            super::keep_entries(record, self.entries.clone());
        }
    }

    fn title(&mut self, line: &Line) {
        self.end_grids();
        self.lines.skipped.add(line.number, &line.text);
        if labels::of_columns(&line.text).is_none() {
            self.heading.title(line, tokens::unpadded(&line.text));
        }
    }

    /// Whether a line that might be a row is a title or a remark, since no grid lacks it.
    fn is_beside_whole_grid(&mut self, line: &Line) -> bool {
        let rows = self.rows_in_paragraph + self.bands.iter().filter(|it| !it.is_rule).count();
        let last_row = self.bands.iter().chain(&self.paragraph).rfind(|it| !it.is_rule);
        let side = last_row.map(|row| row.width);
        let text = line::uncommented(&line.text);
        let is_within_grid = last_row.is_some_and(|row| {
            (row.width < 4 || !rows.is_multiple_of(row.width))
                && !titles::is_unlike(text, &row.line, &self.options)
        });
        let is_among_lines = self.seen_record && self.last_side.is_none() && side.is_none();
        let is_row = is_within_grid || is_among_lines || tokens::unpadded(text).is_empty();
        if is_row || titles::is_like_next_row(text, &mut self.lines) {
            return false;
        }
        titles::is_above_puzzle(text, &mut self.lines, &self.options)
            || (side.or(self.last_side))
                .is_some_and(|side| titles::is_remark(text, side, &mut self.lines, &self.options))
    }

    /// Whether 25 packed characters are a grid without boxes, and not a row of a 25×25.
    fn is_five_by_five(&self, text: &str) -> bool {
        let repeats = (b'1'..=b'5').any(|digit| text.matches(char::from(digit)).count() > 1);
        self.options.allows_side(5)
            && (repeats || self.options.is_boxless() && self.paragraph.is_empty())
            && text.bytes().all(|byte| b"012345.*_-".contains(&byte))
    }

    /// One word as wide as the packed line below may be a damaged row, and is never skipped.
    fn is_as_wide_as_next(&mut self, line: &Line) -> bool {
        let text = line.text.trim();
        !text.contains([' ', ',', ';', '\t'])
            && self.lines.peek(0).is_some_and(|next| {
                let next = next.text.trim();
                next.len() == text.chars().count() && !next.contains([' ', ',', ';', '\t', '|'])
            })
    }

    /// Whether a line is a count or a size at the top, or the number of the grid below it.
    fn is_numbering(&mut self, line: &Line, width: usize) -> bool {
        let text = tokens::unpadded(&line.text);
        let numbers = tokens::header_numbers(text.trim_end_matches(['.', ')', ':']));
        let at_top = !self.seen_puzzle && self.bands.is_empty() && self.paragraph.is_empty();
        match numbers.as_deref() {
            _ if self.seen_record || line.text.matches(tokens::DELIMITERS).count() > 2 => false,
            Some([_]) if text.len() <= 3 && !line.text.contains(tokens::DELIMITERS) => {
                self.end_paragraph();
                true
            }
            Some([..100_000_000] | [..=25, ..=25]) if at_top && !text.starts_with('0') => {
                let next = next_content(&mut self.lines, 8);
                next.is_some_and(|next| line::cells(&next.text).words.len() > width + 2)
            }
            _ => false,
        }
    }

    /// Whether sixteen packed characters are, in this file, a row of a 16×16 and not a 4×4.
    fn sixteen_are_rows(&mut self, text: &str) -> bool {
        if let Some(decided) = self.sixteen_are_rows {
            return decided;
        }
        let repeats = (1..=4).any(|value| text.matches(char::from(b'0' + value)).count() > 1);
        let has_value = |text: &str| text.bytes().any(|byte| byte.is_ascii_alphanumeric());
        let is_row = |text: &str| text.len() == 16 && !line::is_small(text) && has_value(text);
        let decided = !(repeats && line::is_small(text)) && {
            let is_row_at =
                |&at: &usize| self.lines.peek(at).is_some_and(|it| is_row(it.text.trim()));
            let rows = (0..15).filter(is_row_at).count();
            rows >= 4 || (rows > 0 && is_row(text))
        };
        *self.sixteen_are_rows.insert(decided)
    }

    fn record(&mut self, record: Result<Record>) {
        self.end_grids();
        self.seen_record = true;
        self.give(record, true);
    }

    fn give(&mut self, record: Result<Record>, per_line: bool) {
        self.seen_puzzle = true;
        let grid = record.as_ref().ok().and_then(|it| it.puzzle.as_sudoku());
        self.last_side = grid.filter(|_| !per_line).map(|grid| grid.side());
        self.entries.clear();
        let is_alone = !per_line || self.heading.is_empty() || {
            let next =
                next_content(&mut self.lines, 2).map(|it| line::classify(&it.text, &self.options));
            matches!(next, None | Some(Content::Prose | Content::Comment(_) | Content::Section(_)))
        };
        self.ready.extend(self.heading.give(record, is_alone, per_line));
    }

    /// A blank line ends a grid, or only one of its bands.
    fn end_paragraph(&mut self) {
        let ((gathered, side), (rows, _)) = (size(&self.bands), size(&self.paragraph));
        if gathered > 0 && gathered + rows > side {
            self.end_bands();
        }
        self.bands.append(&mut self.paragraph);
        self.rows_in_paragraph = 0;
        let (gathered, side) = size(&self.bands);
        let moves_follow = |lines: &mut Lines| {
            !lines.would_wait()
                && lines.peek(0).is_some_and(|next| next.text.starts_with(['I', 'E']))
        };
        if gathered >= side && !moves_follow(&mut self.lines) {
            self.end_bands();
        }
    }

    fn end_grids(&mut self) {
        if !(self.paragraph.is_empty() && self.bands.is_empty()) {
            self.end_paragraph();
            self.end_bands();
        }
    }

    fn end_bands(&mut self) {
        let lines = std::mem::take(&mut self.bands);
        let mut grids = grid::grids(&lines, &self.options);
        if let [Ok(clues)] = &mut grids[..]
            && lines[0].line.text.trim_start().starts_with("*-")
        {
            simple_sudoku::take_later_grids(clues, &mut self.lines, &self.options);
        }
        if grids.is_empty() {
            lines.iter().for_each(|rule| self.lines.skipped.add(rule.line.number, &rule.line.text));
        }
        if self.seen_record && grids.iter().all(Result::is_err) {
            // Among whole puzzles, each short line is one that was cut short.
            for GridLine { line, .. } in lines.iter().filter(|line| !line.is_rule) {
                let row = line::cells(&line.text);
                if row.filled().next().is_some() {
                    self.give(line::spread_record(line, &row, &self.options), true);
                }
            }
            return;
        }
        grids.into_iter().for_each(|record| self.give(record, false));
    }
}

/// The number of rows among some lines, and their usual width.
fn size(lines: &[GridLine]) -> (usize, usize) {
    let rows = || lines.iter().filter(|line| !line.is_rule);
    (rows().count(), usual_width(rows().map(|row| row.width)))
}

/// The first line that is not blank, among so many.
fn next_content<'a>(lines: &'a mut Lines, among: usize) -> Option<&'a Line> {
    let at = (0..among).find(|&at| lines.peek(at).is_none_or(|line| !line.is_blank()))?;
    lines.peek(at)
}
