//! The answers of one file, each read by its own frame.

use std::borrow::Cow;

use super::frame::Frame;
use super::open::Opened;
use super::options::Extract;
use super::pieces::{Pieces, plain_claim};
use super::table::{Response, Responses};
use super::{exact, extract, join, paragraphs};
use crate::format::Source;
use crate::input::PassedOver;
use crate::parse::sudoku::line::plain_nine;
use crate::parse::{Line, Lines, just};
use crate::puzzle::{Cause, Claim, Error, Extent, Kind, Nine, Place, Puzzle, Shown, Statement};

/// One answer of a file.
#[derive(Default)]
pub struct Reply {
    pub claim: Claim,
    /// The lines near it that were no part of any answer.
    pub passed_over: PassedOver,
    /// Whether an empty line stands above it, where another answer may have been left out.
    pub follows_gap: bool,
    /// Whether it is a row of a table.
    pub is_row: bool,
    /// About how much memory it takes.
    pub bytes: usize,
    /// Its lines, in case it turns out to be meant for another kind of puzzle.
    lines: Option<Vec<Line>>,
}

impl Reply {
    pub fn of(claim: Claim) -> Self {
        Self { claim, ..Self::default() }
    }

    /// Whether it may be the rest of the reply before it, which a wrong frame has cut short.
    pub fn may_be_rest(&self) -> bool {
        let has_lines =
            |lines: &Vec<Line>| lines.len() > 1 || matches!(self.claim.shown, Shown::Unreadable(_));
        !self.follows_gap && self.lines.as_ref().is_some_and(has_lines)
    }

    /// Whether it is an empty list, which has no line.
    pub fn is_unwritten(&self) -> bool {
        self.claim.line == 0
    }
}

pub struct Answers<'a> {
    pieces: Pieces<'a>,
    /// The rows of a table, in the place of pieces.
    rows: Option<Box<Responses<'a>>>,
    /// Whether the answers are plain text, in which an empty list leaves no trace.
    is_text: bool,
    extract: Option<Extract>,
    /// How many answers have been read.
    given: u64,
}

impl<'a> Answers<'a> {
    pub fn new(opened: Opened<'a>, source: Source<'a>, extract: Option<&Extract>) -> Self {
        let opened = match (opened, extract) {
            (Opened::Text(lines), Some(extract)) => extract::final_part(lines, extract)
                .map_or_else(|error| Opened::Parsed(just(error)), Opened::Text),
            (opened, _) => opened,
        };
        let mut rows = None;
        let (is_text, pieces) = match opened {
            Opened::Text(lines) => (true, Pieces::of_lines(lines, source)),
            Opened::Parsed(records) => (false, Pieces::of_records(records, source)),
            Opened::Puzzles(format, lines) => {
                (false, Pieces::of_records(source.text_as(format, lines), source))
            }
            Opened::Table(table) => {
                rows = Some(table);
                (false, Pieces::of_lines(Lines::of_lines(Vec::new()), source))
            }
        };
        Self { pieces, rows, is_text, extract: extract.cloned(), given: 0 }
    }

    /// What a row of a table says. Its lines all count as the row's line.
    pub fn of_row(
        row: Response,
        frame: &Frame,
        source: &Source,
        extract: Option<&Extract>,
    ) -> Reply {
        let read = |text: &str, extract, frame: &Frame| {
            let plain = text.as_bytes().try_into().ok().and_then(plain_nine);
            let is_sudoku = frame.kind.map_or(row.status.is_some(), |kind| kind == Kind::Sudoku);
            let is_whole_cell = matches!(extract, None | Some(&Extract::Last));
            if let Some(grid) = plain.filter(|_| is_whole_cell && is_sudoku && frame.most > 0) {
                return Some(Reply::of(plain_claim(&grid, row.line)));
            }
            let lines =
                Lines::of_text(Some(text).filter(|it| !it.trim().is_empty())?.to_owned(), row.line);
            let opened = match text.trim_start().starts_with("{\"") && extract.is_none() {
                true => Opened::json(lines, source),
                false => Opened::Text(lines.ignoring(&source.ignored)),
            };
            Answers::new(opened, source.clone(), extract).only(frame)
        };
        let (mut answer, mut own) = (Cow::from(row.answer), *frame);
        if let Some((grids, counts)) = row.status.and_then(|_| exact::sudoku_cell(row.answer)) {
            answer = row.answer.replace(' ', "\n").into();
            if frame.puzzle.is_none() {
                (own.most, own.counts) = (grids, counts);
            }
        }
        let mut reply = read(&answer, extract, &own).unwrap_or_default();
        let claim = &mut reply.claim;
        if claim.is_silent() && claim.statements.is_empty() && row.status.is_none() {
            claim.shown = Shown::Unreadable(Error::of(Cause::NoPuzzle, "it is empty"));
        }
        if let Shown::Unreadable(error) = &mut claim.shown {
            *error = error.clone().at(Place::new(row.line, "", 0));
        } else if let Shown::Rows(_, lines) = &mut claim.shown {
            *lines = Default::default();
        }
        let shown = |text| read(text, None, frame).map(|reply| reply.claim.shown);
        let restated = match shown(row.puzzle) {
            Some(Shown::Sudokus(mut grids)) => grids.pop().map(Puzzle::Sudoku),
            Some(Shown::Maze(grid)) if frame.maze().is_none_or(|maze| !grid.has_walls_of(maze)) => {
                Some(Puzzle::Maze(grid))
            }
            _ => None,
        };
        claim.statements.extend(row.status.map(Statement::Status));
        claim.statements.extend(restated.map(|puzzle| Statement::Puzzle(puzzle.into())));
        if let Some(Shown::Sudokus(grids)) = shown(row.stored) {
            claim.statements.extend(grids.into_iter().map(Statement::Stored));
        }
        (claim.line, claim.extent) = (row.line, Extent::Whole);
        reply.passed_over.first.iter_mut().for_each(|(line, _)| *line = row.line);
        Reply { is_row: true, passed_over: reply.passed_over, ..Reply::of(reply.claim) }
    }

