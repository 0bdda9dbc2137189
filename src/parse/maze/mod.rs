//! The formats of mazes.

mod cells;
mod content;
pub mod costs;
mod divide;
mod exif;
mod grid;
mod header;
pub mod hex;
mod image;
pub mod joined;
pub mod jpeg;
pub mod legend;
pub mod maz;
pub mod movingai;
mod notes;
pub mod num;
mod outline;
mod own_picture;
mod patches;
pub mod pbm;
mod pixels;
pub mod png;
pub mod pyamaze;
mod row;
pub mod scenarios;
mod split;
pub mod text;
mod thin_picture;
pub mod walls;

pub use header::announces_mazes;
pub use notes::is_comment;

use super::{Line, Lines, Parsed, ReadOptions, Stream, just, tokens};
use crate::puzzle::{Error, Kind, Maze, Place, Puzzle, Record, Result, Setting};

/// Whether a line says something about a maze, in a format whose rows hold no words.
fn is_remark(line: &Line) -> bool {
    tokens::unpadded(&line.text).is_empty()
        || line.text.trim_start().starts_with('#')
        || tokens::has_word(&line.text, |letter| letter.is_ascii_hexdigit())
}

/// The first lines that are no remarks, for recognising a format.
fn first_rows(lines: &mut Lines, most: usize) -> Vec<Line> {
    let ahead = (0..most + 8).map_while(|skip| lines.peek(skip).cloned());
    ahead.filter(|line| !is_remark(line)).take(most).collect()
}

/// The error for `invert` in a format whose walls are no symbols that could be swapped with floor.
fn refused_invert<'a>(options: &ReadOptions) -> Option<Stream<'a>> {
    let error = Error::unsupported("wall and floor cannot be swapped in this format")
        .advising("read the file without {}", &[Setting::Invert]);
    (options.invert && options.is_of_puzzles).then(|| only(Err(error)))
}

fn record(maze: Result<Maze>, place: Place) -> Parsed {
    match maze {
        Ok(maze) => Record::new(Puzzle::Maze(maze), place).into(),
        Err(error) => Parsed::fault(error.or_at(|| place), Some(Kind::Maze), false),
    }
}

/// The one maze of a file, with the endpoints and details that its remarks give.
fn remarked<'a>(maze: Result<Maze>, remarks: impl IntoIterator<Item = &'a Line>) -> Result<Record> {
    let (mut maze, (notes, details)) = (maze?, notes::of_remarks(remarks)?);
    maze.start = notes.start.or(maze.start);
    if !notes.goals.is_empty() {
        maze.goals = notes.goals;
    }
    Ok(Record { details, ..Record::new(Puzzle::Maze(maze), Place::new(1, "", 0)) })
}

fn only_record<'a>(record: Result<Record>) -> Stream<'a> {
    just(record.map_or_else(|error| self::record(Err(error), Place::new(1, "", 0)), Parsed::from))
}

/// The one maze of a file.
fn only<'a>(maze: Result<Maze>) -> Stream<'a> {
    just(record(maze, Place::new(1, "", 0)))
}
