//! What the options, and the titles and comments around a maze, say about it.

use super::legend::Legend;
use crate::parse::tokens::{self, unpadded};
use crate::parse::{Line, ReadOptions};
use crate::puzzle::wording::FROM_ONE;
use crate::puzzle::{Axes, Detail, Details, Error, Origin, Pad, Position, Result, Shape};

#[derive(Clone, Default)]
pub struct Notes {
    pub legend: Legend,
    pub invert: bool,
    pub start: Option<Position>,
    pub goals: Vec<Position>,
    /// The start that will be given from outside the text.
    pub later_start: Option<Position>,
    pub pad: Option<Pad>,
    pub shape: Option<Shape>,
    pub origin: Option<Origin>,
    pub axes: Option<Axes>,
    /// Whether the user has said that this is a maze, so that no message may suggest a sudoku.
    pub is_kind_given: bool,
}

impl Legend {
    /// The legend that reading starts with.
    pub(crate) fn of(options: &ReadOptions) -> Self {
        options.legend.clone().unwrap_or_default().with_fallback(&options.usual_marks)
    }
}

impl Notes {
    pub fn of(options: &ReadOptions) -> Self {
        Self {
            legend: Legend::of(options),
            invert: options.invert,
            start: None,
            goals: Vec::new(),
            later_start: options.start,
            pad: options.pad,
            shape: options.shape,
            origin: options.origin,
            axes: options.axes,
            is_kind_given: options.kind.is_some(),
        }
    }

    /// Takes in `# start:`, `# goal:`, `# legend:` or `# shape:`, and gives back any other comment.
    pub fn take_comment<'a>(&mut self, line: &'a Line) -> Result<Option<&'a str>> {
        let text = unpadded(&line.text).trim_start_matches(['#', '/']).trim();
        let (key, value) = text.split_once(':').unwrap_or_default();
        let placed = |error: Error| error.at(line.place(0));
        match key.trim().to_lowercase().as_str() {
            "start" => match positions(value).map_err(placed)?[..] {
                [start] => self.start = Some(start),
                _ => return Err(line.error(0, "a maze has one start")),
            },
            "goal" | "goals" => self.goals.extend(positions(value).map_err(placed)?),
            "legend" if value.contains('=') => {
                self.legend = self.legend.over(&value.trim().parse().map_err(placed)?);
            }
            "shape" if value.parse::<Shape>().is_ok() => {
                self.shape = self.shape.or(value.parse().ok());
            }
            _ => return Ok(Some(text)),
        }
        Ok(None)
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

/// Adds a remark to a maze's details. The first remark is its title.
pub fn add_remark(details: &mut Details, remark: &str) {
    let detail = if details.contains_key(&Detail::Name) { Detail::Comment } else { Detail::Name };
    detail.add(details, remark);
}

/// What the titles and comments say around a maze whose format has no words of its own.
pub fn of_remarks<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Result<(Notes, Details)> {
    let (mut notes, mut details) = (Notes::default(), Details::new());
    let has_words =
        |line: &&Line| tokens::has_word(&line.text, |_| false) && !tokens::is_fence(&line.text);
    for line in lines.into_iter().filter(has_words) {
        let remark = match is_comment(&line.text) {
            true => notes.take_comment(line)?,
            false => Some(unpadded(&line.text)),
        };
        if let Some(remark) = remark {
            add_remark(&mut details, remark);
        }
    }
    Ok((notes, details))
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
