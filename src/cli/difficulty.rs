//! The options that choose sudokus by how hard they are.

use std::ops::RangeInclusive;

use clap::Args;

use super::values::{Result, hinted};
use puzzlekit::generate::{Plan, RatedPlan, SudokuPlan};
use puzzlekit::rate::{Level, Rating};

#[derive(Args)]
pub struct Difficulty {
    /// Make 9×9 puzzles with a rating in this range, ends included, as in 4..6, 7.., ..2 or 4.2
    #[arg(long, value_name = "RANGE", value_parser = ratings)]
    rating: Option<RangeInclusive<Rating>>,
    /// Make 9×9 puzzles of this level
    #[arg(long, ignore_case = true, conflicts_with = "rating")]
    level: Option<Level>,
}

impl Difficulty {
    pub fn plan(self, plan: SudokuPlan) -> Result<Box<dyn Plan + Send>> {
        Ok(match self.rating.or(self.level.map(Level::ratings)) {
            Some(ratings) => Box::new(RatedPlan::new(plan, ratings)?),
            None => Box::new(plan),
        })
    }
}

pub fn ratings(text: &str) -> Result<RangeInclusive<Rating>, String> {
    range(text, Rating::MIN..=Rating::MAX, hinted)
}

/// `A..B` with both ends, either of which may be left out, or one value.
pub fn range<T: Copy + Ord>(
    text: &str,
    whole: RangeInclusive<T>,
    parse: fn(&str) -> Result<T, String>,
) -> Result<RangeInclusive<T>, String> {
    let Some((least, most)) = text.split_once("..") else { return parse(text).map(|it| it..=it) };
    let end = |text: &str, open: &T| if text.trim().is_empty() { Ok(*open) } else { parse(text) };
    if most.starts_with('.') {
        return Err("expected two dots between the ends".into());
    }
    let range = end(least, whole.start())?..=end(most.trim_start_matches('='), whole.end())?;
    if range.is_empty() { Err("the lower end must come first".into()) } else { Ok(range) }
}
