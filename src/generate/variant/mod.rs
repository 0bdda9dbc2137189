//! Sudokus under other rules. Every step depends only on which solutions there are, so a seed's
//! puzzle stays the same when the solver changes, unless it uses up its [`Effort`].

mod effort;

use effort::{Effort, TICKS_TO_FILL, TICKS_TO_JOIN_CAGES, TICKS_TO_REMOVE_CLUES};

use super::dice::Dice;
use crate::puzzle::groups::{BESIDE, pairs, pieces};
use crate::puzzle::rules::Constraint;
use crate::puzzle::wording::all_of;
use crate::puzzle::{BoxShape, Cage, Error, Position, Result, Rule, Rules, Stopped, Sudoku};
use crate::solve::{Control, sudoku};

/// Up to this side, regions are drawn first and then filled, which may take some tries.
const FILLED_LATER: usize = 7;
/// How often larger regions are redrawn and filled anew.
const ROUNDS: usize = 8;
/// How many sets of small regions are drawn before the rules are taken to allow none.
const TRIES: usize = 2000;
const LARGEST_CAGE: usize = 5;

/// The rules of the sudokus that are to be made. They all combine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant {
    /// The rules that need only a name.
    pub rules: Vec<Rule>,
    /// Irregular regions in the place of boxes.
    pub jigsaw: bool,
    /// Cages with sums in the place of clues.
    pub killer: bool,
}

impl Variant {
    /// A grid without clues under the named rules, whose boxes a jigsaw's regions grow out of.
    pub(super) fn blank(&self, side: usize) -> Result<Sudoku> {
        if self.jigsaw && self.rules.contains(&Rule::Disjoint) {
            return Err(Error::bad_option("the disjoint rule needs boxes, and a jigsaw has none"));
        }
        let named = self.rules.iter().copied().filter(|&rule| !self.jigsaw || rule != Rule::Latin);
        match BoxShape::for_side(side) {
            Some(shape) => Sudoku::new(shape, vec![0; side * side])?.with_rules(named.collect()),
            None => {
                let rules = named.chain([Rule::Latin]).collect();
                Sudoku::latin(side, vec![0; side * side])?.with_rules(rules)
            }
        }
    }

    pub(super) fn allows_side(&self, side: usize) -> bool {
        match self.jigsaw {
            true => (4..=FILLED_LATER).contains(&side),
            false => self.rules.contains(&Rule::Latin) && side >= 4,
        }
    }

    /// One puzzle. `orbits` are the sets of clues that are kept or taken out together.
    pub(super) fn make(
        &self,
        side: usize,
        orbits: &[Vec<usize>],
        dice: &mut Dice,
        control: &dyn Control,
    ) -> Result<Sudoku> {
        let full = self.full_grid(side, dice, control)?;
        if self.killer {
            return caged(&full, dice, control);
        }
        let (mut grid, mut order) = (full.clone(), Vec::from_iter(orbits));
        dice.shuffle(&mut order);
        let effort = Effort::new(TICKS_TO_REMOVE_CLUES, control);
        for (done, orbit) in order.into_iter().enumerate() {
            control.progress(done + 1, orbits.len());
            let mut values = grid.values().to_vec();
            orbit.iter().for_each(|&cell| values[cell] = 0);
            let trial = grid.with_values(&values);
            let is_unique =
                |control: &dyn Control| sudoku::stays_unique(&trial, full.values(), orbit, control);
            if effort.ask(is_unique)? == Some(true) {
                grid = trial;
            }
        }
        Ok(grid)
    }

    fn full_grid(&self, side: usize, dice: &mut Dice, control: &dyn Control) -> Result<Sudoku> {
        let (blank, is_filled_later) = (self.blank(side)?, self.jigsaw && side <= FILLED_LATER);
        let effort = Effort::new(TICKS_TO_FILL, control);
        let rules = all_of(&Rules::from_iter(self.rules.iter().copied()).parts());
        let what = format!("{side}×{side} {}", if self.jigsaw { "jigsaw" } else { "grid" });
        let fill = |grid: &Sudoku, dice: &mut Dice| {
            effort.ask(|control| filled(grid, dice, control))?.ok_or_else(|| {
                Error::limit(format!("no {what} was found under {rules}, and there may be none"))
                    .with_hint("leave out a rule, or choose another size")
            })
        };
        // Only regions can be drawn again: the named rules alone either have a grid or do not.
        let has_any = !is_filled_later || {
            let rules = self.rules.iter().copied().chain([Rule::Latin]).collect();
            fill(&blank.clone().with_rules(rules)?, dice)?.is_some()
        };
        for _ in 0..if is_filled_later && has_any { TRIES } else { 1 } {
            let grid = if is_filled_later { with_regions(&blank, dice)? } else { blank.clone() };
            match fill(&grid, dice)? {
                Some(full) if self.jigsaw && !is_filled_later => {
                    return stirred(full, dice, &effort);
                }
                Some(full) => return Ok(full),
                None => {}
            }
        }
        Err(Error::bad_option(format!("no {what} can be made under {rules}")))
    }
}

