//! What the options, and the titles and comments around a maze, say about it.

use super::legend::Legend;
use crate::parse::tokens::{self, unpadded};
use crate::parse::{Line, Lines, ReadOptions};
use crate::puzzle::wording::FROM_ONE;
use crate::puzzle::{Detail, Details, Entry, Error, Maze, Position, Record, Result, Shape};

#[derive(Clone)]
pub struct Notes<'a> {
    pub options: &'a ReadOptions,
    /// The legend and the shape are those of the options, with what comments add.
    pub legend: Legend,
    pub shape: Option<Shape>,
    pub start: Option<Position>,
    pub goals: Vec<Position>,
    pub details: Details,
}

impl<'a> Notes<'a> {
    pub fn of(options: &'a ReadOptions) -> Self {
        let (legend, shape) = (options.whole_legend(), options.shape);
        Self { options, legend, shape, start: None, goals: Vec::new(), details: Details::new() }
    }

    /// Takes in the titles and comments around a maze whose format has no words of its own.
    pub fn with_remarks<'l>(mut self, lines: impl IntoIterator<Item = &'l Line>) -> Result<Self> {
        let has_words = |text| tokens::has_word(text, |_| false) && !tokens::is_fence(text);
        for line in lines.into_iter().filter(|line| has_words(&line.text)) {
            if is_comment(&line.text) {
                self.take_comment(line)?;
            } else {
                self.add_remark(unpadded(&line.text));
            }
        }
        Ok(self)
    }

    /// Takes in a comment, and says whether it is `# start:`, `# goal:`, `# legend:` or `# shape:`.
    /// Any other comment is a remark.
    pub fn take_comment(&mut self, line: &Line) -> Result<bool> {
        let text = unpadded(&line.text).trim_start_matches(['#', '/']).trim();
        let (key, value) = text.split_once(':').unwrap_or_default();
        let placed = |error: Error| error.at(line.place(0));
        match (key.trim().to_lowercase().as_str(), value.parse()) {
            ("start", _) => match positions(value).map_err(placed)?[..] {
                [start] => self.start = Some(start),
                _ => return Err(line.error(0, "a maze has one start")),
            },
            ("goal" | "goals", _) => self.goals.extend(positions(value).map_err(placed)?),
            ("legend", _) if value.contains('=') => {
                self.legend = self.legend.over(&value.trim().parse().map_err(placed)?);
            }
            ("shape", Ok(shape)) => self.shape = self.shape.or(Some(shape)),
            _ => {
                self.add_remark(text);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first remark is the maze's title.
    pub fn add_remark(&mut self, remark: &str) {
        let has_title = self.details.contains_key(&Detail::Name);
        let detail = if has_title { Detail::Comment } else { Detail::Name };
        detail.add(&mut self.details, remark);
    }

    /// The record of a maze, with these details, and these ends in the place of its own.
    pub fn record(self, mut maze: Maze) -> Record {
        maze.start = self.start.or(maze.start);
        if !self.goals.is_empty() {
            maze.goals = self.goals;
        }
        Record { details: self.details, ..Entry::from(maze).record }
    }
}

/// Whether a line is a comment: `//`, or `# ` and then a word. Letters that only mark ends and
/// routes, as in `# oo#`, are no word.
pub fn is_comment(text: &str) -> bool {
    let text = text.trim_start_matches([' ', '"']);
    let begins_word =
        |rest: &str| rest.trim_start().chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
    let is_drawn = |rest: &str| rest.chars().all(|symbol| "# .*+SAPGEBFoOxXv^<>".contains(symbol));
    text.starts_with("//")
        || text.strip_prefix("# ").is_some_and(|rest| begins_word(rest) && !is_drawn(rest))
}

/// Whether a line says something about a maze, in a format whose rows hold no words.
pub fn is_remark(line: &Line) -> bool {
    unpadded(&line.text).is_empty()
        || line.text.trim_start().starts_with('#')
        || tokens::has_word(&line.text, |letter| letter.is_ascii_hexdigit())
}

/// The first lines that are no remarks, for recognising a format.
pub fn first_rows(lines: &mut Lines, most: usize) -> Vec<Line> {
    let ahead = (0..most + 8).map_while(|skip| lines.peek(skip).cloned());
    ahead.filter(|line| !is_remark(line)).take(most).collect()
}

fn positions(text: &str) -> Result<Vec<Position>> {
    if let Some(text) = text.trim_end().strip_suffix(FROM_ONE).filter(|it| !it.contains(FROM_ONE)) {
        let back =
            |at: Position| Some(Position::new(at.row.checked_sub(1)?, at.col.checked_sub(1)?));
        let all: Option<_> = positions(text)?.into_iter().map(back).collect();
        return all.ok_or_else(|| Error::malformed("a position that counts from 1 has no 0"));
    }
    let spaced = text.replace(['(', ')', '[', ']'], " ");
    let numbers =
        tokens::Row::of(&spaced).numbers().filter(|all| !all.is_empty() && all.len() % 2 == 0);
    let Some(numbers) = numbers else { return text.trim().parse().map(|one| vec![one]) };
    Ok(numbers.chunks(2).map(|pair| Position::stated(pair[0], pair[1])).collect())
}
