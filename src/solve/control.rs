//! What a long search needs from its surroundings: the time limit, progress and threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::puzzle::Stopped;

/// Counts the solutions in one numbered part of a search.
pub type CountPart<'a> = &'a (dyn Fn(usize) -> Result<u128, Stopped> + Sync);

/// Stops a search, follows its progress, or lends it threads.
///
/// An [`AtomicBool`] cancels once it is true, and an `Instant` is a deadline.
pub trait Control: Sync {
    /// Called every so often; an error ends the search.
    fn tick(&self) -> Result<(), Stopped> {
        Ok(())
    }

    /// Called whenever a part of a long count is done.
    fn progress(&self, _done: usize, _parts: usize) {}

    /// Adds up the counts of so many independent parts, on as many threads as it likes.
    fn sum(&self, parts: usize, count: CountPart) -> Result<u128, Stopped> {
        (0..parts).map(|part| count(part).inspect(|_| self.progress(part + 1, parts))).sum()
    }
}

/// Adds up the counts of a search's units on every thread. `count` is given a unit and the number of
/// solutions that are still needed to reach `max`.
pub fn count_units(
    units: usize,
    max: Option<u64>,
    control: &dyn Control,
    count: impl Fn(usize, u64) -> Result<u64, Stopped> + Sync,
) -> Result<u128, Stopped> {
    let so_far = AtomicU64::new(0);
    control.sum(units, &|unit| {
        let enough = max.map_or(u64::MAX, |max| max.saturating_sub(so_far.load(Ordering::Relaxed)));
        if enough == 0 {
            return Ok(0);
        }
        control.tick()?;
        let found = count(unit, enough)?;
        so_far.fetch_add(found, Ordering::Relaxed);
        Ok(found.into())
    })
}

/// No time limit, and one thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unwatched;

impl Control for Unwatched {}

impl Control for AtomicBool {
    fn tick(&self) -> Result<(), Stopped> {
        if self.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}

/// Ticks a control once in so many steps, since a tick reads the clock.
pub struct Ticker<'a> {
    control: &'a dyn Control,
    left: usize,
}

impl<'a> Ticker<'a> {
    /// A step is a few nanoseconds of work.
    const STEPS: usize = 1 << 16;

    pub fn new(control: &'a dyn Control) -> Self {
        Self { control, left: Self::STEPS }
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Result<(), Stopped> {
        if let Some(left) = self.left.checked_sub(steps) {
            self.left = left;
            return Ok(());
        }
        self.left = Self::STEPS;
        self.control.tick()
    }
}
