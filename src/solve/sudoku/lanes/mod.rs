//! The 9×9 kernel: one puzzle in each 32-bit lane of a vector.
//!
//! `deduce` makes one pass over all lanes without a branch, and `guess` likewise chooses a cell in each.
//! This file looks after the lanes between passes: one that gained nothing guesses and keeps the other
//! branch on its own stack, one at a dead end or a solution takes that branch back, and one that is done
//! takes the next puzzle. When the puzzles run out, idle lanes take branches off the stacks of busy ones.
//!
//! Everything under `dispatch!` is `#[inline(always)]`: a function that is not loses the chosen
//! instruction set, and with it nine tenths of the speed.

mod bits;
mod deduce;
mod endgame;
mod guess;
mod transfer;

use bits::{BAND, Boards, WORDS, each_word, thrice};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use guess::Choice;
pub use transfer::ANY_BUT;

use crate::puzzle::{Nine, Stopped};
use crate::solve::control::{Control, Ticker};

/// Guesses that a puzzle may take for each solution before it is set aside. The hardest known
/// puzzles take hundreds; sparse grids with no solution can take millions.
const PATIENCE: u64 = 4096;
/// Guesses that `Guessing::Adaptive` makes in order before it gives that up.
const PATIENCE_IN_ORDER: u64 = 32;

/// What the kernel found for one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    /// The first that it came upon, unless all were listed.
    pub solution: Nine,
    /// No more than were asked for.
    pub solutions: u64,
    /// The puzzle needs another solver, and the other fields say nothing.
    pub set_aside: bool,
    /// Every guess up to `solution` was in order, so none is smaller.
    pub(super) smallest: bool,
    pub(super) guesses: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Guessing {
    /// Wherever a guess settles most.
    Fastest,
    /// In the textbook's order, so that the first solution is the smallest.
    InOrder,
    /// The fastest way, but for each puzzle that had several solutions one more is started in
    /// order. If that has several too, it needs no second search for the smallest.
    Adaptive,
}

/// Which of a puzzle's solutions are wanted as grids. The others are only counted.
pub enum Shown<'a> {
    None,
    First,
    /// They are added to a list, in no particular order.
    All(&'a mut Vec<Nine>),
}

/// Searches every puzzle until it has `most` solutions or no more.
pub fn search(
    puzzles: &[Nine],
    most: u64,
    guessing: Guessing,
    shown: Shown,
    level: Level,
    control: &dyn Control,
) -> Result<Vec<Found>, Stopped> {
    let nothing =
        Found { solution: [0; 81], solutions: 0, set_aside: false, smallest: false, guesses: 0 };
    let mut found = vec![nothing; puzzles.len()];
    let (job, ticker) = (Job { puzzles, most, guessing, shown }, &mut Ticker::new(control));
    dispatch!(level, simd => Lanes::new(simd, job, &mut found).run(ticker))?;
    Ok(found)
}

struct Job<'a> {
    puzzles: &'a [Nine],
    most: u64,
    guessing: Guessing,
    shown: Shown<'a>,
}

/// The widest vector has this many lanes.
const MOST_LANES: usize = 16;
/// How many solved boards are turned into grids at a time.
const SOLVED_TOGETHER: usize = 64;

/// The other side of a guess, which a lane has still to try.
struct Branch {
    cells: [u32; BAND],
    /// The words for the two segments of the cell that was guessed in.
    segments: [u8; 2],
    /// That cell's digit, if only one is left.
    solved: u32,
}

/// Sets of lanes are a bit for each lane.
struct Lanes<'a, S: Simd> {
    simd: S,
    boards: Boards<S>,
    stacks: [Vec<Branch>; MOST_LANES],
    /// Which puzzle each lane works on.
    owners: [usize; MOST_LANES],
    /// The lanes that have work.
    busy: u32,
    /// The lanes that are on their way to the smallest solution, and must keep to the order.
    in_order: u32,
    /// Whether some puzzle may be in several lanes.
    shared: bool,
    /// How many of the next puzzles `Guessing::Adaptive` starts in order.
    several_expected: u32,
    /// Solved boards, each with its puzzle. A vector that loaded one at once would wait for the
    /// stores that copied it out of its lane.
    solved: Vec<(usize, [u32; BAND])>,
    job: Job<'a>,
    next_puzzle: usize,
    found: &'a mut [Found],
}

impl<'a, S: Simd> Lanes<'a, S> {
    const ALL: u32 = (1 << S::u32s::LEN) - 1;

