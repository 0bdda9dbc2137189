//! What a long search needs from its surroundings: the time limit, progress and threads.

use crate::puzzle::Stopped;

/// Counts the solutions in one numbered unit of a search.
pub type CountUnit<'a> = &'a (dyn Fn(usize) -> Result<u128, Stopped> + Sync);

/// The surroundings of one puzzle's search.
pub trait Host: Sync {
    /// Called every so often; an error ends the search.
    fn tick(&self) -> Result<(), Stopped> {
        Ok(())
    }

    /// Adds up the counts of `units` independent units, on as many threads as it likes.
    fn sum(&self, units: usize, count: CountUnit) -> Result<u128, Stopped> {
        (0..units).map(count).sum()
    }
}

/// No time limit, and one thread.
pub struct Unwatched;

impl Host for Unwatched {}

/// Ticks a host once in so many steps, since a tick reads the clock.
pub struct Ticker<'a> {
    host: &'a dyn Host,
    left: usize,
}

impl<'a> Ticker<'a> {
    /// A step is a few nanoseconds of work.
    const STEPS: usize = 1 << 16;

    pub fn new(host: &'a dyn Host) -> Self {
        Self { host, left: Self::STEPS }
    }

    #[inline(always)]
    pub fn spend(&mut self, steps: usize) -> Result<(), Stopped> {
        if let Some(left) = self.left.checked_sub(steps) {
            self.left = left;
            return Ok(());
        }
        self.left = Self::STEPS;
        self.host.tick()
    }
}
