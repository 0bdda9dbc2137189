//! The rules that hold for the whole grid and need only a name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};

use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Result};

/// A rule that needs no more than its name. It parses from that name, and displays as it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rule {
    /// No value twice on either long diagonal.
    Diagonal,
    /// No value twice in a window: a box-sized square, one cell from the edge and from the next.
    Windoku,
    /// No value twice at the same place of different boxes.
    Disjoint,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Cells that share a side differ by more than one.
    NonConsecutive,
    /// There are no boxes.
    Latin,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[
        Self::Diagonal,
        Self::Windoku,
        Self::Disjoint,
        Self::AntiKnight,
        Self::AntiKing,
        Self::NonConsecutive,
        Self::Latin,
    ];

    /// Its name, such as `anti-knight`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
            Self::Disjoint => "disjoint",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::NonConsecutive => "non-consecutive",
            Self::Latin => "latin",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '_', ' '], "");
        match plain(name).as_str() {
            "x" => Ok(Self::Diagonal),
            "hyper" => Ok(Self::Windoku),
            "killer" | "jigsaw" => Err(Error::new(format!("{} is more than a name", quoted(name)))
                .with_hint("a spec states it with `cages` or `regions`")),
            given => {
                let names: Vec<_> = Self::ALL.iter().map(|rule| rule.name()).collect();
                let found = Self::ALL.iter().find(|rule| plain(rule.name()) == given);
                found.copied().ok_or_else(|| Error::unknown("rule", name, &names))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(|error: Error| {
            let words: Vec<_> = [error.message()].into_iter().chain(error.hint()).collect();
            serde::de::Error::custom(words.join(": "))
        })
    }
}

/// The windows of a grid whose side is a square number.
pub fn windows(side: usize) -> Vec<Vec<usize>> {
    let width = side.isqrt();
    let starts = || (1..side - 1).step_by(width + 1);
    let window = |top: usize, left: usize| {
        (0..side).map(|n| (top + n / width) * side + left + n % width).collect()
    };
    starts().flat_map(|top| starts().map(move |left| window(top, left))).collect()
}
