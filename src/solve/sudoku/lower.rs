//! Lowers each constraint of a sudoku to primitives. No other part of the solver knows a constraint.

use super::automaton::Memory;
use super::model::{Model, Primitive, every_two, terms};
use crate::puzzle::groups::{BESIDE, Bond, pairs};
use crate::puzzle::rules::Constraint;
use crate::puzzle::{Position, Rule, Sudoku};

/// A primitive, and what a trace says of a value that breaks it.
pub type Lowered = (Primitive, &'static str);

/// Everything that a grid asks but for its clues and candidates. The rows come first, then the
/// columns, and then the boxes or regions.
pub fn lower(grid: &Sudoku) -> Vec<Lowered> {
    let (mut lowered, mut model) = (Vec::new(), Model::new(grid.side()));
    for group in grid.groups() {
        lowered.push((Primitive::Different(group.cells), found_by(group.bond)));
    }
    for constraint in grid.constraints() {
        let objection = add(constraint, grid, &mut model);
        lowered.extend(model.primitives.drain(..).map(|primitive| (primitive, objection)));
    }
    lowered
}

fn found_by(bond: Bond) -> &'static str {
    match bond {
        Bond::Row => "in the row",
        Bond::Column => "in the column",
        Bond::Box => "in the box",
        Bond::Region => "in the region",
        Bond::Diagonal => "on the diagonal",
        Bond::Window => "in the window",
        Bond::Disjoint => "in the disjoint group",
        Bond::Cage => "in the cage",
        Bond::Knight => "a knight's move away",
        Bond::King => "a king's move away",
    }
}

