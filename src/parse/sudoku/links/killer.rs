//! The two notations that hold a 9×9 killer sudoku in one word.

use std::collections::BTreeMap;

use crate::parse::ReadOptions;
use crate::puzzle::rules::{Cage, Constraint, POINTERS, SUMS};
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{Error, Position, Result, Rule, Rules, Sudoku};

pub fn is_jsudoku(word: &str) -> bool {
    let mut parts = word.split(':');
    let is_flag = |part: &str| part.len() < 3 && part.chars().all(char::is_alphabetic);
    parts.next() == Some("3x3")
        && parts.next().is_some_and(is_flag)
        && parts.next().is_some_and(is_flag)
}

/// `3x3::k:`, or `3x3:d:k:` with both diagonals, and for each cell its sum × 256 + its cage's label.
pub fn jsudoku(word: &str, options: &ReadOptions) -> Result<Sudoku> {
    let lower = word.to_ascii_lowercase();
    let (numbers, diagonal) = match lower.split_once("k:") {
        Some(("3x3::", numbers)) => (numbers, None),
        Some(("3x3:d:", numbers)) => (numbers, Some(Rule::Diagonal)),
        _ => return Err(Error::malformed("a JSudoku killer begins with `3x3::k:` or `3x3:d:k:`")),
    };
    let numbers: Vec<_> = numbers.split_terminator(':').collect();
    if numbers.len() != 81 {
        let found = counted(numbers.len(), "number");
        let cause = format!("a JSudoku killer has 81 numbers, and this has {found}");
        return Err(Error::malformed(cause));
    }
    let mut cages = BTreeMap::<u32, Vec<_>>::new();
    for (cell, number) in numbers.into_iter().enumerate() {
        let at = Position::of_index(cell, 9);
        let code = number.parse().map_err(|_| {
            Error::malformed(format!("{} for {} is not a number", quoted(number), at.sudoku_name()))
        })?;
        cages.entry(code).or_default().push(at);
    }
    let caged = cages.into_iter().filter(|(code, _)| code / 256 > 0);
    killer(caged.map(|(code, cells)| Cage::new(cells, Some(code / 256))), diagonal, options)
}

/// Whether a word is a killer in 81 characters, or was one before it lost or gained a few.
pub fn is_arrows(word: &str) -> bool {
    let count = |symbols: &str| word.matches(|symbol| symbols.contains(symbol)).count();
    let is_known = |symbol| SUMS.contains(symbol) || POINTERS.iter().any(|it| it.0 == symbol);
    // A classic sudoku has dots and commas too, and the row of a maze has arrows and no sums.
    (60..=100).contains(&word.len())
        && count("<>^`'") > 0
        && count(SUMS) > 0
        && (count("<^`") >= 20 && count(SUMS) >= 9
            || word.chars().all(is_known) && cages(word).is_ok())
}

/// One cell of each cage holds its sum, and the others point to a cell of the same cage.
pub fn arrows(word: &str, options: &ReadOptions) -> Result<Sudoku> {
    killer(cages(word)?.into_iter(), None, options)
}

fn cages(word: &str) -> Result<Vec<Cage>> {
    let symbols: Vec<_> = word.chars().collect();
    if symbols.len() != 81 {
        let found = symbols.len();
        return Err(Error::malformed(format!("a killer string has 81 characters, not {found}")));
    }
    let mut cages = BTreeMap::new();
    for start in (0..81).map(|cell| Position::of_index(cell, 9)) {
        let (head, sum) = head_of(start, &symbols)?;
        let sum = Some(sum).filter(|&sum| sum > 0);
        cages.entry(head).or_insert_with(|| Cage::new(Vec::new(), sum)).cells.push(start);
    }
    // A lone `0` is how the notation leaves a cell uncaged.
    Ok(cages.into_values().filter(|cage| cage.sum.is_some() || cage.cells.len() > 1).collect())
}

/// The cell that a chain of pointers leads to, and the sum there.
fn head_of(start: Position, symbols: &[char]) -> Result<(Position, u32)> {
    let mut at = start;
    for _ in symbols {
        let symbol = symbols[at.row * 9 + at.col];
        if let Some(sum) = SUMS.find(symbol) {
            return Ok((at, sum as u32));
        }
        let name = at.sudoku_name();
        let fault =
            |what| Error::malformed(format!("{} at {name} {what}", quoted(&symbol.to_string())));
        let pointer = POINTERS.iter().find(|pointer| pointer.0 == symbol);
        at = at.step(pointer.ok_or_else(|| fault("is neither a sum nor a pointer"))?.1);
        if at.row >= 9 || at.col >= 9 {
            return Err(fault("points out of the grid"));
        }
    }
    Err(Error::malformed(format!("the pointers from {} go round in a circle", start.sudoku_name())))
}

fn killer(
    cages: impl Iterator<Item = Cage>,
    diagonal: Option<Rule>,
    options: &ReadOptions,
) -> Result<Sudoku> {
    let mut rules = Rules::from_iter(diagonal);
    rules.extend(cages.map(Constraint::Cage));
    options.sudoku(None, vec![0; 81], rules)
}