    /// The one answer of a text. A second makes it unreadable.
    pub fn only(mut self, frame: &Frame) -> Option<Reply> {
        let frame = &frame.alone();
        let mut reply = self.next(frame).or_else(|| self.unwritten(frame))?;
        if let Some(Reply { claim, .. }) = self.next(frame) {
            let error = Error::malformed("the text holds more than one answer");
            reply.claim.shown = Shown::Unreadable(error.at(Place::new(claim.line, "", 0)));
        }
        reply.passed_over.append(self.passed_over());
        Some(reply)
    }

    pub fn next(&mut self, frame: &Frame) -> Option<Reply> {
        if let Some(rows) = &mut self.rows {
            let of_row = |row| Self::of_row(row, frame, &self.pieces.source, self.extract.as_ref());
            let faulty = |error| Reply::of(Claim::unreadable(error));
            return Some(rows.next()?.map_or_else(faulty, of_row));
        }
        let pieces = &mut self.pieces;
        let follows_gap = pieces.text.is_after_gap || pieces.text.is_at_gap();
        let claim = match self.extract {
            Some(Extract::Last) if self.is_text => extract::last(pieces, frame),
            _ if frame.is_list() && self.is_text => {
                paragraphs::list(pieces, frame, self.given == 0)
            }
            _ => {
                paragraphs::words(pieces, frame).or_else(|| join::answer(pieces, frame, self.given))
            }
        };
        let text = &mut self.pieces.text;
        // Taking the end of the text brings up the failure that ended it, if there is one.
        text.skip(claim.is_none().into());
        let claim = text.failure.take().map(Claim::unreadable).or(claim)?;
        self.given += 1;
        let (lines, bytes) = text.taken();
        let bytes = bytes.max(claim.shown.size());
        Some(Reply {
            claim,
            passed_over: self.passed_over(),
            follows_gap,
            is_row: false,
            bytes,
            lines,
        })
    }

    /// The answer to a list of which the text has nothing: that there is no solution.
    pub fn unwritten(&self, frame: &Frame) -> Option<Reply> {
        let is_listed = self.is_text && frame.is_list() && (frame.most > 0 || self.given == 0);
        is_listed.then(|| Reply::of(paragraphs::empty_list(frame)))
    }

    /// What a reply says if it is read for a puzzle of another kind, or for another list.
    pub fn reframed(&self, reply: &Reply, frame: &Frame) -> Option<Reply> {
        let is_alike = !frame.is_list() && reply.claim.kind == frame.kind;
        let lines = Lines::of_lines(reply.lines.as_ref().filter(|_| !is_alike)?.clone());
        Self::new(Opened::Text(lines), self.pieces.source.clone(), None).only(frame)
    }

    pub fn is_one_response(&self) -> bool {
        self.extract.is_some() && self.rows.is_none()
    }

    /// The lines that have been passed over since the last answer.
    pub fn passed_over(&mut self) -> PassedOver {
        let mut passed_over = std::mem::take(&mut self.pieces.text.passed_over);
        passed_over.append(self.pieces.source.skipped.take());
        passed_over
    }

    /// Offers the plain 9×9 lines that come next, each with its number, until one is refused.
    pub fn take_plain(&mut self, accept: &mut dyn FnMut(&Nine, u64) -> bool) {
        if self.extract.is_none() && self.pieces.source.options.leaves_plain() {
            self.pieces.take_plain(&mut |grid, line| {
                let is_taken = accept(grid, line);
                self.given += u64::from(is_taken);
                is_taken
            });
        }
    }
}
