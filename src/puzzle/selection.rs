//! The items of a permutations or combinations problem.

use std::collections::HashMap;

use super::{Item, Result, limits};

/// Choose `k` of some items, in order or not. Made from a [`Spec`](super::Spec).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    items: Vec<Item>,
    k: usize,
    distinct: bool,
}

impl Selection {
    pub(crate) fn new(items: Vec<Item>, k: Option<u64>, distinct: bool) -> Result<Self> {
        limits::list_length("items", items.len() as u64)?;
        let k = k.map_or(items.len(), |k| usize::try_from(k).unwrap_or(usize::MAX));
        Ok(Self { items, k, distinct })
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
        self.k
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
