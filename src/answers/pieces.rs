//! The grids, routes and sentences of a file, one at a time. They come from a reader of records if
//! the file has a format of its own, and otherwise from its lines.

use std::collections::VecDeque;

use super::exact;
use super::frame::Frame;
use super::loose::grids;
use super::loose::line::{Class, classify};
use super::text::Text;
use crate::format::Source;
use crate::parse::sudoku::line::plain_nine;
use crate::parse::{Lines, Nines, Parsed, Stream};
use crate::puzzle::{Claim, Form, Kind, Nine, Shown, Sudoku};

pub struct Pieces<'a> {
    pub text: Text<'a>,
    pub source: Source<'a>,
    records: Stream<'a>,
    /// A run of plain grids from the records, and how many of them have been taken.
    run: (Nines, usize),
    /// The pieces whose lines have been taken already.
    ready: VecDeque<Claim>,
    /// Whether a sudoku has been seen on one line, so that a short number is no row of one.
    has_lines: bool,
}

/// How far to look for the next piece.
#[derive(Clone, Copy)]
pub struct Reach {
    /// Whether to look past an empty line.
    pub crosses_gaps: bool,
    /// Whether to look into the answers to the next file.
    pub crosses_headings: bool,
    /// Whether a grid is wanted at all. If not, none is read in vain.
    pub takes_grids: bool,
}

impl Reach {
    pub const ALL: Self = Self { crosses_gaps: true, crosses_headings: true, takes_grids: true };
    pub const FILE: Self = Self { crosses_headings: false, ..Self::ALL };
}

impl<'a> Pieces<'a> {
    pub fn of_lines(lines: Lines<'a>, source: Source<'a>) -> Self {
        Self { text: Text::new(lines), ..Self::of_records(Box::new(std::iter::empty()), source) }
    }

    pub fn of_records(records: Stream<'a>, source: Source<'a>) -> Self {
        let (text, (run, ready)) = (Text::new(Lines::of_lines(Vec::new())), Default::default());
        Self { text, source, records, run, ready, has_lines: false }
    }

    /// What the line after `skip` others is.
    pub fn class(&mut self, skip: usize, frame: &Frame) -> Option<Class> {
        Some(classify(self.text.lines.peek(skip)?, frame, &self.source.options, self.has_lines))
    }

    /// Takes the next piece if it passes a test, and gives it with the number of its lines.
    pub fn take_if(
        &mut self,
        frame: &Frame,
        reach: Reach,
        test: impl FnOnce(&Claim) -> bool,
    ) -> Option<(Claim, usize)> {
        if self.is_ready() {
            let (run, taken) = &mut self.run;
            if let Some(next) = self.ready.front() {
                return test(next).then(|| self.ready.pop_front().map(|it| (it, 1)))?;
            }
            let next = plain_claim(&run.grids[*taken], run.lines[*taken]);
            return test(&next).then_some((next, 1)).inspect(|_| *taken += 1);
        }
        loop {
            let class = self.skip_prose(frame, reach)?;
            if !reach.takes_grids && matches!(class, Class::Row { .. } | Class::Sudoku) {
                return None;
            }
            match self.scan(0, class, frame) {
                piece if piece.claims.is_empty() => self.text.pass_over(piece.end),
                piece => return test(&piece.claims[0]).then(|| self.accept(piece))?,
            }
        }
    }

    /// The same for a grid that stands right after an empty line.
    pub fn take_after_gap_if(
        &mut self,
        frame: &Frame,
        test: impl FnOnce(&Claim) -> bool,
    ) -> Option<(Claim, usize)> {
        self.text.lines.peek(0).filter(|line| line.is_blank())?;
        let class = self.class(1, frame).filter(|class| matches!(class, Class::Row { .. }))?;
        let piece = self.scan(1, class, frame);
        test(piece.claims.first()?).then(|| self.accept(piece))?
    }

    /// Whether the next piece passes a test. It is not taken.
    pub fn is_next(&mut self, frame: &Frame, test: impl FnOnce(&Claim) -> bool) -> bool {
        let mut passes = false;
        self.take_if(frame, Reach::ALL, |next| {
            passes = test(next);
            false
        });
        passes
    }