    #[inline(always)]
    fn new(simd: S, job: Job<'a>, found: &'a mut [Found]) -> Self {
        Self {
            simd,
            boards: [S::u32s::splat(simd, 0); WORDS],
            stacks: Default::default(),
            owners: [0; MOST_LANES],
            busy: 0,
            in_order: 0,
            shared: false,
            several_expected: 0,
            solved: Vec::new(),
            job,
            next_puzzle: 0,
            found,
        }
    }

    #[inline(always)]
    fn run(&mut self, ticker: &mut Ticker) -> Result<(), Stopped> {
        let mut waited = 0;
        loop {
            for lane in Self::each(Self::ALL & !self.busy) {
                if !self.take_puzzle(lane) && !self.take_branch(lane) {
                    break;
                }
            }
            if self.busy == 0 || self.solved.len() >= SOLVED_TOGETHER {
                self.show_solved();
            }
            if self.busy == 0 {
                return Ok(());
            }
            ticker.spend(64)?;
            let pass = deduce::pass(self.simd, &mut self.boards);
            let mut ended = pass.dead | pass.solved;
            // Choosing costs the same for one lane as for all, so stalled lanes wait for each other
            // until the waiting has cost about as much.
            waited += (Self::ALL & (pass.stalled | !self.busy)).count_ones() as usize;
            if pass.stalled & self.busy != 0 && waited > S::u32s::LEN / 2 {
                waited = 0;
                ended |= self.move_on(pass.stalled & self.busy);
            }
            for lane in Self::each(pass.solved & self.busy) {
                self.record_solution(lane);
            }
            self.forget_solved(ended | !self.busy);
            for lane in Self::each(ended & self.busy) {
                self.backtrack(lane);
            }
        }
    }

    /// The lanes in a set. Each is plainly less than the width, which spares the bounds checks.
    #[inline(always)]
    fn each(lanes: u32) -> impl Iterator<Item = usize> {
        crate::solve::bits::bits(lanes).map(|lane| lane as usize % S::u32s::LEN)
    }

    /// Clears the solved digits of the lanes that are about to get other boards.
    #[inline(always)]
    fn forget_solved(&mut self, lanes: u32) {
        let lanes = S::mask32s::from_bitmask(self.simd, lanes.into());
        for word in &mut self.boards[BAND..] {
            *word = lanes.select(S::u32s::splat(self.simd, 0), *word);
        }
    }

    #[inline(always)]
    fn take_puzzle(&mut self, lane: usize) -> bool {
        let Some(puzzle) = self.job.puzzles.get(self.next_puzzle) else { return false };
        transfer::put_puzzle(self.simd, puzzle, &mut self.boards, lane);
        let is_in_order = match self.job.guessing {
            Guessing::Fastest => false,
            Guessing::InOrder => true,
            Guessing::Adaptive => self.several_expected > 0,
        };
        self.found[self.next_puzzle].smallest = is_in_order;
        self.several_expected = self.several_expected.saturating_sub(1);
        self.begin(lane, self.next_puzzle, is_in_order);
        self.next_puzzle += 1;
        true
    }

    /// Takes the oldest branch, which is likely the largest, from the deepest stack.
    #[inline(always)]
    fn take_branch(&mut self, lane: usize) -> bool {
        let lender = Self::each(self.busy & !self.in_order).max_by_key(|&it| self.stacks[it].len());
        let Some(lender) = lender.filter(|&lender| !self.stacks[lender].is_empty()) else {
            return false;
        };
        self.stacks[lender].remove(0).enter::<S>(&mut self.boards, lane);
        self.begin(lane, self.owners[lender], false);
        self.shared = true;
        true
    }

    #[inline(always)]
    fn begin(&mut self, lane: usize, puzzle: usize, is_in_order: bool) {
        self.owners[lane] = puzzle;
        self.busy |= 1 << lane;
        self.in_order = self.in_order & !(1 << lane) | u32::from(is_in_order) << lane;
    }

    /// Guesses in the lanes that are stalled, and gives those that were counted to their end instead.
    #[inline(always)]
    fn move_on(&mut self, stalled: u32) -> u32 {
        let choices = guess::choose(self.simd, &self.boards, self.in_order);
        let mut counted = 0;
        for lane in Self::each(stalled & choices.with_open_cells_up_to(endgame::MOST_OPEN)) {
            if self.is_busy(lane) && !self.wants_solution(lane) {
                self.count_solutions(lane, endgame::solutions(choices.of_lane(lane)));
                counted |= 1 << lane;
            }
        }
        for lane in Self::each(stalled & !counted) {
            if self.is_busy(lane) {
                self.guess(lane, choices.of_lane(lane));
            }
        }
        counted
    }