/// Adds a constraint's primitives, and returns what a trace says of a value that breaks them.
fn add(constraint: &Constraint, grid: &Sudoku, model: &mut Model) -> &'static str {
    use Constraint as C;
    let side = grid.side();
    let indices = |cells: &[Position]| Vec::from_iter(cells.iter().map(|&at| grid.index_of(at)));
    let cells = &indices(&constraint.cells(side))[..];
    let has_ratio = |ratio: u8| move |a: i32, b: i32| a.max(b) == a.min(b) * i32::from(ratio);
    let is_dot = |other: &C| matches!(other, C::Difference { .. } | C::Ratio { .. });
    match constraint {
        // These only keep values from repeating, which `Sudoku::groups` has said already.
        C::Named(
            Rule::Diagonal
            | Rule::Windoku
            | Rule::Disjoint
            | Rule::AntiKnight
            | Rule::AntiKing
            | Rule::Latin,
        )
        | C::FallingDiagonal {}
        | C::RisingDiagonal {}
        | C::Region { .. }
        | C::ExtraRegion { .. } => "",
        C::Named(Rule::NonConsecutive) => {
            model.pairs(&unmarked(grid, is_dot), &|a, b| (a - b).abs() != 1);
            "consecutive with a neighbour"
        }
        C::Cage(cage) => {
            if let Some(sum) = cage.sum {
                model.sum(terms(cells, 1), sum.into());
            }
            "against the cage's sum"
        }
        &C::NoDifference { difference } => {
            model.pairs(&unmarked(grid, is_dot), &|a, b| (a - b).abs() != i32::from(difference));
            "at the barred difference from a neighbour"
        }
        &C::NoRatio { ratio } => {
            model.pairs(&unmarked(grid, is_dot), &|a, b| !has_ratio(ratio)(a, b));
            "in the barred ratio to a neighbour"
        }
        C::NoXv {} => {
            let unmarked = unmarked(grid, |other| matches!(other, C::Xv { .. }));
            model.pairs(&unmarked, &|a, b| a + b != 5 && a + b != 10);
            "5 or 10 with a neighbour"
        }
        C::Odd { .. } => {
            model.only(cells, &|value| value % 2 == 1);
            "not odd"
        }
        C::Even { .. } => {
            model.only(cells, &|value| value % 2 == 0);
            "not even"
        }
        C::Maximum { .. } => {
            model.pairs(&border(cells, side), &|inside, outside| inside > outside);
            "against the maximum"
        }
        C::Minimum { .. } => {
            model.pairs(&border(cells, side), &|inside, outside| inside < outside);
            "against the minimum"
        }
        &C::Difference { difference, .. } => {
            model.pairs(&steps(cells, 1), &|a, b| (a - b).abs() == i32::from(difference));
            "against the white dot"
        }
        &C::Ratio { ratio, .. } => {
            model.pairs(&steps(cells, 1), &has_ratio(ratio));
            "against the black dot"
        }
        &C::Xv { sum, .. } => {
            model.sum(terms(cells, 1), sum.into());
            "against the X or V"
        }
        C::Quadruple { values, .. } => {
            quadruple(cells, values, model);
            "against the quadruple"
        }
        C::Clone { cells, copy } => {
            let places = indices(cells).into_iter().zip(indices(copy)).map(Into::into);
            model.pairs(&Vec::from_iter(places), &|a, b| a == b);
            "unlike its clone"
        }
        C::Arrow { bulb, cells } => {
            let digits = indices(bulb).into_iter().rev().zip((0..).map(|power| -10_i32.pow(power)));
            model.sum(digits.chain(terms(&indices(cells), 1)).collect(), 0);
            "against the arrow"
        }
        &C::LittleKiller { sum, .. } => {
            model.sum(terms(cells, 1), sum.into());
            "against the little killer's sum"
        }
        &C::Sandwich { sum, .. } => {
            sandwich(cells, sum, model);
            "against the sandwich sum"
        }
        &C::XSum { sum, .. } => {
            x_sum(cells, sum, model);
            "against the X-sum"
        }
        &C::Skyscraper { count, .. } => {
            skyscraper(cells, count.into(), model);
            "against the skyscraper clue"
        }
        C::ColumnIndexer { .. } => {
            let row = |cell| Vec::from_iter((0..side).map(|col| cell / side * side + col));
            cells.iter().for_each(|&cell| indexer(cell, &row(cell), model));
            "against the column indexer"
        }
        C::RowIndexer { .. } => {
            let column = |cell| Vec::from_iter((0..side).map(|row| row * side + cell % side));
            cells.iter().for_each(|&cell| indexer(cell, &column(cell), model));
            "against the row indexer"
        }
        C::BoxIndexer { cells } => {
            for &at in cells {
                let region = indices(&grid.region_around(at).unwrap_or_default());
                indexer(grid.index_of(at), &region, model);
            }
            "against the box indexer"
        }
        C::Thermometer { .. } => {
            model.pairs(&steps(cells, 1), &|a, b| a < b);
            model.different(cells);
            "against the thermometer"
        }
        C::SlowThermometer { .. } => {
            model.pairs(&steps(cells, 1), &|a, b| a <= b);
            "against the slow thermometer"
        }
        C::Palindrome { .. } => {
            model.pairs(&mirrored(cells), &|a, b| a == b);
            "against the palindrome"
        }
        C::BetweenLine { .. } => {
            bounded(cells, 0, &|low, inner, high| low < inner && inner < high, model);
            "against the between line"
        }
        &C::Lockout { difference, .. } => {
            bounded(cells, difference, &|low, inner, high| inner < low || high < inner, model);
            "against the lockout line"
        }
        C::Renban { .. } => {
            let length = std::collections::BTreeSet::from_iter(cells).len() as i32;
            model.spaced(cells, &|difference| difference < length);
            "against the renban line"
        }
        C::Nabner { .. } => {
            model.spaced(cells, &|difference| difference > 1);
            "against the nabner line"
        }
        &C::Whispers { difference, .. } => {
            model.pairs(&steps(cells, 1), &|a, b| (a - b).abs() >= i32::from(difference));
            "against the whispers line"
        }
        C::RegionSumLine { cells } => {
            let region = |&at: &Position| Some((grid.region_around(at)?[0], grid.index_of(at)));
            let counted: Vec<_> = cells.iter().filter_map(region).collect();
            let runs = counted.chunk_by(|a, b| a.0 == b.0);
            let parts = runs.map(|run| run.iter().map(|it| it.1).collect());
            same_totals(&Vec::from_iter(parts), model);
            "against the region sum line"
        }
        C::EntropicLine { .. } => {
            let (outer, highest) = ((side as i32 + 1) / 3, side as i32);
            let third = |value| i32::from(value > outer) + i32::from(value > highest - outer);
            cycling(cells, &third, model);
            "against the entropic line"
        }
        C::ModularLine { .. } => {
            cycling(cells, &|value| value % 3, model);
            "against the modular line"
        }
        C::DoubleArrow { .. } => {
            let last = cells.len() - 1;
            model.equal_totals(&cells[1..last], &[cells[0], cells[last]]);
            "against the double arrow"
        }
        C::ZipperLine { .. } => {
            let middle = (cells.len() % 2 == 1).then(|| vec![cells[cells.len() / 2]]);
            let parts = middle.into_iter().chain(mirrored(cells).into_iter().map(Vec::from));
            same_totals(&Vec::from_iter(parts), model);
            "against the zipper line"
        }
    }
}

/// The pairs of cells that are so many steps apart along a line.
fn steps(line: &[usize], apart: usize) -> Vec<[usize; 2]> {
    line.windows(apart + 1).map(|cells| [cells[0], cells[apart]]).collect()
}

/// The pairs of cells that are equally far from the middle of a line.
fn mirrored(line: &[usize]) -> Vec<[usize; 2]> {
    (0..line.len() / 2).map(|place| [line[place], line[line.len() - 1 - place]]).collect()
}

/// The side neighbours that no mark of a certain sort joins.
fn unmarked(grid: &Sudoku, is_mark: fn(&Constraint) -> bool) -> Vec<[usize; 2]> {
    let marks = grid.constraints().iter().filter(|constraint| is_mark(constraint));
    let marked: Vec<_> = marks.map(|mark| mark.cells(grid.side())).collect();
    let joins =
        |mark: &Vec<_>, pair: &[_; 2]| mark.iter().all(|&at| pair.contains(&grid.index_of(at)));
    pairs(grid.side(), BESIDE).filter(|pair| !marked.iter().any(|mark| joins(mark, pair))).collect()
}

