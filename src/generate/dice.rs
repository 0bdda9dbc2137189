//! Random numbers that are the same on every machine and in every version.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Ranges and shuffles are written here, since a library may change its own between versions.
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, puzzle: u64) -> Self {
        // Streams that start from one state run alike at first, so the state is mixed too.
        let mut mixer = Pcg32::new(seed ^ puzzle.wrapping_mul(0x9e37_79b9_7f4a_7c15), puzzle);
        Self(Pcg32::new(mixer.next_u64(), puzzle))
    }

    /// The seed of another series.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}
