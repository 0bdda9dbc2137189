//! The library's pictures, at a size that a page can bear.

use puzzlekit::{Entry, Format, Puzzle, SolveOptions};
use serde::Serialize;
use serde_bytes::ByteBuf;

/// The cells of a maze that is drawn as shapes, and of one that is drawn as pixels.
pub const MOST_AS_SHAPES: usize = 1 << 18;
const MOST_AS_PIXELS: usize = 1 << 24;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Picture {
    Svg(String),
    Png(ByteBuf),
}

impl Picture {
    /// Returns `None` for a kind without a picture, and for a puzzle too large for one.
    pub fn of(entry: &Entry) -> Option<Self> {
        match maze_cells(entry) {
            ..=MOST_AS_SHAPES => svg(entry).map(Self::Svg),
            cells if cells <= MOST_AS_PIXELS => {
                Some(Self::Png(written(entry, Format::Png)?.into()))
            }
            _ => None,
        }
    }
}

/// The number of cells, if the entry is a maze. No other kind can be too large to draw as shapes.
pub fn maze_cells(entry: &Entry) -> usize {
    if let Puzzle::Maze(maze) = entry.puzzle() { maze.rows() * maze.cols() } else { 0 }
}

pub fn svg(entry: &Entry) -> Option<String> {
    let fits = maze_cells(entry) <= MOST_AS_SHAPES;
    String::from_utf8(fits.then(|| written(entry, Format::Svg))??).ok()
}

fn written(entry: &Entry, format: Format) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    puzzlekit::write([entry], format, &mut bytes).ok().map(|_| bytes)
}

/// Gives an entry its route or its first solution, if its kind has a picture. It does not wait for a count.
pub fn solved_once(entry: &Entry, options: &SolveOptions) -> Option<Entry> {
    let mut first = SolveOptions::default();
    first.limit = Some(1);
    let (mut entry, options) = match entry.puzzle() {
        Puzzle::Maze(_) => (entry.clone(), options),
        bare @ (Puzzle::Sudoku(_) | Puzzle::Queens(_)) => (bare.clone().into(), &first),
        _ => return None,
    };
    entry.solve(options).ok()?;
    Some(entry)
}
