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
use crate::parse::tokens::{Row, header_numbers, labels};
use crate::parse::{Line, ReadOptions};
use crate::puzzle::wording::counted;
use crate::puzzle::{Axes, Error, Maze, Origin, Position, Result, Setting, limits};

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
    numbers: [u64; 4],
    /// The orders that each pair may be in, the customary one first.
    axes: &'static [Axes],
    line: Line,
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
    let first = numbers(lines.first()?)?;
    let layouts = [Size::RowsCols, Size::WidthHeight, Size::Side].into_iter().flat_map(|size| {
        [EndsAre::Absent, EndsAre::Above, EndsAre::Below].map(|ends| (size, ends))
    });
    let from = |at| {
        Vec::from_iter(
            layouts.clone().filter_map(|layout| Cursor { lines, at, notes }.cases(layout)),
        )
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
    if readings.iter().any(is_rival) {
        let error =
            lines[0].line.error(0, "the ends could be the first line below this size, or the last");
        return Some(Err(error.with_hint("write them on the line of the size")));
    }
    Some(match count.filter(|&count| count != cases.len() as u64) {
        Some(count) => {
            let (said, found) = (counted(count, "maze"), cases.len());
            Err(lines[0]
                .line
                .error(0, format!("this line announces {said}, but the text has {found}")))
        }
        None => Ok(cases),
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

fn numbers(line: &StoredRow) -> Option<Vec<u64>> {
    header_numbers(&line.line.text).filter(|_| line.height() == 1)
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
    notes: &'a Notes,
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
            && numbers(&self.lines[first.first_line]).is_some_and(|size| size.len() == words.len())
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
        let (ends, line) = match ends_are {
            EndsAre::Absent => return Some(Case { first_line, rows: range, cols, ends: None }),
            EndsAre::Above => (above[in_size..].to_vec(), range.start - 1),
            EndsAre::Below => (self.numbers(4)?, range.end),
        };
        // Three lines above a square are `x y` in one well-known layout, and `row col` in another.
        let axes: &[Axes] = match size {
            Size::WidthHeight => &[Axes::XY],
            _ if rows == cols as u64 && range.start == first_line + 3 => &[Axes::XY, Axes::RowCol],
            _ => &[Axes::RowCol],
        };
        let ends =
            Ends { numbers: ends.try_into().ok()?, axes, line: self.lines[line].line.clone() };
        Some(Case { first_line, rows: range, cols, ends: Some(ends) })
    }

    /// Exactly so many numbers, from whole lines.
    fn numbers(&mut self, wanted: usize) -> Option<Vec<u64>> {
        let mut all = Vec::new();
        while all.len() < wanted {
            all.extend(numbers(self.lines.get(self.at)?)?);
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
        numbers(line).is_some_and(|all| all.len() == 1)
            && !number.chars().any(|digit| notes.legend.adds(digit))
            && (!has_digits || width > 2 && number.len() != width && is_unlike_row)
    };
    if let [first, rest @ ..] = lines
        && let Some(size) = numbers(first).filter(|_| !rest.is_empty())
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
            return Err(wrong_size(&first.line, [size[0], *size.get(1).unwrap_or(&size[0])], rest));
        } else if is_title(first, true) {
            lines = rest;
        }
    }
    Ok(match lines {
        [rest @ .., last] if rest.len() > 1 && is_title(last, false) => rest,
        _ => lines,
    })
}

fn wrong_size(line: &Line, [first, second]: [u64; 2], below: &[StoredRow]) -> Error {
    let lines = counted(height(below), "line");
    let cause = format!("the size {first} by {second} does not agree with the {lines} below it");
    limits::area(first, second).err().unwrap_or_else(|| Error::malformed(cause)).at(line.place(0))
}

impl Ends {
    /// Gives a maze these ends. They must have just one reading in which both lie on floor.
    pub fn place_in(&self, maze: &mut Maze, notes: &Notes) -> Result<()> {
        let origins: &[Origin] = match notes.origin {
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
            .filter_map(|(origin, axes)| {
                Some((origin, axes, self.read(origin, axes).filter(fits)?))
            })
            .collect();
        readings.dedup_by_key(|reading| reading.2);
        if readings.len() > 1 && readings.iter().any(|reading| Some(reading.1) == notes.axes) {
            readings.retain(|reading| Some(reading.1) == notes.axes);
        }
        let error = |cause: &str| self.line.error(0, cause);
        let [start, goal] = match readings[..] {
            [(Origin::One, ..)] if notes.origin.is_none() && !is_marked => {
                return Err(error("these ends lie on floor only if rows and columns count from 1")
                    .advising("if they do, give {} 1", &[Setting::Origin]));
            }
            [(.., ends)] => ends,
            [] if is_marked => {
                return Err(error("these ends are not the ones that the maze marks"));
            }
            // Solving will say which end is on a wall, unless the user gives another.
            [] => self
                .read(origins[0], self.axes[0])
                .ok_or_else(|| error("no cell has these numbers"))?,
            [(first, ..), .., (last, ..)] if first != last => {
                return Err(error("these ends could count from 0 or from 1")
                    .advising("say which with {} 0 or {} 1", &[Setting::Origin; 2]));
            }
            _ => {
                return Err(error(
                    "in a square maze, these ends could be row and column, or x and y",
                )
                .advising("say which with {} row,col or {} x,y", &[Setting::Axes; 2]));
            }
        };
        maze.start = Some(start);
        if maze.goals.is_empty() {
            maze.goals.push(goal);
        }
        Ok(())
    }

    fn read(&self, origin: Origin, axes: Axes) -> Option<[Position; 2]> {
        let [a, b, c, d] = self.numbers.map(|it| it.checked_sub(u64::from(origin == Origin::One)));
        let pairs = [[a?, b?], [c?, d?]];
        Some(pairs.map(|[first, second]| match axes {
            Axes::RowCol => Position::stated(first, second),
            Axes::XY => Position::stated(second, first),
        }))
    }
}
