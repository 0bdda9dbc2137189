//! Counting the solutions that turning and mirroring do not make alike, without listing them.
//!
//! Take every solution that keeps the standing queens, with all its images. By Burnside's lemma, the
//! number of classes among those is the mean, over the eight symmetries, of the number that a symmetry
//! leaves as they are. No mirror leaves a solution as it is, and the few that a turn does are found
//! by a search that places a queen together with its images.

use std::collections::{BTreeMap, BTreeSet};

use super::standing::{SYMMETRIES, Standing, image};
use crate::puzzle::Stopped;
use crate::solve::backtrack::{Backtracker, Search, next_below};
use crate::solve::control::Ticker;

const HALF_TURN: &[u8] = &[0, 3];
const QUARTER_TURNS: &[u8] = &[0, 3, 5, 6];

/// The number of classes that have a solution with these queens. It may stop anywhere from `max` on.
/// `solutions` counts the solutions that keep some queens, and may likewise stop early.
pub fn count(
    standing: Standing,
    max: Option<u64>,
    ticker: &mut Ticker,
    solutions: impl Fn(Standing, Option<u64>) -> Result<u128, Stopped>,
) -> Result<u128, Stopped> {
    // A class has eight solutions at most.
    let enough = max.and_then(|max| max.checked_mul(SYMMETRIES.into()));
    let own = solutions(standing, enough)?;
    if standing.n < 2 || enough.is_some_and(|enough| own >= enough.into()) {
        return Ok(own);
    }
    let images = Vec::from_iter(images_of(standing));

    // Inclusion and exclusion give the solutions that keep any of the images.
    let mut known = BTreeMap::from([(images[0], own)]);
    let mut unchanged = 0;
    for chosen in 1..1_u32 << images.len() {
        let kept = (0..images.len()).filter(|at| chosen >> at & 1 == 1).map(|at| images[at]);
        let kept = kept.reduce(Standing::together).unwrap_or(standing);
        let least = images_of(kept).pop_first().unwrap_or(kept);
        let count = match known.get(&least) {
            Some(&count) => count,
            None => solutions(least, None)?,
        };
        known.insert(least, count);
        unchanged += count as i128 * if chosen.count_ones() % 2 == 1 { 1 } else { -1 };
    }

    // The quarter turns each way leave the same solutions as they are.
    for (turns, symmetries) in [(HALF_TURN, 1), (QUARTER_TURNS, 2)] {
        let search =
            Symmetric { n: standing.n, turns, images: &images, boards: vec![Lines::EMPTY] };
        unchanged += symmetries * i128::from(Backtracker::new(search).count(None, ticker)?);
    }
    Ok(unchanged as u128 / u128::from(SYMMETRIES))
}

fn images_of(standing: Standing) -> BTreeSet<Standing> {
    (0..SYMMETRIES).map(|symmetry| standing.image(symmetry)).collect()
}

/// The lines that some queens hold, as bits, and the column of each row's queen.
#[derive(Clone, Copy)]
struct Lines {
    rows: u64,
    columns: u64,
    rising: u64,
    falling: u64,
    column_of: [u8; 32],
}

impl Lines {
    const EMPTY: Self = Self { rows: 0, columns: 0, rising: 0, falling: 0, column_of: [0; 32] };

    fn attacked(&self, row: usize, n: usize) -> u64 {
        self.columns | self.rising >> row | self.falling >> (n - 1 - row)
    }

    fn has(&self, (row, col): (usize, usize)) -> bool {
        self.rows >> row & 1 == 1 && usize::from(self.column_of[row]) == col
    }

    /// Places a queen unless it stands there already, and says whether the square is safe.
    fn add(&mut self, (row, col): (usize, usize), n: usize) -> bool {
        let is_safe =
            self.has((row, col)) || (self.rows >> row | self.attacked(row, n) >> col) & 1 == 0;
        self.rows |= 1 << row;
        self.columns |= 1 << col;
        self.rising |= 1 << (col + row);
        self.falling |= 1 << (col + n - 1 - row);
        self.column_of[row] = col as u8;
        is_safe
    }
}

/// The search for solutions that some turns leave as they are, and that keep one of the images.
struct Symmetric<'a> {
    n: usize,
    turns: &'a [u8],
    images: &'a [Standing],
    /// The board before the first choice, and after each.
    boards: Vec<Lines>,
}

impl Symmetric<'_> {
    /// The board, and its first empty row from the middle on. The turns fill the rows above.
    fn next_row(&self) -> (&Lines, usize) {
        let board = &self.boards[self.boards.len() - 1];
        (board, self.n / 2 + (board.rows >> (self.n / 2)).trailing_ones() as usize)
    }
}

impl Search for Symmetric<'_> {
    fn next_candidate(&mut self, previous: Option<u32>) -> Option<u32> {
        let (board, row) = self.next_row();
        let col = next_below(self.n, previous).filter(|_| row < self.n)?;
        Some(col + (board.attacked(row, self.n) >> col).trailing_ones())
            .filter(|&col| (col as usize) < self.n)
    }

    fn place(&mut self, col: u32) -> bool {
        let (&(mut board), row) = self.next_row();
        let mut squares = self.turns.iter().map(|&turn| image((row, col as usize), turn, self.n));
        let fits = squares.all(|square| board.add(square, self.n));
        self.boards.extend(fits.then_some(board));
        fits
    }

    fn take_back(&mut self, _: u32) {
        self.boards.pop();
    }

    fn is_complete(&self) -> bool {
        let (board, row) = self.next_row();
        row == self.n && self.images.iter().any(|image| image.squares().all(|at| board.has(at)))
    }
}