/// A random solution of a blank grid, if it has one.
fn filled(
    blank: &Sudoku,
    dice: &mut Dice,
    control: &dyn Control,
) -> Result<Option<Sudoku>, Stopped> {
    let side = blank.side();
    let mut wishes = Vec::new();
    for cell in 0..side * side {
        wishes.extend((1..=side as u8).map(|value| (cell, value)));
        dice.shuffle(&mut wishes[cell * side..]);
    }
    sudoku::preferred(blank, wishes.into_iter(), control)
}

/// A full grid whose boxes have become regions. One set of values allows only a few trades, so up to
/// a side at which that is slow, the regions are filled anew between rounds.
fn stirred(mut full: Sudoku, dice: &mut Dice, effort: &Effort) -> Result<Sudoku> {
    for _ in 0..if full.side() <= 10 { ROUNDS } else { 0 } {
        full = with_regions(&full, dice)?;
        let blank = full.with_values(&vec![0; full.values().len()]);
        full = effort.ask(|control| filled(&blank, dice, control))?.flatten().unwrap_or(full);
    }
    with_regions(&full, dice)
}

/// Neighbouring regions trade cells of equal value, which keeps a full grid right, and any trade
/// that would cut a region in two is taken back.
fn with_regions(grid: &Sudoku, dice: &mut Dice) -> Result<Sudoku> {
    let (side, values) = (grid.side(), grid.values());
    let of_box = |cell| char::from(b'A' + grid.shape().box_of(cell) as u8);
    let letter = |cell| grid.rules().regions.get(cell).copied().unwrap_or_else(|| of_box(cell));
    let mut regions: Vec<_> = (0..side * side).map(letter).collect();
    let edges: Vec<_> = pairs(side, BESIDE).flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    for _ in 0..20 * edges.len() {
        let [given, beside] = edges[dice.below(edges.len())];
        if regions[given] == regions[beside] {
            continue;
        }
        let is_like =
            |&cell: &usize| regions[cell] == regions[beside] && values[cell] == values[given];
        let like: Vec<_> = (0..side * side).filter(is_like).collect();
        let taken = like[dice.below(like.len())];
        regions.swap(given, taken);
        if pieces(&regions) > side {
            regions.swap(given, taken);
        }
    }
    grid.clone().with_rules(Rules { regions, ..grid.rules().clone() })
}

/// Each cell begins as a cage of its own, and neighbouring cages are joined, the smallest first,
/// for as long as the solution stays the only one.
fn caged(full: &Sudoku, dice: &mut Dice, control: &dyn Control) -> Result<Sudoku> {
    let (side, values) = (full.side(), full.values());
    let blank = full.with_values(&vec![0; side * side]);
    let killer = |cage_of: &[usize]| {
        let mut cages = vec![Cage::new(Vec::new(), Some(0)); side * side];
        for (cell, &number) in cage_of.iter().enumerate() {
            cages[number].cells.push(Position::of_index(cell, side));
            cages[number].sum = cages[number].sum.map(|sum| sum + u32::from(values[cell]));
        }
        let mut rules = full.rules().clone();
        rules.extend(cages.into_iter().filter(|cage| !cage.cells.is_empty()).map(Constraint::Cage));
        blank.clone().with_rules(rules)
    };
    let (mut cage_of, mut edges) =
        (Vec::from_iter(0..side * side), Vec::from_iter(pairs(side, BESIDE)));
    // The most cells that the smaller cage may have, the most that the two may have together, and
    // how many of the edges are tried.
    let (all, some) = (edges.len(), edges.len() / 3);
    let rounds = [(1, 2, some), (1, 3, all), (1, LARGEST_CAGE, all), (2, 4, some)];
    let (effort, mut done) = (Effort::new(TICKS_TO_JOIN_CAGES, control), 0);
    for (smaller, together, tried) in rounds {
        dice.shuffle(&mut edges);
        for &edge in &edges[..tried] {
            done += 1;
            control.progress(done, 2 * (all + some));
            let [a, b] = edge.map(|cell| cage_of[cell]);
            let [in_a, in_b] = [a, b].map(|cage| {
                let cells = (0..side * side).filter(|&cell| cage_of[cell] == cage);
                cells.fold(0_u32, |held, cell| held | 1 << values[cell])
            });
            let sizes = [in_a, in_b].map(|held| held.count_ones() as usize);
            if in_a & in_b != 0
                || sizes[0].min(sizes[1]) > smaller
                || sizes[0] + sizes[1] > together
            {
                continue;
            }
            let joined: Vec<_> =
                cage_of.iter().map(|&cage| if cage == b { a } else { cage }).collect();
            let trial = killer(&joined)?;
            if let Some((1, _)) = effort.ask(|control| sudoku::count(&trial, 2, control))? {
                cage_of = joined;
            }
        }
    }
    killer(&cage_of)
}