/// The side neighbours of which the first is among some cells, and the second is not.
fn border(cells: &[usize], side: usize) -> Vec<[usize; 2]> {
    let both_ways = pairs(side, BESIDE).flat_map(|[a, b]| [[a, b], [b, a]]);
    both_ways.filter(|[a, b]| cells.contains(a) && !cells.contains(b)).collect()
}

/// Every three cells in a row have a value of each of three classes.
fn cycling(line: &[usize], class: &dyn Fn(i32) -> i32, model: &mut Model) {
    model.pairs(&[steps(line, 1), steps(line, 2)].concat(), &|a, b| class(a) != class(b));
    model.pairs(&steps(line, 3), &|a, b| class(a) == class(b));
}

/// Some lists of cells have one total.
fn same_totals(parts: &[Vec<usize>], model: &mut Model) {
    // Comparing every two parts tells the search more than a chain does, unless they are too many.
    const MOST_PARTS_COMPARED: usize = 8;
    let numbers = Vec::from_iter(0..parts.len());
    let compared =
        if parts.len() <= MOST_PARTS_COMPARED { every_two(&numbers) } else { steps(&numbers, 1) };
    compared.into_iter().for_each(|[a, b]| model.equal_totals(&parts[a], &parts[b]));
}

/// A cell's value says where in a unit the number of its own place is.
fn indexer(cell: usize, unit: &[usize], model: &mut Model) {
    let own_place = unit.iter().take_while(|&&other| other != cell).count() as i32 + 1;
    for (place, &other) in (1..).zip(unit) {
        model.pairs(&[[cell, other]], &|a, b| (a == place) == (b == own_place));
    }
}

/// The ends of a line differ by at least `gap`, and each inner value passes a test against the
/// lower end and the higher. The machine reads both ends first.
fn bounded(line: &[usize], gap: u8, test: &dyn Fn(i32, i32, i32) -> bool, model: &mut Model) {
    let last = line.len() - 1;
    let step = |memory @ [low, high, ..]: Memory, place, value: i32| match place {
        0 => Some([value, value, 0, 0]),
        1 => ((value - low).abs() >= gap.into()).then_some([low.min(value), low.max(value), 0, 0]),
        _ => test(low, value, high).then_some(memory),
    };
    model.line(&[&[line[last]], &line[..last]].concat(), [0; 4], &step, &|_| true);
}

/// The machine counts how many of each listed value are still missing, four values at a time.
fn quadruple(cells: &[usize], values: &[u8], model: &mut Model) {
    let repeats: Vec<_> = values.chunk_by(|a, b| a == b).collect();
    for listed in repeats.chunks(4) {
        let step = |mut missing: Memory, _, value| {
            if let Some(slot) = listed.iter().position(|same| i32::from(same[0]) == value) {
                missing[slot] = (missing[slot] - 1).max(0);
            }
            Some(missing)
        };
        let start =
            std::array::from_fn(|slot| listed.get(slot).map_or(0, |same| same.len() as i32));
        model.line(cells, start, &step, &|missing| missing == [0; 4]);
    }
}

/// The machine counts the crusts, which are the lowest and the highest value, and adds up the cells
/// between them.
fn sandwich(line: &[usize], sum: u32, model: &mut Model) {
    let highest = model.side as i32;
    let step = |memory @ [crusts, total, ..]: Memory, _, value: i32| match crusts {
        _ if value == 1 || value == highest => {
            (crusts == 0 || crusts == 1 && total as u32 == sum).then_some([crusts + 1, 0, 0, 0])
        }
        1 => ((total + value) as u32 <= sum).then_some([1, total + value, 0, 0]),
        _ => Some(memory),
    };
    model.line(line, [0; 4], &step, &|[crusts, ..]| crusts == 2);
}

/// The machine remembers how many cells are still to be added, and what they must add up to.
fn x_sum(line: &[usize], sum: u32, model: &mut Model) {
    let highest = model.side as i32;
    let step = |memory: Memory, place: usize, value: i32| {
        let [left, lacking, ..] =
            if place == 0 { [value, sum.try_into().ok()?, 0, 0] } else { memory };
        if left == 0 {
            return Some(memory);
        }
        let (left, lacking) = (left - 1, lacking - value);
        let least = left * (left + 1) / 2;
        let most = least + left * (highest - left);
        (least..=most).contains(&lacking).then_some([left, lacking, 0, 0])
    };
    model.line(line, [0; 4], &step, &|_| true);
}

/// The machine remembers the highest value so far, and how many values were the highest in turn.
fn skyscraper(line: &[usize], count: i32, model: &mut Model) {
    let step = |[highest, seen, ..]: Memory, place: usize, value: i32| {
        // The values differ, so the highest of them is no less than their number.
        let can_differ = value != highest && highest.max(value) > place as i32;
        can_differ.then_some([highest.max(value), seen + i32::from(value > highest), 0, 0])
    };
    model.line(line, [0; 4], &step, &|[_, seen, ..]| seen == count);
}
