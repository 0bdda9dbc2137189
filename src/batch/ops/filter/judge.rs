//! The tests that a puzzle passes or fails on its own.

use super::known::Key;
use super::maze_forms;
use super::minimal::{Quick, is_minimal, quick_results};
use super::options::Filter;
use crate::batch::driver::chunks::{Chunk, Use, chunks};
use crate::batch::driver::items::Item;
use crate::batch::driver::ordered::Emit;
use crate::batch::driver::run::{Listener, Run};
use crate::batch::ops::canonical::formless;
use crate::batch::ops::rate::nine_in;
use crate::parse::Nines;
use crate::puzzle::{Error, Nine, Puzzle, Record, Result, Status, Stopped, Sudoku};
use crate::rate::{self, Canoniser, Level, Rating, Start, Unrated};
use crate::solve::Control;

pub enum Verdict {
    /// With its canonical form, if the filter needs that.
    Passes(Option<Key>),
    Fails,
}

/// What was read, with a verdict for each of its puzzles.
pub struct Judged {
    pub file: usize,
    pub item: Item,
    pub verdicts: Vec<Result<Verdict>>,
}

/// Judges the puzzles of a run on all threads, and gives them to `take` in order.
pub fn judge<L: Listener + ?Sized>(
    run: &Run,
    filter: &Filter,
    listener: &mut L,
    take: impl FnMut(&mut L, Vec<Judged>) -> Result<()>,
) -> Result<()> {
    let usage = if filter.rates() { Use::Slow } else { Use::Keep };
    let work = |chunk, emit: Emit<_>| _ = emit(judge_chunk(run, filter, chunk));
    run.jobs(|submit| chunks(run, usage, submit), work, listener, take)
}

fn judge_chunk(run: &Run, filter: &Filter, chunk: Chunk) -> Vec<Judged> {
    let mut grids = Vec::new();
    for (_, item) in chunk.items.iter().filter(|_| filter.solves()) {
        match item {
            Item::Plain(nines) => grids.extend(&nines.grids),
            Item::Entry(entry) => grids.extend(nine_in(&entry.record)),
            Item::Fault(_) => {}
        }
    }
    let solutions =
        quick_results(&grids, |it| filter.minimal && filter.takes_clues(it)).into_iter();
    let mut tests = Tests { filter, run, canoniser: Canoniser::default(), solutions };
    let judge = |(file, item)| {
        let verdicts = match &item {
            Item::Plain(Nines { grids, lines, .. }) => {
                let verdict = |(grid, &line)| {
                    tests.nine(grid).map_err(|error| error.at(Nines::record(grid, line).place))
                };
                grids.iter().zip(lines).map(verdict).collect()
            }
            Item::Entry(entry) => {
                let record = &entry.record;
                vec![tests.record(record).map_err(|error| error.at(record.place.clone()))]
            }
            Item::Fault(fault) => vec![Err(fault.error.clone())],
        };
        Judged { file, item, verdicts }
    };
    chunk.items.into_iter().map(judge).collect()
}

impl Filter {
    fn rates(&self) -> bool {
        self.ratings.is_some() || !self.levels.is_empty()
    }

    fn solves(&self) -> bool {
        self.rates() || self.unique || self.minimal
    }

    fn compares(&self) -> bool {
        self.distinct || !self.not_in.is_empty() || !self.within.is_empty()
    }

    fn takes_clues(&self, values: &[u8]) -> bool {
        let clues = || values.iter().filter(|&&value| value != 0).count();
        self.clues.as_ref().is_none_or(|wanted| wanted.contains(&clues()))
    }

    fn takes_rating(&self, rating: Rating) -> bool {
        self.ratings.as_ref().is_none_or(|wanted| wanted.contains(&rating))
            && (self.levels.is_empty() || self.levels.contains(&rating.level()))
    }

    /// Rating stops where all that is harder fares alike, since the hardest puzzles take minutes.
    fn takes(&self, start: Start, control: &dyn Control) -> Result<bool> {
        let is_last = |&tenths: &u8| {
            let [this, next] = [tenths, tenths + 1].map(Rating::from_tenths);
            self.takes_rating(this) != self.takes_rating(next)
        };
        let most =
            (0..u8::MAX).rfind(is_last).map_or(*Level::Easy.ratings().end(), Rating::from_tenths);
        let rated = start.rate(most, control).map_err(Unrated::from)?;
        Ok(self.takes_rating(rated.map_or(Rating::MAX, |rated| rated.rating)))
    }
}

struct Tests<'a> {
    filter: &'a Filter,
    run: &'a Run<'a>,
    canoniser: Canoniser,
    /// Of the classic 9×9 puzzles, in order.
    solutions: std::vec::IntoIter<Quick>,
}

impl Tests<'_> {
    fn record(&mut self, record: &Record) -> Result<Verdict> {
        let (filter, puzzle, kind) = (self.filter, &record.puzzle, record.puzzle.kind());
        if let Some(grid) = nine_in(record) {
            return self.nine(grid);
        } else if let Some(sudoku) = puzzle.as_sudoku() {
            if !(filter.takes_clues(sudoku.values()) && self.passes(sudoku, Quick::default())?) {
                return Ok(Verdict::Fails);
            }
        } else if filter.solves() || filter.clues.is_some() {
            return Err(Error::new(format!("these tests are for sudoku, not {kind}")));
        }
        match puzzle {
            _ if !filter.compares() => Ok(Verdict::Passes(None)),
            Puzzle::Maze(maze) => Ok(Verdict::Passes(Some(Key::Maze(maze_forms::of(maze))))),
            Puzzle::Sudoku(_) => Err(formless(puzzle)),
            _ => Err(Error::new(format!("only sudokus and mazes are compared, not {kind}"))),
        }
    }

    fn nine(&mut self, grid: &Nine) -> Result<Verdict> {
        let (filter, quick) = (self.filter, self.solutions.next().unwrap_or_default());
        if !filter.takes_clues(grid)
            || (filter.solves() && !self.passes(&Sudoku::from_nine(grid), quick)?)
        {
            return Ok(Verdict::Fails);
        } else if !filter.compares() {
            return Ok(Verdict::Passes(None));
        }
        let form = self.canoniser.form(grid).map(|(form, _)| Key::of_sudoku(&form));
        form.map(|key| Verdict::Passes(Some(key)))
            .ok_or_else(|| rate::no_canonical_form(&Sudoku::from_nine(grid)))
    }

    /// The tests that solve.
    fn passes(&self, sudoku: &Sudoku, quick: Quick) -> Result<bool> {
        let (filter, watch) = (self.filter, &self.run.watch());
        let start = match sudoku.as_nine().zip(quick.solution) {
            Some((clues, solution)) => Ok(filter.rates().then(|| Start::new(clues, &solution))),
            None if filter.rates() => Start::of(sudoku, watch).map(Some),
            None if filter.solves() => rate::only_solution(sudoku, watch).map(|_| None),
            None => Ok(None),
        };
        match start {
            Err(unrated) if unrated.status == Status::Timeout => Err(Stopped.into()),
            Err(unrated) if unrated.status == Status::Error => Err(unrated.into()),
            Err(_) => Ok(false),
            Ok(_) if filter.minimal && !is_minimal(sudoku, quick, watch)? => Ok(false),
            Ok(start) => start.map_or(Ok(true), |start| filter.takes(start, watch)),
        }
    }
}
