//! How far a run has come, and the way to cancel it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// How far a run has come, for whoever wants to show it.
#[derive(Debug, Default)]
pub struct Progress {
    /// The bytes of the files.
    pub bytes: Fraction,
    /// The whole is the puzzles that have been read so far.
    pub puzzles: Fraction,
    /// The parts of the long count that is running.
    pub parts: Fraction,
    pub(super) cancelled: AtomicBool,
}

impl Progress {
    /// Ends the run soon, with an error. No file is replaced.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }
}

/// How much of something is done.
#[derive(Debug, Default)]
pub struct Fraction {
    pub(super) done: AtomicU64,
    pub(super) whole: AtomicU64,
}

impl Fraction {
    /// The part that is done, and the whole.
    pub fn get(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.whole.load(Relaxed))
    }
}