    pub fn is_at_end(&mut self, frame: &Frame) -> bool {
        !self.is_ready() && self.skip_prose(frame, Reach::ALL).is_none()
    }

    pub fn put_back(&mut self, claim: Claim) {
        self.ready.push_front(claim);
    }

    fn accept(&mut self, piece: grids::Piece) -> Option<(Claim, usize)> {
        self.text.passed_over.append(piece.passed_over);
        self.text.skip(piece.end);
        self.ready.extend(piece.claims);
        self.ready.pop_front().map(|claim| (claim, piece.end))
    }

    /// Passes over what says nothing, and gives the class of the line that does.
    fn skip_prose(&mut self, frame: &Frame, reach: Reach) -> Option<Class> {
        loop {
            match self.class(0, frame)? {
                Class::Gap if !reach.crosses_gaps => return None,
                Class::Gap if !reach.crosses_headings && !self.text.lines.peek(0)?.is_blank() => {
                    return None;
                }
                Class::Gap | Class::Markup => self.text.skip(1),
                Class::Prose | Class::Ruler => self.text.pass_over(1),
                class => return Some(class),
            }
        }
    }

    fn scan(&mut self, skip: usize, class: Class, frame: &Frame) -> grids::Piece {
        self.has_lines |= matches!(class, Class::Sudoku);
        let (lines, has_lines) = (&mut self.text.lines, self.has_lines);
        exactly(lines, skip, frame, &self.source)
            .unwrap_or_else(|| grids::scan(lines, skip, class, frame, &self.source, has_lines))
    }

    /// Whether a piece is at hand whose lines need not be read.
    fn is_ready(&mut self) -> bool {
        while self.ready.is_empty() && self.run.1 == self.run.0.grids.len() {
            match self.records.next() {
                Some(Parsed::Nines(nines)) => self.run = (nines, 0),
                Some(parsed) => self.ready.extend(grids::claim_of(parsed)),
                None => return false,
            }
        }
        true
    }

    /// Offers the plain 9×9 lines that come next, each with its number, until one is refused. The last
    /// line of a run is not offered, since a sentence below it may belong to it.
    pub fn take_plain(&mut self, accept: &mut dyn FnMut(&Nine, u64) -> bool) {
        if !self.ready.is_empty() {
            return;
        }
        let (run, taken) = &mut self.run;
        let offered = run.grids.iter().zip(&run.lines).skip(*taken);
        *taken += offered.take_while(|&(grid, &line)| accept(grid, line)).count();
        self.text.lines.take_raw(|bytes, line| {
            let (cells, rest) = bytes.split_first_chunk()?;
            let next = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
            let is_cell = |all, &byte: &u8| all & ((byte == b'.') | byte.is_ascii_digit());
            let is_before_grid = matches!(next.get(81), Some(b'\n' | b'\r'))
                && next[..16].iter().fold(true, is_cell);
            let grid = plain_nine(cells).filter(|_| is_before_grid)?;
            accept(&grid, line).then_some((bytes.len() - next.len(), 1))
        });
    }
}

pub fn plain_claim(grid: &Nine, line: u64) -> Claim {
    Claim::new(line, Shown::Sudokus(vec![Sudoku::from_nine(grid)])).of_kind(Kind::Sudoku)
}

/// The grid that begins after `skip` lines, if it is written as `solve` writes this frame's.
fn exactly(lines: &mut Lines, skip: usize, frame: &Frame, source: &Source) -> Option<grids::Piece> {
    let (line, size) = (lines.peek(skip)?.number, frame.size()?);
    let (shown, length) = match frame.form()? {
        Form::Route => {
            // Under a legend, the same digits may be meant otherwise.
            let has_legend = source.options.legend.is_some() || source.options.invert;
            let (grid, length) = exact::maze(lines, skip, size.0)?;
            let is_ours = grid.has_walls_of(frame.maze()?)
                || !has_legend && (grid.rows(), grid.cols()) == size;
            (Shown::Maze(Some(grid).filter(|_| is_ours)?), length)
        }
        _ => {
            let (grid, length) = exact::sudoku(lines, skip)?;
            (Shown::Sudokus(vec![Some(grid).filter(|grid| grid.side() == size.0)?]), length)
        }
    };
    Some(grids::Piece::of(vec![Claim::new(line, shown).of_kind(frame.kind)], skip + length))
}
