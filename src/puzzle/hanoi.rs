//! The Towers of Hanoi.

use super::spec::KeyError;
use super::{Error, Item, Model, Result, Spec, Vocabulary, limits};

/// Move a tower from the first of three pegs to the last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hanoi {
    disks: u32,
    pegs: [Item; 3],
}

impl Hanoi {
    pub(super) fn of(spec: &Spec) -> Result<Self, KeyError> {
        let disks = spec.needed("disks", spec.disks)?;
        Self::new(disks, None).map_err(|error| ("disks", error))?;
        Self::new(disks, spec.pegs.clone()).map_err(|error| ("pegs", error))
    }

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

    fn default_pegs() -> [Item; 3] {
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
}

impl Model for Hanoi {
    /// The three pegs, then the disks from the smallest.
    fn vocabulary(&self) -> Vocabulary {
        let disks = (1..=self.disks.into()).map(Item::Integer);
        Vocabulary::Listed(self.pegs.iter().cloned().chain(disks).collect())
    }

    fn state(&self, spec: &mut Spec) {
        spec.disks = Some(self.disks.into());
        spec.pegs = (self.pegs != Self::default_pegs()).then(|| self.pegs.to_vec());
    }
}
