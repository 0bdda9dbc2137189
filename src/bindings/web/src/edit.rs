//! One click on a puzzle, as the text of the puzzle that it makes.

use std::io;

use puzzlekit::{
    Cell, Detail, Endpoints, Entry, Error, Format, Loss, Maze, Position, Puzzle, Setting,
    SolveOptions, Unwatched, Verdict,
};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::job::Job;

/// The options that an edited puzzle still needs. The others have become part of its text.
const STILL_NEEDED: [Setting; 6] = {
    use Setting::{Count, CountMax, Limit, Moves, Order, Shortest};
    [Order, Moves, Shortest, Limit, Count, CountMax]
};

#[derive(Deserialize)]
pub struct Request {
    job: Job,
    at: Position,
    change: Change,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum Change {
    /// Wall becomes floor, and floor wall.
    Wall,
    Start,
    Goal,
    /// 0 is a blank.
    Clue(u8),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Edited {
    text: String,
    kept_options: Vec<String>,
    /// What the old text held and the new one does not, in words.
    lost: Vec<String>,
}

pub fn edit(&Request { ref job, at, change }: &Request) -> Result<Edited> {
    let mut kept_options = job.set_aside();
    let batch = job.batch_without(&kept_options)?;
    let (file, entry) = job.choose(&batch)?;
    let (puzzle, plain) = match (entry.puzzle(), change) {
        (Puzzle::Sudoku(sudoku), Change::Clue(value)) => {
            (Puzzle::Sudoku(sudoku.with_clue(at, value)?), &[Format::Boxed][..])
        }
        (Puzzle::Maze(maze), Change::Wall | Change::Start | Change::Goal) => {
            let maze = changed(maze, at, change, batch.solving)?;
            (Puzzle::Maze(maze), &[Format::Ascii, Format::Costs][..])
        }
        _ => return Err(Error::new("this puzzle cannot be changed in that way")),
    };
    let edited = entry.with_puzzle(puzzle);
    let own = [Format::Line, Format::Walls].into_iter().find(|it| file.format == Some(it.name()));
    let whole = own.iter().chain(plain).find_map(|&format| whole_text(&edited, format));
    let text = whole.map_or_else(|| text(&edited, Format::Toml).map(|(text, _)| text), Ok)?;
    kept_options.extend(STILL_NEEDED.map(|setting| setting.key().to_owned()));
    let others = (file.puzzles > 1).then(|| "the other puzzles".to_owned());
    let lost = others.into_iter().chain(left_behind(&entry)?).collect();
    Ok(Edited { text, kept_options, lost })
}

/// What an entry's file says that an edit does not keep. A picture holds none of it, so the losses
/// of a picture name it all, among things that an edit does keep.
fn left_behind(entry: &Entry) -> Result<Vec<String>> {
    let losses = puzzlekit::write_with_losses([entry], Format::Svg, &mut io::sink())?;
    let is_left = |loss: &&Loss| match loss {
        Loss::Detail(detail) => *detail == Detail::Rating,
        other => !matches!(other, Loss::Options | Loss::Endpoints),
    };
    let has_marks =
        matches!(entry.puzzle(), Puzzle::Sudoku(it) if !it.rules().candidates.is_empty());
    let marks = has_marks.then(|| "the pencil marks".to_owned());
    Ok(losses.iter().filter(is_left).map(Loss::to_string).chain(marks).collect())
}

/// The ends are pinned, since those that a maze's shape implies would move with its walls.
fn changed(maze: &Maze, at: Position, change: Change, mut options: SolveOptions) -> Result<Maze> {
    let is_wall = change == Change::Wall && maze.cell(at) != Cell::Wall;
    let edited = maze.with_wall(at, is_wall);
    match change {
        Change::Start => options.start = Some(at),
        Change::Goal => options.goals = vec![at],
        Change::Wall | Change::Clue(_) => {}
    }
    let ends_of = |maze: &Maze| {
        Puzzle::Maze(maze.clone()).solve(&options, &Unwatched).ok()?.maze()?.endpoints().ok()
    };
    let ends = match change {
        Change::Wall => ends_of(maze),
        _ => ends_of(&edited).or(Some(Endpoints { start: at, goals: vec![at] })),
    };
    match ends {
        Some(ends) if is_wall && (ends.start == at || ends.goals.contains(&at)) => {
            Err(Error::new("a start or a goal cannot become a wall").with_hint("move it first"))
        }
        Some(ends) => Ok(edited.with_endpoints(ends)),
        None => Ok(edited),
    }
}

/// Writes an entry, and says whether the format holds all of it.
fn text(entry: &Entry, format: Format) -> Result<(String, bool)> {
    let mut bytes = Vec::new();
    let lost = puzzlekit::write_with_losses([entry], format, &mut bytes)?;
    Ok((String::from_utf8_lossy(&bytes).into(), lost.is_empty()))
}

/// The text in a format, if it reads back as the same puzzle with no option given.
fn whole_text(entry: &Entry, format: Format) -> Option<String> {
    let (text, is_whole) = text(entry, format).ok()?;
    let read_back = puzzlekit::read(text.as_bytes()).next()?.ok()?;
    (is_whole && puzzlekit::diff(entry, &read_back).verdict == Verdict::Pass).then_some(text)
}
