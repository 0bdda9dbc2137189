//! The keys of a spec that state a sudoku's regions, cages, candidates and constraints.

use std::collections::BTreeMap;

use super::candidates;
use crate::parse::tokens::{self, Row};
use crate::puzzle::rules::{Cage, Constraint};
use crate::puzzle::spec::KeyError;
use crate::puzzle::sudoku::SIDES;
use crate::puzzle::wording::counted;
use crate::puzzle::{Error, Result, Rules, Spec, Sudoku};

/// The rules, and the clues that stand in for a grid if the keys tell its side.
pub fn of_spec(spec: &Spec) -> Result<(Rules, Option<Vec<u8>>), KeyError> {
    let (mut rules, mut clues) = (Rules::default(), None);
    if let Some(side) = spec.size {
        if !SIDES.contains(&side) {
            return Err(("size", Error::new(format!("`size` is from 4 to 25, not {side}"))));
        }
        clues = Some(vec![0; side * side]);
    }
    if let Some(grid) = &spec.regions {
        rules.regions = regions(&grid.text()).map_err(|error| ("regions", error))?;
        clues = Some(vec![0; rules.regions.len()]);
        check(&rules, rules.regions.len().isqrt()).map_err(|error| ("regions", error))?;
    }
    if let Some(grid) = &spec.candidates {
        let marks = candidates::of_text(&grid.text()).map_err(|error| ("candidates", error))?;
        (rules.candidates, clues) = (marks.candidates, Some(marks.clues));
    }
    let mut cages = Rules::default();
    cages.extend(spec.cages.iter().cloned().map(Constraint::Cage));
    if let Some(clues) = clues.as_ref().filter(|_| spec.grid.is_none() && spec.file.is_none()) {
        check(&cages, clues.len().isqrt()).map_err(|error| ("cages", error))?;
    }
    check_apart(&spec.cages).map_err(|error| ("cages", error))?;
    rules.extend(cages.constraints);
    rules.extend(spec.constraints.iter().cloned());
    Ok((rules, clues))
}

/// A cell in two of a killer's cages is most often a slip of the pen.
fn check_apart(cages: &[Cage]) -> Result<()> {
    let mut cage_of = BTreeMap::new();
    for (number, cage) in (1..).zip(cages) {
        let is_taken = |&&at: &&_| *cage_of.entry(at).or_insert(number) != number;
        if let Some(name) = cage.cells.iter().find(is_taken).map(|at| at.sudoku_name()) {
            let error =
                Error::new(format!("cage {number} has {name}, which is in another cage too"));
            return Err(
                error.with_hint("cages that overlap go in `constraints`, with kind = \"cage\"")
            );
        }
    }
    Ok(())
}

/// Finds a fault early, while it can still be shown at its key.
fn check(rules: &Rules, side: usize) -> Result<()> {
    let blank = Sudoku::latin(side, vec![0; side * side])?;
    let rules = blank.rules().clone().and(rules)?;
    blank.with_rules(rules).map(drop)
}

/// A symbol for each cell: packed, or as words such as `12`, on one line or in rows.
fn regions(text: &str) -> Result<Vec<char>> {
    let rows = text.lines().filter(|line| !tokens::is_rule(line)).map(Row::of);
    let rows: Vec<_> = rows.filter(|row| row.filled().next().is_some()).collect();
    let words: Vec<_> = rows.iter().flat_map(Row::filled).map(|word| word.text).collect();
    let are_words = words.len() > 25
        && words.iter().all(|word| word.len() <= 2)
        && words.len().isqrt().pow(2) == words.len();
    let symbols: Vec<_> = match are_words {
        true => words.iter().map(|word| symbol_for(word)).collect(),
        false => words.iter().flat_map(|word| word.chars()).collect(),
    };
    let side = symbols.len().isqrt();
    let width = |row: &Row| if are_words { row.filled().count() } else { row.packed().words.len() };
    if let Some(row) = rows.iter().position(|row| rows.len() > 1 && width(row) != rows.len()) {
        let (number, found, wanted) = (row + 1, counted(width(&rows[row]), "cell"), rows.len());
        let cause = format!("row {number} of the regions has {found}, not {wanted}");
        return Err(Error::malformed(cause));
    } else if side * side != symbols.len() {
        let found = counted(symbols.len(), "cell");
        return Err(Error::malformed(format!("the regions have {found}, which is no square grid")));
    }
    Ok(symbols)
}

/// One character for a region's name. Numbers from 10 to 35 count on in letters.
fn symbol_for(word: &str) -> char {
    let number = word.parse().ok().and_then(|number| char::from_digit(number, 36));
    let bytes = word.bytes().fold(0, |code, byte| code << 8 | u32::from(byte));
    word.parse().ok().or(number).or(char::from_u32(0x10000 + bytes)).unwrap_or_default()
}
