//! The lines of numbers around mazes, as online judges write them. One grammar reads them all:
//!
//! ```text
//! text = [count] case+ [zeros]
//! case = size [ends] rows [ends]
//! size = side | rows cols | width height
//! ```
//!
//! The numbers of a size and its ends may share a line, or take several. All cases of a text have
//! the same layout, and a layout is taken only if it accounts for every line.

use std::ops::Range;

use super::legend::Dialect;
use super::notes::Notes;
use super::row::{StoredRow, height};
use super::split::Split;
use crate::parse::tokens::{Row, labels};
use crate::parse::{Line, ReadOptions};
use crate::puzzle::wording::counted;
use crate::puzzle::{Axes, Error, Maze, Origin, Place, Position, Result, Setting, limits};

/// One maze among the lines.
pub struct Case {
    /// Where its size is written.
    pub first_line: usize,
    pub rows: Range<usize>,
    pub cols: usize,
    pub ends: Option<Ends>,
}

/// The four numbers that give a start and a goal.
pub struct Ends {
    numbers: Vec<u64>,
    /// The orders that each pair may be in, the customary one first.
    axes: &'static [Axes],
    place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    RowsCols,
    WidthHeight,
    Side,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum EndsAre {
    Absent,
    Above,
    Below,
}

/// The mazes that the lines of numbers announce, if there is a layout that fits.
pub fn cases(lines: &[StoredRow], notes: &Notes) -> Option<Result<Vec<Case>>> {
    let first = lines.first()?.numbers()?;
    let layouts = [Size::RowsCols, Size::WidthHeight, Size::Side].into_iter().flat_map(|size| {
        [EndsAre::Absent, EndsAre::Above, EndsAre::Below].map(|ends| (size, ends))
    });
    let from = |at| -> Vec<_> {
        layouts.clone().filter_map(|layout| Cursor { lines, at, notes }.cases(layout)).collect()
    };
    let (mut readings, count) = match (from(0), &first[..]) {
        (readings, &[count]) if readings.is_empty() => (from(1), Some(count)),
        (readings, _) => (readings, None),
    };
    if readings.is_empty() || is_rather_a_row(lines, notes) {
        return None;
    }
    // In a maze of digits that is four wide, a line of ends is as wide as a row.
    let odd_rows = |cases: &[Case]| {
        let is_odd = |symbol: char| matches!(symbol, '2'..='9') && !notes.legend.adds(symbol);
        let edges = cases.iter().flat_map(|case| [case.rows.start, case.rows.end - 1]);
        edges.filter(|&at| lines[at].line.text.contains(is_odd)).count()
    };
    readings.sort_by_key(|cases| odd_rows(cases));
    let cases = readings.remove(0);
    let is_rival =
        |other: &Vec<Case>| odd_rows(other) == odd_rows(&cases) && other[0].rows != cases[0].rows;
    let (top, found) = (&lines[0].line, cases.len());
    Some(if readings.iter().any(is_rival) {
        let error =
            Error::ambiguous("the ends could be the first line below this size, or the last");
        Err(error.at(top.place(0)).with_hint("write them on the line of the size"))
    } else if let Some(count) = count.filter(|&count| count != found as u64) {
        let said = counted(count, "maze");
        Err(top.error(0, format!("this line announces {said}, but the text has {found}")))
    } else {
        Ok(cases)
    })
}

/// Whether the numbers in a text announce what no sudoku has: ends, or a grid that is not square.
pub fn announces_mazes(text: &[Line], options: &ReadOptions) -> bool {
    let lines = text.iter().filter(|line| !line.is_blank()).cloned().map(StoredRow::new);
    let is_maze =
        |case: &Case| case.ends.is_some() || case.rows.len() != case.cols && case.cols != 81;
    let cases = cases(&Vec::from_iter(lines), &Notes::of(options));
    cases.is_some_and(|cases| cases.is_ok_and(|cases| cases.iter().any(is_maze)))
}

/// A narrow maze of digits may begin with a row that is, by chance, the size of the other rows. It
/// is a size only if its `2` or `3` could not be part of a route.
fn is_rather_a_row(lines: &[StoredRow], notes: &Notes) -> bool {
    let digits = |line: &StoredRow| line.line.text.matches(['0', '1', '2', '3']).count();
    let has_marks = |line: &StoredRow| {
        line.line.text.contains(['2', '3']) || line.followers().any(|it| it.0.contains(['2', '3']))
    };
    let is_alike = |line: &StoredRow| {
        line.line.width() == lines[0].line.width()
            && digits(line) == digits(&lines[0])
            && !line.line.text.contains(|symbol| matches!(symbol, '4'..='9'))
    };
    lines.iter().all(is_alike)
        && (!has_marks(&lines[0]) || lines[1..].iter().any(has_marks) || notes.start.is_some())
}

struct Cursor<'a> {
    lines: &'a [StoredRow],
    at: usize,
    notes: &'a Notes<'a>,
}

