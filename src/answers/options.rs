//! How strictly answers are read and judged.

use std::str::FromStr;

use crate::input::Pattern;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Result};

/// What `check`, `diff`, `verify` and `grade` make of a text of answers.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct JudgeOptions {
    /// Make it a fault that a line was passed over; in a comparison, that such lines differ.
    pub strict: bool,
    /// Set aside the lines that match any of these, before anything is read.
    pub ignore: Vec<Pattern>,
    /// Take only the final answer out of each response.
    pub extract: Option<Extract>,
    /// Want the solutions in the order in which the textbook search finds them.
    pub ordered: bool,
    /// The column by which the rows of a table of answers are joined to their puzzles.
    pub id: Option<String>,
    /// The column of the puzzles whose value each verdict carries as its group.
    pub by: Option<String>,
}

impl JudgeOptions {
    /// Whether a bare line of 81 digits that solves its puzzle needs no further look.
    pub(crate) fn accepts_plain_grids(&self) -> bool {
        !self.ordered
            && self.ignore.is_empty()
            && matches!(self.extract, None | Some(Extract::Last))
    }
}

/// Where the final answer stands in a long response. It parses from `last`, `fence` or `tag:NAME`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extract {
    /// It is the last answer in the text.
    Last,
    /// It is in the last block of code.
    Fence,
    /// It is in the last tag of this name.
    Tag(String),
}

impl FromStr for Extract {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.strip_prefix("tag:").map(|name| name.trim_matches(['<', '>']));
        match (text, name) {
            ("last", _) => Ok(Self::Last),
            ("fence", _) => Ok(Self::Fence),
            (_, Some(name)) if !name.is_empty() => Ok(Self::Tag(name.to_owned())),
            _ => Err(Error::bad_option(format!(
                "{} does not say where the answer stands",
                quoted(text)
            ))
            .with_hint("use last, fence or tag:NAME")),
        }
    }
}
