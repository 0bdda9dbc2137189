//! The items of a permutations or combinations problem.

use std::collections::HashMap;

use super::spec::KeyError;
use super::{Error, Item, Kind, Model, Result, Spec, Vocabulary, limits};

/// Choose `k` of some items, in order or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    items: Vec<Item>,
    k: u64,
    distinct: bool,
    /// Whether an item may be used again.
    pub(crate) repeat: bool,
}

impl Selection {
    pub(crate) fn new(items: Vec<Item>, k: Option<u64>, distinct: bool) -> Result<Self> {
        limits::list_length("items", items.len() as u64)?;
        let k = k.unwrap_or(items.len() as u64);
        Ok(Self { items, k, distinct, repeat: false })
    }

    pub(super) fn of(spec: &Spec) -> Result<Self, KeyError> {
        let (key, items) = match (&spec.items, spec.n) {
            (Some(_), Some(_)) => {
                return Err(("n", Error::malformed("give `items` or `n`, not both")));
            }
            (Some(items), None) => ("items", Ok(items.clone())),
            (None, n) => ("n", Self::numbered(spec.needed("items` or `n", n)?)),
        };
        if spec.repeat {
            limits::list_length("items", spec.k.unwrap_or(0)).map_err(|error| ("k", error))?;
        }
        let selection = items.and_then(|all| Self::new(all, spec.k, spec.distinct));
        selection.map(|it| Self { repeat: spec.repeat, ..it }).map_err(|error| (key, error))
    }

    /// The items 1 to `n`.
    pub(crate) fn numbered(n: u64) -> Result<Vec<Item>> {
        limits::list_length("items", n)?;
        Ok((1..=n as i64).map(Item::Integer).collect())
    }

    pub(crate) fn items(&self) -> &[Item] {
        &self.items
    }

    pub(crate) fn k(&self) -> usize {
        usize::try_from(self.k).unwrap_or(usize::MAX)
    }

    /// Whether selections of equal values count once.
    pub(crate) fn distinct(&self) -> bool {
        self.distinct
    }

    /// For each item, the nearest earlier one that it cannot be told from. Without `distinct`,
    /// equal items are different items and there is none.
    pub(crate) fn earlier_twins(&self) -> Vec<Option<usize>> {
        let mut latest = HashMap::new();
        let items = self.items.iter().enumerate();
        items.map(|(at, item)| latest.insert(item.text(), at).filter(|_| self.distinct)).collect()
    }
}

impl Model for Selection {
    fn vocabulary(&self) -> Vocabulary {
        Vocabulary::Listed(self.items.clone())
    }

    fn state(&self, spec: &mut Spec) {
        let length = self.items.len() as u64;
        let is_numbered = Self::numbered(length).is_ok_and(|all| all == self.items);
        spec.n = is_numbered.then_some(length);
        spec.items = (!is_numbered).then(|| self.items.clone());
        spec.k = Some(self.k).filter(|&k| k != length || spec.kind == Some(Kind::Combinations));
        (spec.distinct, spec.repeat) = (self.distinct, self.repeat);
    }
}