impl Cursor<'_> {
    fn cases(mut self, layout: (Size, EndsAre)) -> Option<Vec<Case>> {
        let mut cases = vec![self.case(layout)?];
        while self.at < self.lines.len() && !self.is_at_zeros(&cases[0]) {
            cases.push(self.case(layout)?);
        }
        Some(cases)
    }

    /// Whether the last line is next, and is a size of zeros, with which judges end their input.
    fn is_at_zeros(&self, first: &Case) -> bool {
        let [last] = &self.lines[self.at..] else { return false };
        let words = Vec::from_iter(Row::of(&last.line.text).filled());
        words.iter().all(|word| word.text == "0")
            && self.lines[first.first_line].numbers().is_some_and(|size| size.len() == words.len())
            && (words.len() != first.cols || first.first_line > 0 || self.at > first.rows.end + 1)
    }

    fn case(&mut self, (size, ends_are): (Size, EndsAre)) -> Option<Case> {
        let (first_line, in_size) = (self.at, if size == Size::Side { 1 } else { 2 });
        let above = self.numbers(in_size + if ends_are == EndsAre::Above { 4 } else { 0 })?;
        let (rows, cols) = match size {
            Size::RowsCols => (above[0], above[1]),
            Size::WidthHeight => (above[1], above[0]),
            Size::Side => (above[0], above[0]),
        };
        let (range, cols) = (self.rows(rows)?, usize::try_from(cols).ok()?);
        let body = &self.lines[range.clone()];
        if !Split::of(body, self.notes).widths(body).contains(&cols) {
            return None;
        }
        let ends = match ends_are {
            EndsAre::Absent => None,
            EndsAre::Above => Some((above[in_size..].to_vec(), range.start - 1)),
            EndsAre::Below => Some((self.numbers(4)?, range.end)),
        };
        // Three lines above a square are `x y` in one well-known layout, and `row col` in another.
        let axes: &[Axes] = match size {
            Size::WidthHeight => &[Axes::XY],
            _ if rows == cols as u64 && range.start == first_line + 3 => &[Axes::XY, Axes::RowCol],
            _ => &[Axes::RowCol],
        };
        let ends =
            ends.map(|(numbers, at)| Ends { numbers, axes, place: self.lines[at].line.place(0) });
        Some(Case { first_line, rows: range, cols, ends })
    }

    /// Exactly so many numbers, from whole lines.
    fn numbers(&mut self, wanted: usize) -> Option<Vec<u64>> {
        let mut all = Vec::new();
        while all.len() < wanted {
            all.extend(self.lines.get(self.at)?.numbers()?);
            self.at += 1;
        }
        (all.len() == wanted).then_some(all)
    }

    fn rows(&mut self, wanted: u64) -> Option<Range<usize>> {
        let (first, mut taken) = (self.at, 0);
        while taken < wanted {
            taken += self.lines.get(self.at)?.height() as u64;
            self.at += 1;
        }
        (taken == wanted && wanted > 0).then_some(first..self.at)
    }
}

