//! What has been gathered so far from the keys of one f-puzzles puzzle.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::puzzle::rules::Constraint;
use crate::puzzle::{Details, Loss};

#[derive(Default)]
pub struct Reader {
    pub side: usize,
    pub constraints: Vec<Constraint>,
    /// The cells, counted from 1, on which add-ons draw those constraints.
    pub added_on: BTreeSet<[usize; 2]>,
    /// What `disjointgroups` would ask of this grid's regions.
    pub disjoint: Vec<Constraint>,
    pub details: Details,
    /// The values of the stored solution, with 0 for one that is no number.
    pub solution: Option<Vec<u8>>,
    pub unread: Vec<Loss>,
    /// The first thing that may state a rule which the data does not.
    pub doubt: Option<String>,
}

impl Reader {
    pub fn lose(&mut self, what: &str) {
        let loss = Loss::unread(what);
        if !self.unread.contains(&loss) && self.unread.len() < 16 {
            self.unread.push(loss);
        }
    }

    /// Passes over something that may be a rule.
    pub fn doubt(&mut self, what: &str) {
        self.lose(what);
        self.doubt.get_or_insert_with(|| what.to_owned());
    }
}

/// A string's content, or any other value as JSON.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// A whole number, which may be written as a string.
pub fn number<N: std::str::FromStr>(value: &Value) -> Option<N> {
    text(value).trim().parse().ok()
}
