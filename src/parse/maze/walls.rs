//! Drawings of thin walls: lines of posts and walls, between lines of cells.
//!
//! ```text
//! o---o---o      +--+--+       - -
//! | S   G |      |     |      |S G|
//! o---o---o      +--+--+       - -
//! ```

use super::divide::empty_line_in_doubt;
use super::legend::{Dialect, Legend, Meaning};
use super::notes::{self, Notes};
use super::record;
use crate::parse::tokens::{self, header_numbers};
use crate::parse::{Likeness, Line, Lines, Parsed, ReadOptions, Stream, at_once};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Cell, Lattice, Maze, Position, Result, Setting};

const UPRIGHT: [char; 4] = ['|', '│', '┃', '║'];

fn is_post(symbol: char) -> bool {
    matches!(symbol, '+' | 'o' | 'O' | '·') || (is_drawn(symbol) && !"─━═│┃║".contains(symbol))
}

fn is_drawn(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol)
}

fn is_top(text: &str) -> bool {
    (text.contains(['-', '─', '━', '═']) || text.contains(['=', '_']) && text.contains(is_post))
        && text.chars().all(|symbol| is_post(symbol) || "-─━═=_ .SG*x".contains(symbol))
}

fn is_side(text: &str) -> bool {
    text.contains(UPRIGHT)
        && !text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '#')
}

/// Whether a line of posts, a line of cells and another line of posts begin the text.
pub fn recognise(lines: &mut Lines, options: &ReadOptions) -> Likeness {
    let ahead = (0..12).map_while(|skip| lines.peek(skip).cloned());
    match &Vec::from_iter(ahead.skip_while(|line| is_aside(line) || is_ruler(line)))[..] {
        [top, cells, below, ..]
            if is_top(&top.text) && options.legend.as_ref().is_none_or(leaves_strokes) =>
        {
            let has_cells = is_side(&cells.text) || is_corridor(top, cells, below);
            Likeness::sure_or(has_cells && !below.text.contains(UPRIGHT), || {
                cells.error(0, "lines of posts and lines of cells do not come in turn")
            })
        }
        _ => Likeness::No,
    }
}

/// A legend that gives the posts or the strokes a meaning is for a maze of blocks.
fn leaves_strokes(legend: &Legend) -> bool {
    ["+", "-", "|", "o", "─", "│"].iter().all(|stroke| legend.given(stroke).is_none())
}

/// Whether a blank line lies between two lines of posts that could be of one drawing.
fn is_between_posts(above: &Line, line: &Line, below: &Line) -> bool {
    let has_posts = |line: &Line| line.text.trim_start().starts_with(is_post) && !is_aside(line);
    line.is_blank() && has_posts(above) && has_posts(below) && above.width() == below.width()
}

/// Whether a line of spaces is a row of cells that is open from side to side.
fn is_corridor(above: &Line, line: &Line, below: &Line) -> bool {
    is_between_posts(above, line, below) && line.text.len() >= above.width()
}

/// Whether the blank line after a drawing may be a corridor whose spaces an editor has trimmed: the
/// lines on both sides open onto it, and the drawing opens nowhere else.
fn may_go_on(drawing: &[Line], after: &[Line]) -> bool {
    let ([top, .., bottom], [line, below, ..]) = (drawing, after) else { return false };
    let has_gap = |line: &Line| line.text.trim().contains(' ');
    let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
    let is_closed = |cells: &Line| indent(cells) == indent(top) && cells.width() == top.width();
    is_between_posts(bottom, line, below)
        && has_gap(bottom)
        && has_gap(below)
        && !has_gap(top)
        && drawing.iter().all(is_closed)
}

fn is_ruler(line: &Line) -> bool {
    line.text.trim().len() > 1 && line.text.trim().chars().all(|symbol| "-=".contains(symbol))
}

/// A title, a comment, a size or a blank line.
fn is_aside(line: &Line) -> bool {
    let has_digit = line.text.contains(|symbol: char| symbol.is_ascii_digit());
    line.is_blank()
        || super::is_comment(&line.text)
        || header_numbers(&line.text).is_some()
        || ((tokens::has_word(&line.text, |_| false) || has_digit) && !line.text.contains(UPRIGHT))
}

pub fn read<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    if let Some(refusal) = super::refused_invert(options) {
        return refusal;
    }
    let legend = Legend::of(options);
    at_once(lines.rest().map(|all| {
        let mut found = Vec::new();
        let mut rest = &all[..];
        while let Some(top) = rest.iter().position(|line| !is_aside(line) && !is_ruler(line)) {
            let above = &rest[..top];
            above
                .iter()
                .filter(|line| !line.is_blank())
                .for_each(|line| lines.skipped.add(line.number, &line.text));
            rest = &rest[top..];
            // Only a line of cells ends a drawing: where posts are left out, theirs may be blank.
            let ends_at = |&at: &usize| match &rest[at - 1..] {
                [above, line, below, ..] if is_corridor(above, line, below) => false,
                _ => is_aside(&rest[at]) || is_ruler(&rest[at]),
            };
            let height = (1..rest.len()).step_by(2).find(ends_at);
            let (drawing, after) = rest.split_at(height.unwrap_or(rest.len()));
            let is_last = after.iter().all(|line| is_aside(line) || is_ruler(line));
            let below = after.iter().filter(|_| is_last);
            let (said, details) = notes::of_remarks(above.iter().chain(below)).map_or_else(
                |error| (Err(error), Default::default()),
                |(said, details)| (Ok(said), details),
            );
            let maze = match may_go_on(drawing, after) {
                true => Err(empty_line_in_doubt().at(after[1].place(0))),
                false => said.and_then(|said| maze(drawing, said, &legend)),
            };
            found.push(record(maze, drawing[0].place(0)));
            if let Some(Parsed::Record(record)) = found.last_mut() {
                record.details = details;
            }
            rest = after;
        }
        found
    }))
}

