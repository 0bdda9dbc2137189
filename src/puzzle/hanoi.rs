//! The Towers of Hanoi.

use super::{Error, Item, Result, limits};

/// Move a tower from the first of three pegs to the last. Made from a [`Spec`](super::Spec).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hanoi {
    disks: u32,
    pegs: [Item; 3],
}

impl Hanoi {
    pub(crate) fn new(disks: u64, pegs: Option<Vec<Item>>) -> Result<Self> {
        if disks > limits::DISKS {
            return Err(limits::exceeded(format!("`disks` = {disks}"), limits::DISKS));
        }
        let pegs = match pegs.map(<[Item; 3]>::try_from) {
            None => Self::default_pegs(),
            Some(Ok(pegs)) if (0..3).all(|at| pegs[at].text() != pegs[(at + 1) % 3].text()) => pegs,
            Some(_) => return Err(Error::new("`pegs` must be three different names")),
        };
        Ok(Self { disks: disks as u32, pegs })
    }

    pub(crate) fn default_pegs() -> [Item; 3] {
        ["A", "B", "C"].map(|name| Item::Text(name.to_owned()))
    }

    pub(crate) fn disks(&self) -> u32 {
        self.disks
    }

    /// The least number of moves.
    pub(crate) fn moves(&self) -> u64 {
        ((1_u128 << self.disks) - 1) as u64
    }

    pub(crate) fn pegs(&self) -> &[Item; 3] {
        &self.pegs
    }

    /// The values in a move: the three pegs, then the disks from the smallest.
    pub(crate) fn items(&self) -> Vec<Item> {
        self.pegs.iter().cloned().chain((1..=self.disks.into()).map(Item::Integer)).collect()
    }
}
