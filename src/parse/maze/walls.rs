//! Drawings of thin walls: lines of posts and walls, between lines of cells.
//!
//! ```text
//! o---o---o      +--+--+       - -
//! | S   G |      |     |      |S G|
//! o---o---o      +--+--+       - -
//! ```

use super::divide::empty_line_in_doubt;
use super::legend::{Meaning, WALL};
use super::notes::{Notes, is_comment};
use crate::parse::tokens::{self, header_numbers};
use crate::parse::{Likeness, Line, Lines, Parsed, ReadOptions, Stream, at_once};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Cell, Entry, Error, Lattice, Maze, Position, Record, Result, Setting};

const UPRIGHT: [char; 4] = ['|', '│', '┃', '║'];

fn is_post(symbol: char) -> bool {
    matches!(symbol, '+' | 'o' | 'O' | '·')
        || ('\u{2500}'..='\u{257f}').contains(&symbol) && !"─━═│┃║".contains(symbol)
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
    // A legend that gives the posts or the strokes a meaning is for a maze of blocks.
    let is_of_blocks = options.legend.iter().any(|it| "+-|o─│".chars().any(|c| it.gives(c)));
    match &Vec::from_iter(ahead.skip_while(is_aside))[..] {
        [top, cells, below, ..] if is_top(&top.text) && !is_of_blocks => {
            let has_cells = is_side(&cells.text) || is_corridor(top, cells, below);
            Likeness::sure_or(has_cells && !below.text.contains(UPRIGHT), || {
                cells.error(0, "lines of posts and lines of cells do not come in turn")
            })
        }
        _ => Likeness::No,
    }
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

/// Whether a line is a title, a comment, a size, a ruler or blank.
fn is_aside(line: &Line) -> bool {
    let text = line.text.trim();
    let has_digit = text.contains(|symbol: char| symbol.is_ascii_digit());
    text.len() != 1 && text.chars().all(|symbol| "-=".contains(symbol))
        || is_comment(&line.text)
        || header_numbers(&line.text).is_some()
        || (tokens::has_word(text, |_| false) || has_digit) && !text.contains(UPRIGHT)
}

pub fn read<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    at_once(lines.rest().map(|all| {
        let (mut found, mut rest) = (Vec::new(), &all[..]);
        while let Some(top) = rest.iter().position(|line| !is_aside(line)) {
            let (above, from_top) = rest.split_at(top);
            for line in above.iter().filter(|line| !line.is_blank()) {
                lines.skipped.add(line.number, &line.text);
            }
            // Only a line of cells ends a drawing: where posts are left out, theirs may be blank.
            let ends_at = |&at: &usize| match &from_top[at - 1..] {
                [above, line, below, ..] if is_corridor(above, line, below) => false,
                _ => is_aside(&from_top[at]),
            };
            let height = (1..from_top.len()).step_by(2).find(ends_at);
            let (drawing, after) = from_top.split_at(height.unwrap_or(from_top.len()));
            let below = if after.iter().all(is_aside) { after } else { &[] };
            let notes = Notes::of(options).with_remarks(above.iter().chain(below));
            let record = match may_go_on(drawing, after) {
                true => Err(empty_line_in_doubt().at(after[1].place(0))),
                false => notes.and_then(|notes| record(drawing, notes)),
            };
            found.push(Parsed::of_maze(record, drawing[0].place(0)));
            rest = after;
        }
        found
    }))
}

/// The column of the first post, and the distance from one post to the next.
fn posts(top: &Line, first_cells: &Line) -> Result<(usize, usize)> {
    let columns = |line: &Line, wanted: fn(char) -> bool| -> Vec<usize> {
        line.text.chars().zip(0..).filter(|&(symbol, _)| wanted(symbol)).map(|it| it.1).collect()
    };
    let mut posts = columns(top, |symbol| is_post(symbol) || symbol == '.');
    if posts.is_empty() {
        // Where posts are left out, each stands just before a stretch of wall.
        let dashes = columns(top, |symbol| symbol == '-');
        let stretches = dashes.chunk_by(|dash, next| dash + 1 == *next);
        posts.extend(stretches.map(|stretch| stretch[0].saturating_sub(1)));
        posts.extend(dashes.last().map(|last| last + 1));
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

fn record(drawing: &[Line], notes: Notes) -> Result<Record> {
    let (legend, last) = (&notes.legend, &drawing[drawing.len() - 1]);
    if drawing.len() < 3 || drawing.len().is_multiple_of(2) || last.is_blank() {
        return Err(last.error(0, "a drawing of thin walls ends with a line of posts"));
    }
    let (left, pitch) = posts(&drawing[0], &drawing[1])?;
    let cols = (drawing[0].width() - left - 1) / pitch;
    let mut maze = Lattice::closed(drawing.len() / 2, cols)?.into_maze(None);
    for (row, line) in drawing.iter().enumerate() {
        // Every block but a post is open until a stroke is found in it.
        for col in (1 - row % 2..=2 * cols).step_by(2 - row % 2) {
            maze.set(Position::new(row, col), Cell::Open);
        }
        for (column, (offset, symbol)) in line.text.char_indices().enumerate() {
            if symbol.is_whitespace() {
                continue;
            }
            let text = &line.text[offset..offset + symbol.len_utf8()];
            let fault = |what: &str| line.error(offset, format!("{} {what}", quoted(text)));
            let column = column.checked_sub(left).filter(|&column| column <= cols * pitch);
            let column = column.ok_or_else(|| fault("lies outside the walls"))?;
            let at = Position::new(row, 2 * (column / pitch) + usize::from(column % pitch > 0));
            let meaning = match (row % 2, at.col % 2, symbol) {
                (0, 0, _) if is_post(symbol) || ".-─━═=_|│┃║".contains(symbol) => {
                    continue;
                }
                (0, 1, '-' | '─' | '━' | '═' | '_' | '=') | (1, 0, '|' | '│' | '┃' | '║') => {
                    WALL
                }
                (0, 1, '.') | (1, 0, '.') if !legend.gives(symbol) => {
                    let cause = "`.` stands where a wall might, and could be wall or floor";
                    return Err(Error::ambiguous(cause)
                        .at(line.place(offset))
                        .advising("say which with {} wall=. or {} open=.", &[Setting::Legend; 2]));
                }
                (0, 0, _) | (_, _, '|' | '│' | '-' | '+') if !legend.gives(symbol) => {
                    return Err(fault("is out of line with the posts"));
                }
                _ => legend.of_character(symbol).ok_or_else(|| {
                    fault("is an unknown symbol in a maze")
                        .advising("say what it means with {}", &[Setting::Legend])
                })?,
            };
            match meaning {
                Meaning::Cell(Cell::Open) => {}
                // No wall stands within a cell, so there the dot is floor.
                WALL if symbol == '.' && row % 2 == 1 && at.col % 2 == 1 => {}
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
    add_usual_ends(&mut maze);
    Ok(Record { details: notes.details, ..Entry::from(maze).record })
}

/// Takes the ends that a maze lacks from micromouse, unless one would lie on an end that it has.
fn add_usual_ends(maze: &mut Maze) {
    let Some(usual) = Lattice::of(maze).ok().and_then(|it| it.micromouse_endpoints()) else {
        return;
    };
    let is_other_end = |at: &Position| maze.start == Some(*at) || maze.goals.contains(at);
    if maze.goals.is_empty() && !usual.goals.iter().any(is_other_end) {
        (maze.start, maze.goals) = (maze.start.or(Some(usual.start)), usual.goals);
    } else if !is_other_end(&usual.start) {
        maze.start = maze.start.or(Some(usual.start));
    }
}