/// The column of the first post, and the distance from one post to the next.
fn posts(top: &Line, first_cells: &Line) -> Result<(usize, usize)> {
    let columns = |line: &Line, wanted: fn(char) -> bool| -> Vec<usize> {
        line.text
            .chars()
            .enumerate()
            .filter(|&(_, symbol)| wanted(symbol))
            .map(|(at, _)| at)
            .collect()
    };
    let mut posts = columns(top, |symbol| is_post(symbol) || symbol == '.');
    if posts.is_empty() {
        // Where posts are left out, each stands just before a stretch of wall.
        let dashes = columns(top, |symbol| symbol == '-');
        let starts = (0..dashes.len()).filter(|&at| at == 0 || dashes[at - 1] + 1 < dashes[at]);
        posts = starts
            .map(|at| dashes[at].saturating_sub(1))
            .chain(dashes.last().map(|last| last + 1))
            .collect();
    }
    let left = columns(first_cells, |symbol| UPRIGHT.contains(&symbol)).first().copied();
    match posts[..] {
        [first, second, ..] if second - first >= 2 && left.is_none_or(|left| left >= first) => {
            let pitch = second - first;
            match posts.windows(2).find(|pair| pair[1] - pair[0] != pitch) {
                Some(pair) => Err(top.error(pair[1], "the posts are not evenly spaced")),
                None => Ok((first, pitch)),
            }
        }
        _ => Err(top.error(0, "a drawing of thin walls begins with a line of posts, as in o---o")),
    }
}

fn maze(drawing: &[Line], notes: Notes, legend: &Legend) -> Result<Maze> {
    let legend = &legend.over(&notes.legend);
    let last = &drawing[drawing.len() - 1];
    if drawing.len() < 3 || drawing.len().is_multiple_of(2) || last.is_blank() {
        return Err(last.error(0, "a drawing of thin walls ends with a line of posts"));
    }
    let (left, pitch) = posts(&drawing[0], &drawing[1])?;
    let cols = (drawing[0].width() - left - 1) / pitch;
    let mut maze = Lattice::closed(drawing.len() / 2, cols)?.into_maze(None);
    for (row, line) in drawing.iter().enumerate() {
        // Every block but a post is open until a stroke is found in it.
        (1 - row % 2..=2 * cols)
            .step_by(2 - row % 2)
            .for_each(|col| maze.set(Position::new(row, col), Cell::Open));
        for (column, (offset, symbol)) in line.text.char_indices().enumerate() {
            if symbol.is_whitespace() {
                continue;
            }
            let fault =
                |what: &str| line.error(offset, format!("{} {what}", quoted(&symbol.to_string())));
            let column = column.checked_sub(left).filter(|&column| column <= cols * pitch);
            let column = column.ok_or_else(|| fault("lies outside the walls"))?;
            let at = Position::new(row, 2 * (column / pitch) + usize::from(column % pitch > 0));
            let text = &line.text[offset..offset + symbol.len_utf8()];
            let meaning = match (row % 2, at.col % 2, symbol) {
                (0, 0, _) if is_post(symbol) || ".-─━═=_|│┃║".contains(symbol) => {
                    continue;
                }
                (0, 1, '-' | '─' | '━' | '═' | '_' | '=') | (1, 0, '|' | '│' | '┃' | '║') => {
                    Meaning::Cell(Cell::Wall)
                }
                (0, 1, '.') | (1, 0, '.') if legend.given(text).is_none() => {
                    return Err(fault("stands where a wall might, and could be wall or floor")
                        .advising("say which with {} wall=. or {} open=.", &[Setting::Legend; 2]));
                }
                (0, 0, _) | (_, _, '|' | '│' | '-' | '+') if legend.given(text).is_none() => {
                    return Err(fault("is out of line with the posts"));
                }
                _ => legend.meaning(text, Dialect::Characters).ok_or_else(|| {
                    fault("is an unknown symbol in a maze")
                        .advising("say what it means with {}", &[Setting::Legend])
                })?,
            };
            match meaning {
                Meaning::Cell(Cell::Open) => {}
                // No wall stands within a cell, so there the dot is floor.
                Meaning::Cell(Cell::Wall) if symbol == '.' && row % 2 == 1 && at.col % 2 == 1 => {}
                Meaning::Cell(cell) => maze.set(at, cell),
                Meaning::Goal => maze.goals.push(at),
                Meaning::Start if maze.start.is_some_and(|start| start != at) => {
                    return Err(fault("is a second start"));
                }
                Meaning::Start => maze.start = Some(at),
            }
        }
    }
    maze.start = maze.start.or(notes.start);
    if maze.goals.is_empty() {
        maze.goals = notes.goals;
    }
    if maze.start.is_none() || maze.goals.is_empty() {
        let usual = Lattice::of(&maze).ok().and_then(|lattice| lattice.micromouse_endpoints());
        let is_other_end = |at: &Position| maze.start == Some(*at) || maze.goals.contains(at);
        match usual {
            Some(usual) if maze.goals.is_empty() && !usual.goals.iter().any(is_other_end) => {
                (maze.start, maze.goals) = (maze.start.or(Some(usual.start)), usual.goals);
            }
            Some(usual) if maze.start.is_none() && !is_other_end(&usual.start) => {
                maze.start = Some(usual.start)
            }
            _ => {}
        }
    }
    Ok(maze)
}
