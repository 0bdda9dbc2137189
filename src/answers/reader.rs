//! The answers of one file, each read by its own frame.

use std::borrow::Cow;

use super::exact::{self, heading_of, is_gap};
use super::extract;
use super::frame::{Frame, Next};
use super::join;
use super::loose::line::Class;
use super::loose::list::{self, no_answer};
use super::loose::sentence::is_remark;
use super::open::Opened;
use super::options::Extract;
use super::pieces::{Pieces, plain_claim};
use super::table::{Response, Responses};
use super::text::Text;
use crate::format::Source;
use crate::input::PassedOver;
use crate::parse::sudoku::line::plain_nine;
use crate::parse::{Line, Lines, just};
use crate::puzzle::{
    Cause, Claim, Error, Extent, Kind, Nine, Place, Puzzle, Rows, Shown, Statement,
};

/// One answer of a file.
#[derive(Default)]
pub struct Reply {
    pub claim: Claim,
    /// The lines near it that were no part of any answer.
    pub passed_over: PassedOver,
    /// Whether an empty line stands above it, where another answer may have been left out.
    pub follows_gap: bool,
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
    pub is_text: bool,
    extract: Option<Extract>,
    /// How many answers have been read.
    given: u64,
    /// Whether no answer has been read since the top or the last heading.
    is_at_top: bool,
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
        Self { pieces, rows, is_text, extract: extract.cloned(), given: 0, is_at_top: true }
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
            let is_plain =
                extract != Some(&Extract::Fence) && !matches!(extract, Some(Extract::Tag(_)));
            let is_sudoku = frame.kind.map_or(row.status.is_some(), |kind| kind == Kind::Sudoku);
            if let Some(grid) = plain.filter(|_| is_plain && is_sudoku && frame.most > 0) {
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
        // `solve` puts a space between a sudoku's solutions and its count. A maze has a start.
        let (mut answer, mut own) = (Cow::from(row.answer), *frame);
        if row.status.is_some() && !row.answer.contains('S') {
            answer = row.answer.replace(' ', "\n").into();
            if frame.puzzle.is_none() {
                own.most = answer.lines().filter_map(exact::sudoku_line).count() as u64;
                own.counts = answer.lines().count() as u64 > own.most;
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
        claim.statements.extend(row.status.map(Statement::Status));
        claim.statements.extend(match shown(row.puzzle) {
            Some(Shown::Sudokus(mut grids)) => {
                grids.pop().map(|grid| Statement::Puzzle(Puzzle::Sudoku(grid).into()))
            }
            Some(Shown::Maze(grid))
                if frame.maze().is_some_and(|maze| !grid.has_walls_of(maze)) =>
            {
                Some(Statement::Puzzle(Puzzle::Maze(grid).into()))
            }
            _ => None,
        });
        if let Some(Shown::Sudokus(grids)) = shown(row.stored) {
            claim.statements.extend(grids.into_iter().map(Statement::Stored));
        }
        (claim.line, claim.extent) = (row.line, Extent::Whole);
        reply.passed_over.first.iter_mut().for_each(|(line, _)| *line = row.line);
        Reply { lines: None, follows_gap: false, ..reply }
    }

    /// The one answer of a text. A second makes it unreadable.
    pub fn only(mut self, frame: &Frame) -> Option<Reply> {
        let frame = &frame.alone();
        let mut reply = self.next(frame).or_else(|| self.unwritten(frame))?;
        if let Some(Reply { claim, .. }) = self.next(frame) {
            let error = Error::new("the text holds more than one answer");
            reply.claim.shown = Shown::Unreadable(error.at(Place::new(claim.line, "", 0)));
        }
        reply.passed_over.append(self.passed_over());
        Some(reply)
    }

    pub fn next(&mut self, frame: &Frame) -> Option<Reply> {
        if let Some(rows) = &mut self.rows {
            let of_row = |row| Self::of_row(row, frame, &self.pieces.source, self.extract.as_ref());
            let faulty = |error| Reply::of(unreadable(error));
            return Some(rows.next()?.map_or_else(faulty, of_row));
        }
        let follows_gap = self.pieces.text.is_after_gap || self.pieces.text.is_at_gap();
        let claim = match self.extract {
            Some(Extract::Last) if self.is_text => self.last(frame),
            _ if frame.is_list() && self.is_text => self.list(frame),
            _ => self
                .words_apart(frame)
                .or_else(|| join::answer(&mut self.pieces, frame, self.given)),
        };
        let text = &mut self.pieces.text;
        // Taking the end of the text brings up the failure that ended it, if there is one.
        text.skip(claim.is_none().into());
        let claim = text.failure.take().map(unreadable).or(claim)?;
        (self.given, self.is_at_top) = (self.given + 1, false);
        let (lines, bytes) = text.taken();
        let bytes = bytes.max(claim.shown.size());
        Some(Reply { claim, passed_over: self.passed_over(), follows_gap, bytes, lines })
    }

    /// The answer to a list of which the text has nothing: that there is no solution.
    pub fn unwritten(&self, frame: &Frame) -> Option<Reply> {
        let is_listed = self.is_text && frame.is_list() && (frame.most > 0 || self.given == 0);
        is_listed.then(|| Reply::of(empty_list(frame.kind)))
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

    /// A list is the whole text if it is the only answer, and otherwise a paragraph.
    fn list(&mut self, frame: &Frame) -> Option<Claim> {
        let options = &self.pieces.source.options.clone();
        if !frame.follows_another && frame.next == Next::Nothing {
            self.pieces.text.lines.peek(0)?;
            return Some(list::read(&mut self.pieces.text, frame, options, list::Until::End));
        }
        loop {
            if self.skip_to_paragraph(frame)? {
                return Some(empty_list(frame.kind));
            }
            let text = &mut self.pieces.text;
            let first = text.lines.peek(0)?.clone();
            if exact::sudoku_line(&first.text).is_some()
                && !frame.counts
                && !self.opens(frame, &first)
            {
                self.pieces.text.skip(1);
                return Some(unreadable(no_answer(&first)));
            }
            let claim = list::read(&mut self.pieces.text, frame, options, list::Until::Gap);
            if !(is_prose(&claim) && is_remark(&first.text)) {
                return Some(claim);
            }
        }
    }

    /// Skips empty lines and headings, and says whether they leave the place of an empty list. That
    /// is one empty line more than the parting needs, unless this list's rows come after it.
    fn skip_to_paragraph(&mut self, frame: &Frame) -> Option<bool> {
        loop {
            let lines = &mut self.pieces.text.lines;
            let blanks =
                (0..64).take_while(|&at| lines.peek(at).is_some_and(Line::is_blank)).count();
            let (next, parting) = (lines.peek(blanks)?.clone(), usize::from(!self.is_at_top));
            if blanks > parting && !frame.counts && !self.opens(frame, &next) {
                self.pieces.text.skip(parting);
                return Some(true);
            }
            self.pieces.text.skip(blanks + usize::from(is_gap(&next)));
            self.is_at_top |= heading_of(&next.text).is_some();
            if !is_gap(&next) {
                return Some(false);
            }
        }
    }

    /// Whether a line may be the first of a frame's list.
    fn opens(&self, frame: &Frame, line: &Line) -> bool {
        let text = &mut Text::new(Lines::of_lines(vec![line.clone()]));
        let claim = list::read(text, frame, &self.pieces.source.options, list::Until::End);
        !is_gap(line) && (frame.fits(&claim) || is_prose(&claim) && is_remark(&line.text))
    }

    /// Before a list, a paragraph of words in the place of a grid may be that list, and so is no prose.
    fn words_apart(&mut self, frame: &Frame) -> Option<Claim> {
        while frame.next == Next::Other && self.pieces.text.is_at_gap() {
            self.pieces.text.skip(1);
        }
        let first = self.pieces.text.lines.peek(0).filter(|_| frame.next == Next::Other)?.clone();
        let classes = (0..8).map_while(|at| self.pieces.class(at, frame));
        let mut paragraph = classes.take_while(|class| !matches!(class, Class::Gap));
        if is_remark(&first.text) || !paragraph.all(|class| matches!(class, Class::Prose)) {
            return None;
        }
        while !self.pieces.text.is_at_gap() && self.pieces.text.take_with(|_| ()).is_some() {}
        Some(unreadable(no_answer(&first)))
    }

    /// The last answer of a long response. What the prose around it says is not held against it.
    fn last(&mut self, frame: &Frame) -> Option<Claim> {
        let text = &mut self.pieces.text;
        let first = text.lines.peek(0)?.clone();
        let mut last = None;
        if frame.is_list() {
            last = Some(list::read(text, frame, &self.pieces.source.options, list::Until::LastRun));
        }
        let area = frame.size().map_or(0, |(rows, cols)| rows * cols);
        while let Some(mut claim) = join::answer(&mut self.pieces, frame, 1) {
            let (lines, _) = self.pieces.text.taken();
            claim.statements.retain(|said| match said {
                Statement::Count(_) | Statement::Found(_) => frame.counts,
                Statement::Length { .. } | Statement::Status(_) | Statement::Puzzle(_) => false,
                _ => true,
            });
            let is_attempt = match &claim.shown {
                Shown::Unreadable(_) => {
                    lines.is_none_or(|lines| 2 * cells_in(&lines, claim.line) >= area)
                }
                Shown::Sudokus(grids) => {
                    grids.first().map(|it| it.values()) != frame.sudoku().map(|it| it.values())
                        || last.is_none()
                }
                Shown::Maze(grid) => {
                    grid.has_marks() || !claim.statements.is_empty() || last.is_none()
                }
                _ => {
                    claim.denies()
                        || claim.count().is_some()
                        || claim.has_cost()
                        || claim.ways().any(|way| way.len() > 1)
                }
            };
            last = Some(claim).filter(|_| is_attempt).or(last);
        }
        self.pieces.text.passed_over = PassedOver::default();
        Some(last.unwrap_or_else(|| unreadable(no_answer(&first))))
    }
}

/// About how many cells the lines from a number on hold, up to the first that has none.
fn cells_in(lines: &[Line], first: u64) -> usize {
    let cells = |line: &Line| {
        line.text.matches(|it: char| it.is_ascii_digit() || "#*.".contains(it)).count()
    };
    lines.iter().filter(|line| line.number >= first).map(cells).take_while(|&n| n > 3).sum()
}

fn is_prose(claim: &Claim) -> bool {
    matches!(&claim.shown, Shown::Unreadable(error) if *error.cause() == Cause::NoPuzzle)
}

fn empty_list(kind: Option<Kind>) -> Claim {
    let shown = Shown::Rows(Rows::default(), Default::default());
    Claim { kind, extent: Extent::Part, ..Claim::new(0, shown) }
}

fn unreadable(error: Error) -> Claim {
    Claim::new(error.line().unwrap_or(1), Shown::Unreadable(error))
}
