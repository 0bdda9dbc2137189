//! A saved file cut into its answers without knowing their puzzles, as `solve` lays them out.

use std::path::Path;

use crate::answers::{Answers, Opened, Spacing, Wanted};
use crate::batch::driver::files::File;
use crate::batch::ops::diff::align::Key;
use crate::format::Source;
use crate::parse::{Line, Lines};
use crate::puzzle::{Claim, Puzzle, Shown, Status};

pub struct Units {
    lines: Lines<'static>,
    /// Whether each answer is a line, and not a paragraph.
    per_line: bool,
}

/// The lines of one answer. An empty list has none.
pub struct Unit {
    pub line: u64,
    lines: Vec<Line>,
}

impl Units {
    pub fn open(path: &Path, per_line: bool) -> Option<Self> {
        match Opened::new(File::at(path).open(), &Source::default()) {
            Opened::Text(lines) => Some(Self { lines, per_line }),
            Opened::Parsed(_) => None,
        }
    }
}

impl Iterator for Units {
    type Item = (Key, Unit);

    fn next(&mut self) -> Option<(Key, Unit)> {
        let first = if self.per_line { self.lines.peek_content() } else { self.lines.peek(0) };
        let line = first?.number;
        let lines = std::iter::from_fn(|| self.lines.take().ok()?).take_while(|it| !it.is_blank());
        let lines: Vec<_> = lines.take(if self.per_line { 1 } else { usize::MAX }).collect();
        let mut key = Key::default();
        let is_shown =
            |text: &&str| !text.starts_with('#') && Status::of_placeholder(text).is_none();
        lines
            .iter()
            .map(|line| line.text.trim())
            .filter(is_shown)
            .for_each(|text| key.add_text(text));
        Some((key, Unit { line, lines }))
    }
}

impl Unit {
    /// What it says, if it is read as an answer like another.
    pub fn claim(&self, like: &Claim) -> Option<Claim> {
        // A long file of sudokus needs no reader for each line that is unchanged.
        if let (Shown::Sudokus(grids), [only]) = (&like.shown, &self.lines[..])
            && matches!(&grids[..], [grid] if grid.line() == only.text)
        {
            return Some(Claim::new(self.line, like.shown.clone()));
        }
        // Only its size tells a narrow maze from a list of positions.
        let maze = if let Shown::Maze(maze) = &like.shown {
            Some(Puzzle::Maze(maze.clone()))
        } else {
            None
        };
        let wanted = Wanted { may_be_empty: true, puzzle: maze.as_ref(), ..Wanted::like(like) };
        let (kinds, opened) = ([wanted.kind], Opened::Text(Lines::of_lines(self.lines.clone())));
        let source = Source::for_answers(&kinds, &Default::default());
        let mut answers = Answers::new(opened, Spacing::of(&kinds), source);
        answers.next_for(&wanted).filter(|_| answers.surplus().is_none())
    }
}