    /// A lane ceases to be busy in the middle of a round if another lane finishes its puzzle.
    #[inline(always)]
    fn is_busy(&self, lane: usize) -> bool {
        self.busy >> lane & 1 == 1
    }

    /// Whether the lane's next solution is to be shown, and not only counted.
    #[inline(always)]
    fn wants_solution(&self, lane: usize) -> bool {
        match self.job.shown {
            Shown::None => false,
            Shown::First => self.found[self.owners[lane]].solutions == 0,
            Shown::All(_) => true,
        }
    }

    /// Tries the lowest digit of a cell, and keeps the others for later.
    #[inline(always)]
    fn guess(&mut self, lane: usize, Choice { word, band, .. }: Choice) {
        let found = &mut self.found[self.owners[lane]];
        found.guesses += 1;
        if found.guesses / PATIENCE > found.solutions {
            found.set_aside = true;
            return self.release_puzzle(lane);
        }
        if found.guesses == PATIENCE_IN_ORDER
            && found.solutions == 0
            && self.job.guessing == Guessing::Adaptive
        {
            found.smallest = false;
            self.in_order &= !(1 << lane);
        }
        let digits = self.boards[word][lane] & bits::FIELD << (bits::PITCH * band);
        let lowest = digits & digits.wrapping_neg();
        let rest = digits ^ lowest;

        self.stacks[lane].push(Branch::EMPTY);
        let Some(otherwise) = self.stacks[lane].last_mut() else { return };
        each_word!(word => { otherwise.cells[word] = self.boards[word][lane]; });
        otherwise.cells[word] ^= lowest;
        otherwise.segments = bits::SEGMENTS[word];
        otherwise.solved = if rest.is_power_of_two() { rest } else { 0 };

        self.boards[word][lane] ^= rest;
        for segment in bits::SEGMENTS[word] {
            self.boards[usize::from(segment)][lane] |= lowest;
        }
    }

    #[inline(always)]
    fn record_solution(&mut self, lane: usize) {
        if !self.is_busy(lane) {
            return;
        }
        if self.wants_solution(lane) {
            self.solved.push((self.owners[lane], [0; BAND]));
            let Some((_, cells)) = self.solved.last_mut() else { return };
            each_word!(word => { cells[word] = self.boards[word][lane]; });
            self.in_order &= !(1 << lane);
        }
        self.count_solutions(lane, 1);
    }

    #[inline(always)]
    fn show_solved(&mut self) {
        for (puzzle, cells) in &self.solved {
            let solution = &mut self.found[*puzzle].solution;
            transfer::take_solution(self.simd, cells, solution);
            if let Shown::All(listed) = &mut self.job.shown {
                listed.push(*solution);
            }
        }
        self.solved.clear();
    }

    #[inline(always)]
    fn count_solutions(&mut self, lane: usize, more: u64) {
        let solutions = &mut self.found[self.owners[lane]].solutions;
        self.several_expected += u32::from(*solutions == 1);
        *solutions = self.job.most.min(*solutions + more);
        if *solutions == self.job.most {
            self.release_puzzle(lane);
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        match self.stacks[lane].last() {
            Some(branch) => branch.enter::<S>(&mut self.boards, lane),
            None => self.busy &= !(1 << lane),
        }
        self.stacks[lane].pop();
    }

    /// Frees every lane that works on this lane's puzzle.
    #[inline(always)]
    fn release_puzzle(&mut self, lane: usize) {
        for other in Self::each(if self.shared { Self::ALL } else { 1 << lane }) {
            if self.owners[other] == self.owners[lane] {
                self.stacks[other].clear();
                self.busy &= !(1 << other);
            }
        }
    }
}

impl Branch {
    const EMPTY: Self = Self { cells: [0; BAND], segments: [0; 2], solved: 0 };

    /// Puts the branch in a lane that has no solved digits. Those that were solved before the guess
    /// had left their peers by then, so the next pass needs to know only the new one.
    #[inline(always)]
    fn enter<S: Simd>(&self, boards: &mut Boards<S>, lane: usize) {
        each_word!(word => { boards[word][lane] = self.cells[word]; });
        for segment in self.segments {
            boards[usize::from(segment)][lane] = self.solved;
        }
    }
}

#[cfg(test)]
mod tests;
