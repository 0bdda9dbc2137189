//! The patterns of `--ignore`.

use std::fmt;
use std::str::FromStr;

use regex_automata::meta::Regex;

use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Result};

/// A regular expression, in the syntax of the `regex` crate, that may match anywhere in a line.
#[derive(Clone)]
pub struct Pattern {
    text: String,
    regex: Regex,
}

impl Pattern {
    pub(crate) fn matches(&self, line: &str) -> bool {
        self.regex.is_match(line)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let regex = Regex::new(text).map_err(|error| {
            let whole = error.syntax_error().map_or(error.to_string(), ToString::to_string);
            let reason = whole.rsplit("error: ").next().unwrap_or_default();
            Error::bad_option(format!("{} is not a regular expression: {reason}", quoted(text)))
        })?;
        Ok(Self { text: text.to_owned(), regex })
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.text.fmt(f)
    }
}
