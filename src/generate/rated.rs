//! Sudokus of a wanted rating: the first that has it, among those of a plan.

use std::ops::{Range, RangeInclusive};

use super::dice::Dice;
use super::plan::Plan;
use super::sudoku::SudokuPlan;
use crate::puzzle::{Entry, Error, Kind, Result};
use crate::rate::{Rating, Start};
use crate::solve::Control;

/// The puzzles that are tried for each that is wanted.
const MOST_TRIES: u64 = 200_000;

/// Classic 9×9 sudokus that have one solution, no clue to spare, and a wanted rating.
#[derive(Clone, Debug)]
pub struct RatedPlan {
    plan: SudokuPlan,
    ratings: RangeInclusive<Rating>,
}

/// Whether puzzles that are made at random are known to get a rating of so many tenths. Others are too
/// rare to wait for, or on no step of the scale.
fn is_met(tenths: u8) -> bool {
    matches!(tenths, 12 | 15 | 17 | 20 | 23 | 25 | 45..=48 | 50 | 52 | 56..=59 | 62 | 65..=92)
        || (26..=44).contains(&tenths) && tenths.is_multiple_of(2)
}

impl RatedPlan {
    /// Those of a plan's puzzles that have one of these ratings.
    ///
    /// # Errors
    /// When the plan's puzzles have no rating, or none of these can be expected.
    pub fn new(plan: SudokuPlan, ratings: RangeInclusive<Rating>) -> Result<Self> {
        if !plan.is_classic_nine() {
            return Err(Error::bad_option("only a classic 9×9 sudoku has a rating"));
        } else if !(ratings.start().tenths()..=ratings.end().tenths()).any(is_met) {
            let hint =
                "those that can run from 1.2 to 9.2, and the scale has gaps: widen the range";
            return Err(
                Error::bad_option("no sudoku with such a rating can be made").with_hint(hint)
            );
        }
        Ok(Self { plan, ratings })
    }

    /// Each puzzle has a series to itself. How many of that are made at once makes no difference.
    fn find(&self, seed: u64, number: u64, control: &dyn Control) -> Result<Entry> {
        let (series, mut tried) = (Dice::new(seed, number).seed(), 0);
        while tried < MOST_TRIES {
            let tries = tried..tried + tried.clamp(4, 256);
            tried = tries.end;
            control.tick()?;
            for entry in self.plan.make(series, tries, control)? {
                if self.takes(Start::of(entry.puzzle().sudoku()?, control)?, control)? {
                    return Ok(entry);
                }
            }
        }
        Err(Error::limit(format!("none of {MOST_TRIES} sudokus had such a rating"))
            .with_hint("widen the range"))
    }

    /// A range without an upper end needs no more rating than shows that a puzzle is in it.
    fn takes(&self, start: Start, control: &dyn Control) -> Result<bool> {
        let (least, most) = (*self.ratings.start(), *self.ratings.end());
        if most == Rating::MAX && least > Rating::MIN {
            return Ok(start.rate(Rating::from_tenths(least.tenths() - 1), control)?.is_none());
        }
        Ok(start.rate(most, control)?.is_some_and(|rated| rated.rating >= least))
    }
}

impl Plan for RatedPlan {
    fn kind(&self) -> Kind {
        Kind::Sudoku
    }

    fn make(&self, seed: u64, numbers: Range<u64>, control: &dyn Control) -> Result<Vec<Entry>> {
        numbers.map(|number| self.find(seed, number, control)).collect()
    }

    fn chunk(&self) -> (u64, usize) {
        (1, 1 << 12)
    }
}
