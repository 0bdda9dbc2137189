//! From the symbols in a sudoku's cells to their values.

use std::str::FromStr;

use crate::parse::tokens;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Result, Setting};

const ALPHANUMERIC: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The symbols of a sudoku, from its lowest value to its highest. It parses from ranges such as
/// `0-F`, `1-9A-G`, `A-P` or `0-15`, or from the symbols themselves, as in `WORDPLAYS`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(Vec<char>);

impl Symbols {
    fn from(first: usize, side: usize) -> Self {
        Self(ALPHANUMERIC.chars().skip(first).take(side).collect())
    }

    pub(crate) fn has(&self, symbol: char) -> bool {
        self.0.contains(&symbol.to_ascii_uppercase())
    }

    /// The alphabet that the content points to.
    fn implied(cells: &[&str], side: usize) -> Result<Self> {
        if side <= 9 {
            return Ok(Self::from(1, side));
        }
        let number = |cell: &&str| ordinal(cell).filter(|_| side >= 24 || !is_blank(cell));
        let (lowest, highest) = (
            cells.iter().filter_map(number).filter(|&number| number > 0).min(),
            cells.iter().filter_map(number).max().unwrap_or(0),
        );
        let has_letters = cells.iter().any(|cell| cell.starts_with(char::is_alphabetic));
        if has_letters && lowest.is_some_and(|lowest| lowest >= 10) {
            return match highest > side {
                true => Ok(Self::from(10, side)),
                false => Err(Error::ambiguous("the letters could count from 1 or from 10")
                    .advising("say which with {}, such as A-P or 1-G", &[Setting::Symbols])),
            };
        }
        let zeros = |row: &[&str]| row.iter().filter(|cell| ordinal(cell) == Some(0)).count();
        let zero_is_clue = zeros(cells) > 0
            && !cells.iter().any(|cell| ordinal(cell) == Some(side))
            && (cells.iter().any(|cell| is_blank(cell))
                || cells.chunks(side).all(|row| zeros(row) < 2));
        Ok(Self::from(usize::from(!zero_is_clue), side))
    }

    fn value(&self, cell: &str) -> Option<u8> {
        let symbol = match cell.parse::<char>() {
            Ok(symbol) => Some(symbol.to_ascii_uppercase()),
            Err(_) => ordinal(cell).and_then(|number| ALPHANUMERIC.chars().nth(number)),
        };
        match self.0.iter().position(|&known| Some(known) == symbol) {
            Some(place) => Some(place as u8 + 1),
            None => (is_blank(cell) || symbol == Some('0')).then_some(0),
        }
    }
}

impl FromStr for Symbols {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let range = |first, last| ALPHANUMERIC.get(ordinal(first)?..=ordinal(last)?);
        let upper = text.trim().to_ascii_uppercase();
        let spelled = match upper.split('-').collect::<Vec<_>>()[..] {
            [all] => Some(all),
            [first, last] | [first, "9A", last] => range(first, last),
            _ => None,
        };
        let symbols: Vec<_> = spelled.unwrap_or("").chars().collect();
        let repeats = (1..symbols.len().min(26)).any(|at| symbols[..at].contains(&symbols[at]));
        if repeats || !(4..=25).contains(&symbols.len()) {
            let error =
                Error::bad_option(format!("{} is not an alphabet of 4 to 25", quoted(text)));
            return Err(error.with_hint("write a range such as 0-F, 1-G or A-P"));
        }
        Ok(Self(symbols))
    }
}

/// Whether a cell is empty in every alphabet. `0` is not, and `X` is only where it is no letter.
pub fn is_blank(cell: &str) -> bool {
    matches!(
        cell,
        "" | "." | "*" | "_" | "-" | "?" | "x" | "X" | " " | "·" | "-1" | ".." | "__" | "--"
    )
}

/// Whether a word might be a whole puzzle, damaged or not.
pub fn might_be_whole(word: &str) -> bool {
    let usual = word.bytes().filter(|byte| byte.is_ascii_digit() || b".*_".contains(byte)).count();
    word.len() >= 16 && (2 * usual > word.len() || (word.len() > 60 && !word.contains('/')))
}

/// A cell as a number, with the letters counting on from 10.
pub fn ordinal(cell: &str) -> Option<usize> {
    match cell.as_bytes() {
        &[single] => char::from(single).to_digit(36).map(|digit| digit as usize),
        _ => tokens::whole_number(cell).and_then(|number| number.try_into().ok()),
    }
}

/// The values of a grid's cells, or the error and the cell that it is about.
pub fn values(
    cells: &[&str],
    side: usize,
    given: Option<&Symbols>,
) -> Result<Vec<u8>, (Error, usize)> {
    let symbols = match given {
        Some(given) if given.0.len() == side => given.clone(),
        Some(given) => {
            let cause = format!("{} symbols do not fit a {side}×{side} grid", given.0.len());
            return Err((Error::new(cause), 0));
        }
        None => Symbols::implied(cells, side).map_err(|error| (error, 0))?,
    };
    let value = |(at, cell): (usize, &&str)| {
        symbols.value(cell).ok_or_else(|| {
            let digits = cell.trim_matches(['u', '*', '#']);
            let ascending = digits.as_bytes().is_sorted_by(|a, b| a < b);
            if side <= 9 && cell.len() > 1 && ascending && digits.parse::<u32>().is_ok() {
                let cause =
                    format!("{} may be candidates, but the grid is not one of them", quoted(cell));
                let hint = "in a grid of candidates, every cell has its digits, and none is blank";
                return (Error::malformed(cause).with_hint(hint), at);
            }
            let cause = format!("{} is no value or blank of a {side}×{side} sudoku", quoted(cell));
            (Error::malformed(cause).advising("{} names another alphabet", &[Setting::Symbols]), at)
        })
    };
    cells.iter().enumerate().map(value).collect()
}
