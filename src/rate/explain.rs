//! A solution in steps, from the clues or from where a player has got to.

use super::board::Board;
use super::chains::Memory;
use super::grid::Cell;
use super::start::{Start, Unrated};
use super::step::{Mistake, Step};
use super::{Rating, drawing, ladder};
use crate::puzzle::{Entry, Nine, Status, Sudoku};
use crate::solve::Control;

/// The steps that solve a sudoku, each found when it is asked for.
pub struct Explanation<'a> {
    start: Start,
    clues: Nine,
    mistakes: Vec<Mistake>,
    /// The latest step, and the board before it.
    latest: Option<(Step, Board)>,
    has_failed: bool,
    memory: Memory,
    control: &'a dyn Control,
}

/// Explains a sudoku, from the entries of its saved game and its stated candidates if it has any.
/// The steps begin once the [mistakes](Explanation::mistakes) among those have been undone.
///
/// # Errors
/// When it is not a classic 9×9 with exactly one solution, or `control` stops the work.
pub fn explain<'a>(entry: &Entry, control: &'a dyn Control) -> Result<Explanation<'a>, Unrated> {
    let sudoku = entry.puzzle().as_sudoku().ok_or_else(|| Unrated::of_kind(entry.kind()))?;
    let mut mistakes = Vec::new();
    let mut start = match (Start::of(sudoku, control), Nine::try_from(sudoku.values())) {
        (Err(unrated), Ok(clues)) if unrated.status == Status::Unsolvable => {
            // The clues may be sound, and the candidates at fault.
            let mut start = Start::of(&Sudoku::from_nine(&clues), control).map_err(|_| unrated)?;
            for erased in start.erased(sudoku) {
                match start.solution[erased.cell.index()] == erased.value() {
                    true => mistakes.push(Mistake::Erased(erased)),
                    false => start.board.remove(erased),
                }
            }
            start
        }
        (start, _) => start?,
    };
    let clues = start.board.values;
    for (cell, &value) in (0..81).map(Cell).zip(&entry.record.entries) {
        if (1..=9).contains(&value) && start.board.open.has(cell) {
            let entered = cell.with(usize::from(value) - 1);
            match start.solution[cell.index()] == value {
                true => start.board.place(entered),
                false => mistakes.push(Mistake::Entered(entered)),
            }
        }
    }
    start.board.is_worded = true;
    let memory = Memory::default();
    Ok(Explanation { start, clues, mistakes, latest: None, has_failed: false, memory, control })
}

impl Explanation<'_> {
    /// What was wrong in the entries and the candidates that it began with.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The latest step as SVG, on the grid as it was before. Without one, the grid alone.
    pub fn picture(&self) -> String {
        let board = self.latest.as_ref().map_or(&self.start.board, |(_, board)| board);
        drawing::svg(&self.clues, board, self.latest.as_ref().map(|(step, _)| step), &self.mistakes)
    }
}

impl Iterator for Explanation<'_> {
    type Item = Result<Step, Unrated>;

    fn next(&mut self) -> Option<Self::Item> {
        let Start { board, solution } = &mut self.start;
        if board.open.is_empty() || self.has_failed {
            return None;
        }
        let found = ladder::next_step(board, solution, Rating::MAX, &mut self.memory, self.control);
        self.has_failed = found.is_err();
        if let Ok(Some(step)) = &found {
            self.latest = Some((step.clone(), board.clone()));
            step.apply(board);
        }
        found.map_err(Unrated::from).transpose()
    }
}
