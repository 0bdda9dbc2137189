//! What the symbols of a maze mean.

use std::str::FromStr;

use crate::parse::tokens::{WALLS, whole_number};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Cell, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Cell(Cell),
    Start,
    Goal,
}

pub const WALL: Meaning = Meaning::Cell(Cell::Wall);
const OPEN: Meaning = Meaning::Cell(Cell::Open);
const MEANINGS: [(&str, Meaning); 6] = [
    ("wall", WALL),
    ("open", OPEN),
    ("start", Meaning::Start),
    ("goal", Meaning::Goal),
    ("route", Meaning::Cell(Cell::Route)),
    ("dead-end", Meaning::Cell(Cell::DeadEnd)),
];

/// Meanings for the symbols of a maze, which add to the usual ones or replace them. It parses from
/// a list such as `wall=0,wall=4,open=1,start=2,goal=3`; `space` and `comma` spell those two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    given: Vec<(String, Meaning)>,
    /// For the symbols that have no other meaning.
    fallback: Vec<(String, Meaning)>,
}

/// Which symbols a grid may use without a legend.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Digits,
    Characters,
    Pacman,
}

impl Legend {
    pub(crate) fn given(&self, symbol: &str) -> Option<Meaning> {
        look_up(&self.given, symbol)
    }

    pub(crate) fn gives(&self, symbol: char) -> bool {
        self.given(symbol.encode_utf8(&mut [0; 4])).is_some()
    }

    /// This legend, with the meanings of `other` for the symbols that have no meaning at all.
    pub(crate) fn with_fallback(mut self, other: &Self) -> Self {
        self.fallback.extend_from_slice(&other.given);
        self
    }

    /// This legend, with the marks of a maze on one line for the symbols that have no other meaning.
    pub(crate) fn with_joined_marks(&self) -> Self {
        let marks = [("o", Cell::Route), ("x", Cell::DeadEnd)];
        let marks = marks.map(|(symbol, cell)| (symbol.to_owned(), Meaning::Cell(cell)));
        Self { fallback: [&marks[..], &self.fallback[..]].concat(), ..self.clone() }
    }

    /// Whether the legend itself gives a character a meaning.
    pub(crate) fn adds(&self, symbol: char) -> bool {
        let mut symbols = self.given.iter().chain(&self.fallback);
        symbols.any(|(known, _)| known.chars().eq([symbol]))
    }

    /// This legend, with `other` for the symbols that it leaves out.
    pub(crate) fn over(&self, other: &Self) -> Self {
        Self { given: [&other.given[..], &self.given[..]].concat(), ..self.clone() }
    }

    pub(crate) fn meaning(&self, symbol: &str, dialect: Dialect) -> Option<Meaning> {
        let whole = whole_number(symbol).filter(|_| symbol.contains('.')).map(|it| it.to_string());
        let plain = whole.as_deref().unwrap_or(symbol);
        let given = self.given(symbol).or_else(|| self.given(plain));
        given.or_else(|| usual(plain, dialect)).or_else(|| look_up(&self.fallback, symbol))
    }

    /// What a character means in a grid of characters.
    pub(crate) fn of_character(&self, symbol: char) -> Option<Meaning> {
        self.meaning(symbol.encode_utf8(&mut [0; 4]), Dialect::Characters)
    }

    pub(crate) fn knows(&self, symbol: char) -> bool {
        self.of_character(symbol).is_some()
    }
}

fn look_up(meanings: &[(String, Meaning)], symbol: &str) -> Option<Meaning> {
    meanings.iter().rfind(|(known, _)| known == symbol).map(|&(_, meaning)| meaning)
}

fn usual(symbol: &str, dialect: Dialect) -> Option<Meaning> {
    Some(match (dialect, symbol.parse::<char>().ok()?.to_ascii_uppercase()) {
        (Dialect::Pacman, '.') => Meaning::Goal,
        (Dialect::Pacman, 'G' | 'O' | '1'..='4') => OPEN,
        (_, 'S' | 'A' | 'P') => Meaning::Start,
        (_, 'G' | 'E' | 'B' | 'F') => Meaning::Goal,
        (Dialect::Digits, digit @ '0'..='3') => Meaning::Cell(Cell::from_low_bits(digit as u8)),
        (Dialect::Digits, _) => return None,
        (_, wall) if WALLS.contains(&wall) => WALL,
        (_, ' ' | '\u{a0}' | '.' | '-') => OPEN,
        _ => return None,
    })
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let pair = |pair: &str| {
            let (name, symbol) =
                pair.split_once('=').filter(|(_, symbol)| !symbol.is_empty()).ok_or_else(|| {
                    Error::bad_option(format!("{} is not MEANING=SYMBOL", quoted(pair)))
                        .with_hint("write a legend as in wall=0,open=1,start=2,goal=3")
                })?;
            let name = name.trim().to_lowercase().replace('_', "-");
            let meaning = MEANINGS.iter().find(|(known, _)| *known == name);
            let unknown = || Error::unknown("meaning", &name, &MEANINGS.map(|(known, _)| known));
            let symbol = match symbol.trim() {
                "space" | "" => " ",
                "comma" => ",",
                symbol => symbol,
            };
            Ok((symbol.to_owned(), meaning.ok_or_else(unknown)?.1))
        };
        Ok(Self { given: text.split(',').map(pair).collect::<Result<_>>()?, fallback: Vec::new() })
    }
}