/// The rows of a maze that no layout fits. A lone number above or below them is its title, unless
/// it may be a row or a size; a size that does not fit is an error.
pub fn bare_rows<'a>(mut lines: &'a [StoredRow], notes: &Notes) -> Result<&'a [StoredRow]> {
    let middle = &lines[lines.len() / 2..][..1];
    let split = Split::of(middle, notes);
    let (width, has_digits) = (*split.widths(middle).start(), split.dialect == Dialect::Digits);
    let is_title = |line: &StoredRow, is_above: bool| {
        let number = line.line.text.trim();
        let unusual = number.matches(|digit| !matches!(digit, '0' | '1')).count();
        let is_unlike_row = 2 * unusual >= number.len() || is_above && number.len() <= 2;
        line.numbers().is_some_and(|all| all.len() == 1)
            && !number.chars().any(|digit| notes.legend.adds(digit))
            && (!has_digits || width > 2 && number.len() != width && is_unlike_row)
    };
    if let [first, rest @ ..] = lines
        && let Some(size) = first.numbers().filter(|_| !rest.is_empty())
    {
        let is_size = match size[..] {
            [side] => side == width as u64 && is_title(first, true),
            [a, b] if has_digits => {
                a.max(b) > 3 && notes.legend.given(&a.max(b).to_string()).is_none()
            }
            _ if has_digits => size.len() != width && size[0].max(size[1]) > 3,
            _ => true,
        };
        let has_marks = |row: &StoredRow| row.written().text.contains(['2', '3']);
        let labels_columns = labels::of_columns(&first.line.text) == Some(width)
            && !(notes.start.is_some() || notes.legend.adds('2') || rest.iter().any(has_marks));
        if labels_columns {
            lines = rest;
        } else if is_size && size.len() > 2 {
            let cause = "these numbers are no size, or size and ends, of the maze below them";
            return Err(first.line.error(0, cause));
        } else if is_size {
            let (a, b, below) = (size[0], size[size.len() - 1], counted(height(rest), "line"));
            limits::area(a, b).map_err(|error| error.at(first.line.place(0)))?;
            let cause = format!("the size {a} by {b} does not agree with the {below} below it");
            return Err(first.line.error(0, cause));
        } else if is_title(first, true) {
            lines = rest;
        }
    }
    Ok(match lines {
        [rest @ .., last] if rest.len() > 1 && is_title(last, false) => rest,
        _ => lines,
    })
}

impl Ends {
    /// Gives a maze these ends. They must have just one reading in which both lie on floor.
    pub fn place_in(&self, maze: &mut Maze, options: &ReadOptions) -> Result<()> {
        let origins: &[Origin] = match options.origin {
            Some(Origin::One) if !self.numbers.contains(&0) => &[Origin::One],
            Some(_) => &[Origin::Zero],
            None => &[Origin::Zero, Origin::One],
        };
        let is_marked = maze.start.is_some() || !maze.goals.is_empty();
        let fits = |&[start, goal]: &[Position; 2]| {
            !(maze.is_wall(start) || maze.is_wall(goal))
                && maze.start.is_none_or(|marked| marked == start)
                && (maze.goals.is_empty() || maze.goals.contains(&goal))
        };
        let mut readings: Vec<_> = (origins.iter())
            .flat_map(|&origin| self.axes.iter().map(move |&axes| (origin, axes)))
            .filter_map(|(origin, axes)| Some((origin, axes, self.read(origin, axes)?)))
            .filter(|(.., ends)| fits(ends))
            .collect();
        readings.dedup_by_key(|reading| reading.2);
        if readings.iter().any(|reading| Some(reading.1) == options.axes) {
            readings.retain(|reading| Some(reading.1) == options.axes);
        }
        let wrong = |cause| Error::malformed(cause).at(self.place.clone());
        let doubt = |cause| Error::ambiguous(cause).at(self.place.clone());
        let [start, goal] = match readings[..] {
            [(Origin::One, ..)] if options.origin.is_none() && !is_marked => {
                return Err(doubt("these ends lie on floor only if rows and columns count from 1")
                    .advising("if they do, give {} 1", &[Setting::Origin]));
            }
            [(.., ends)] => ends,
            [] if is_marked => {
                return Err(wrong("these ends are not the ones that the maze marks"));
            }
            // Solving will say which end is on a wall, unless the user gives another.
            [] => self.read(origins[0], self.axes[0]).ok_or(wrong("no cell has these numbers"))?,
            [(first, ..), .., (last, ..)] if first != last => {
                return Err(doubt("these ends could count from 0 or from 1")
                    .advising("say which with {} 0 or {} 1", &[Setting::Origin; 2]));
            }
            _ => {
                let cause = "in a square maze, these ends could be row and column, or x and y";
                let hint = "say which with {} row,col or {} x,y";
                return Err(doubt(cause).advising(hint, &[Setting::Axes; 2]));
            }
        };
        maze.start = Some(start);
        if maze.goals.is_empty() {
            maze.goals.push(goal);
        }
        Ok(())
    }

    fn read(&self, origin: Origin, axes: Axes) -> Option<[Position; 2]> {
        let number = |at: usize| self.numbers[at].checked_sub(u64::from(origin == Origin::One));
        let (row, col) = if axes == Axes::RowCol { (0, 1) } else { (1, 0) };
        let end = |first: usize| Some(Position::stated(number(first + row)?, number(first + col)?));
        Some([end(0)?, end(2)?])
    }
}
