//! The library's calls on one entry.

use std::io::Read;

use crate::answers::JudgeOptions;
use crate::judge::{Finding, Judging, Silence, solves_nine};
use crate::parse::ReadOptions;
use crate::parse::sudoku::line::plain_nine;
use crate::puzzle::{Answer, Entry, Result, SolveOptions, Stopped};
use crate::solve::{Control, Unwatched};

impl Entry {
    /// Solves the puzzle and keeps its answer. The options go before those of its spec.
    ///
    /// # Errors
    /// As for [`Puzzle::solve`](crate::Puzzle::solve).
    pub fn solve(&mut self, options: &SolveOptions) -> Result<&Answer> {
        self.solve_with(options, &Unwatched)
    }

    /// As [`solve`](Self::solve), under a deadline or another control.
    pub fn solve_with(&mut self, options: &SolveOptions, control: &dyn Control) -> Result<&Answer> {
        let record = &mut self.record;
        record.apply(options);
        let answer = record.puzzle.solve(&record.options, control);
        Ok(self.answer.insert(answer.map_err(|error| error.or_at(|| record.place.clone()))?))
    }
}

/// Judges the text of one answer by the rules of its puzzle. Any right answer passes, not only the
/// one that [`Entry::solve`] finds, and `options` say how many solutions it should give.
pub fn verify(puzzle: &Entry, answer: impl Read, options: &SolveOptions) -> Finding {
    let judging = Judging { reading: &Default::default(), options: &Default::default() };
    judge(puzzle, answer, options, judging, &Unwatched)
}

/// As [`verify`], with the options by which the puzzle was read, those by which the answer is, and a
/// deadline or another control.
pub fn verify_with(
    puzzle: &Entry,
    answer: &[u8],
    options: &SolveOptions,
    reading: &ReadOptions,
    judging: &JudgeOptions,
    control: &dyn Control,
) -> Finding {
    let grid = answer.trim_ascii().try_into().ok().and_then(plain_nine);
    let clues = puzzle.record.puzzle.as_sudoku().and_then(|sudoku| sudoku.as_nine());
    let is_plain = judging.accepts_plain_grids()
        && [options, puzzle.options()] == [&SolveOptions::default(); 2];
    if is_plain && clues.zip(grid).is_some_and(|(clues, grid)| solves_nine(clues, &grid)) {
        return Finding::default();
    }
    judge(puzzle, answer, options, Judging { reading, options: judging }, control)
}

fn judge(
    puzzle: &Entry,
    answer: impl Read,
    options: &SolveOptions,
    judging: Judging,
    control: &dyn Control,
) -> Finding {
    /// A borrowed control, of which there may be many.
    struct Lent<'a>(&'a dyn Control);

    impl Control for Lent<'_> {
        fn tick(&self) -> Result<(), Stopped> {
            self.0.tick()
        }
    }

    let mut record = puzzle.record.clone();
    record.apply(options);
    judging.text(&[&record], answer, Silence::Denies, &|| Lent(control)).swap_remove(0).0
}
