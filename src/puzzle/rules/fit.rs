//! Checks constraints against a grid, and puts them in the one form that equal constraints share.

use super::constraint::{Cage, Constraint};
use super::named::{Rule, windows};
use crate::puzzle::wording::counted;
use crate::puzzle::{Error, Position, Result, limits};

const DIAGONALS: [Constraint; 2] = [Constraint::FallingDiagonal {}, Constraint::RisingDiagonal {}];

/// The most cells that a bulb may have.
const BULB_CELLS: usize = 4;

/// The constraints in order and without repeats, if each is well formed.
pub fn fitted(mut constraints: Vec<Constraint>, side: usize) -> Result<Vec<Constraint>> {
    limits::list_length("constraints", constraints.len() as u64)?;
    let mut cages = 0;
    for constraint in &mut constraints {
        if let Constraint::Cage(cage) = constraint {
            cages += 1;
            fit_cage(cage, cages, side)?;
            continue;
        }
        fit(constraint, side).map_err(|fault| {
            let first = constraint.cells(side).first().map(|at| at.sudoku_name());
            let place = first.map(|name| format!(" at {name}"));
            Error::new(format!("the {}{} {fault}", constraint.name(), place.unwrap_or_default()))
        })?;
    }
    let both = Constraint::Named(Rule::Diagonal);
    if constraints.contains(&both) || DIAGONALS.iter().all(|one| constraints.contains(one)) {
        constraints.retain(|constraint| !DIAGONALS.contains(constraint));
        constraints.push(both);
    }
    let windows = window_regions(side);
    if side.isqrt().pow(2) == side && windows.iter().all(|window| constraints.contains(window)) {
        constraints.retain(|constraint| !windows.contains(constraint));
        constraints.push(Constraint::Named(Rule::Windoku));
    }
    constraints.sort_unstable();
    constraints.dedup_by(|later, earlier| later == earlier || merge(later, earlier));
    Ok(constraints)
}

/// The windoku rule as an extra region for each window.
pub fn window_regions(side: usize) -> Vec<Constraint> {
    let cells = |window: Vec<_>| window.into_iter().map(|cell| Position::of_index(cell, side));
    windows(side)
        .into_iter()
        .map(|it| Constraint::ExtraRegion { cells: cells(it).collect() })
        .collect()
}

/// A cage is named by its number, since a killer has many and its cells may be what is at fault.
fn fit_cage(cage: &mut Cage, number: usize, side: usize) -> Result<()> {
    if side > limits::KILLER_SIDE {
        return Err(limits::exceeded(format!("a side of {side}"), "16 for a grid with cages"));
    }
    let fault = |what: String| Error::new(format!("cage {number} {what}"));
    inside(&cage.cells, side).and(set(&mut cage.cells, side)).map_err(fault)?;
    let size = cage.cells.len();
    let least = size * (size + 1) / 2;
    let most = least + size * (side - size);
    match cage.sum.filter(|&sum| !(least..=most).contains(&(sum as usize))) {
        Some(sum) => Err(fault(format!(
            "at {} cannot add up to {sum}: the sums of {} are {least} to {most}",
            cage.cells[0].sudoku_name(),
            counted(size, "cell"),
        ))),
        None => Ok(()),
    }
}

/// Moves the cells of a later constraint to an earlier one, if both only mark cells in one way.
fn merge(later: &mut Constraint, earlier: &mut Constraint) -> bool {
    use Constraint::{BoxIndexer, ColumnIndexer, Even, Maximum, Minimum, Odd, RowIndexer};
    match (later, earlier) {
        (Odd { cells: more }, Odd { cells })
        | (Even { cells: more }, Even { cells })
        | (Maximum { cells: more }, Maximum { cells })
        | (Minimum { cells: more }, Minimum { cells })
        | (ColumnIndexer { cells: more }, ColumnIndexer { cells })
        | (RowIndexer { cells: more }, RowIndexer { cells })
        | (BoxIndexer { cells: more }, BoxIndexer { cells }) => {
            cells.append(more);
            cells.sort_unstable();
            cells.dedup();
            true
        }
        _ => false,
    }
}

/// An error is the end of a sentence about the constraint.
fn fit(constraint: &mut Constraint, side: usize) -> Result<(), String> {
    use Constraint as C;
    let area = side * side;
    inside(&constraint.cells(side), side)?;
    let is_diagonal = matches!(constraint, C::LittleKiller { .. });
    let half = if matches!(constraint, C::Lockout { .. }) { side / 2 } else { side.div_ceil(2) };
    match constraint {
        C::Named(_) | C::Cage(_) | C::NoXv {} => Ok(()),
        C::FallingDiagonal {} | C::RisingDiagonal {} => Ok(()),
        C::NoDifference { difference: 1 } => {
            *constraint = C::Named(Rule::NonConsecutive);
            Ok(())
        }
        C::NoDifference { difference } => number("difference", *difference, 1, side - 1),
        C::NoRatio { ratio } => number("ratio", *ratio, 2, side),
        C::Region { cells } | C::ExtraRegion { cells } => set(cells, side),
        C::Odd { cells }
        | C::Even { cells }
        | C::Maximum { cells }
        | C::Minimum { cells }
        | C::ColumnIndexer { cells }
        | C::RowIndexer { cells }
        | C::BoxIndexer { cells } => set(cells, area),
        C::Difference { cells, difference } => {
            set(cells, 2).and(number("difference", *difference, 0, side - 1))
        }
        C::Ratio { cells, ratio } => set(cells, 2).and(number("ratio", *ratio, 1, side)),
        C::Xv { cells, sum: 5 | 10 } => set(cells, 2),
        C::Xv { sum, .. } => Err(format!("has the sum {sum}, which must be 5 or 10")),
        C::Quadruple { cells, values } => {
            values.sort_unstable();
            set(cells, side)?;
            if values.is_empty() || values.len() > cells.len() {
                let (found, most) = (counted(values.len(), "value"), cells.len());
                return Err(format!("has {found}, and needs 1 to {most}"));
            }
            values.iter().try_for_each(|&value| number("value", value, 1, side))
        }
        C::Clone { cells, copy } if cells.len() != copy.len() => {
            Err(format!("has {}, and its copy {}", counted(cells.len(), "cell"), copy.len()))
        }
        C::Clone { cells, .. } => length(cells, 1, area),
        C::Arrow { bulb, .. } if bulb.len() > 1 && side > 9 => {
            Err("has a bulb of several cells, which needs a side of 9 or less".into())
        }
        C::Arrow { bulb, cells } => set(&mut bulb.clone(), BULB_CELLS)
            .map_err(|fault| format!("has a bulb that {fault}"))
            .and(length(cells, 1, area)),
        C::Skyscraper { count, .. } if !(1..=side).contains(&usize::from(*count)) => {
            number("count", *count, 1, side)
        }
        C::LittleKiller { ray, .. }
        | C::Sandwich { ray, .. }
        | C::XSum { ray, .. }
        | C::Skyscraper { ray, .. } => {
            inside(&[ray.start], side)?;
            if ray.direction.is_diagonal() != is_diagonal {
                let wanted = if is_diagonal { "a diagonal" } else { "a row or a column" };
                Err(format!("runs {}, and must run along {wanted}", ray.direction.name()))
            } else if ray.clue().iter().all(|index| (1..=side).contains(index)) {
                Err("must start at the edge, and run into the grid".into())
            } else {
                Ok(())
            }
        }
        C::Whispers { cells, difference } | C::Lockout { cells, difference } => {
            if *difference == 0 {
                *difference = half as u8;
            }
            length(cells, 2, area).and(number("difference", *difference, 1, side - 1))
        }
        C::DoubleArrow { cells } => length(cells, 3, area),
        C::Thermometer { cells }
        | C::SlowThermometer { cells }
        | C::Palindrome { cells }
        | C::BetweenLine { cells }
        | C::Renban { cells }
        | C::RegionSumLine { cells }
        | C::EntropicLine { cells }
        | C::ModularLine { cells }
        | C::Nabner { cells }
        | C::ZipperLine { cells } => length(cells, 2, area),
    }
}

fn inside(cells: &[Position], side: usize) -> Result<(), String> {
    match cells.iter().find(|at| at.row >= side || at.col >= side) {
        Some(at) => Err(format!("has {}, which is outside a {side}×{side} grid", at.sudoku_name())),
        None => Ok(()),
    }
}

/// Sorts cells whose order means nothing, and of which none may come twice.
fn set(cells: &mut [Position], most: usize) -> Result<(), String> {
    cells.sort_unstable();
    match cells.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(format!("has {} twice", pair[0].sudoku_name())),
        None => length(cells, 1, most),
    }
}

fn length(cells: &[Position], least: usize, most: usize) -> Result<(), String> {
    if (least..=most).contains(&cells.len()) {
        return Ok(());
    }
    Err(format!("has {}, and needs {least} to {most}", counted(cells.len(), "cell")))
}

fn number(what: &str, number: u8, least: usize, most: usize) -> Result<(), String> {
    if (least..=most).contains(&usize::from(number)) {
        return Ok(());
    }
    Err(format!("has the {what} {number}, which must be from {least} to {most}"))
}
