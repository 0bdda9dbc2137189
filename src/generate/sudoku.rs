//! Sudokus with one solution: a full grid, less every clue that it can do without.

use std::ops::Range;
use std::str::FromStr;

use super::dice::Dice;
use super::full::full_grids;
use super::plan::Plan;
use super::variant::Variant;
use crate::puzzle::{BoxShape, Entry, Error, Kind, Nine, Result, Sudoku};
use crate::solve::{self, Control};

/// Which clues are kept or taken out together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Symmetry {
    /// Each clue on its own
    None,
    /// The same after a half turn
    #[cfg_attr(feature = "cli", value(aliases = ["rotational", "rotate", "central"]))]
    Rotate180,
    /// The same after a quarter turn
    Rotate90,
    /// Left and right mirror each other
    Mirror,
    /// Top and bottom mirror each other
    Flip,
    /// Mirrored in the diagonal from the top left
    Diagonal,
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        const NAMES: [&str; 6] = ["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"];
        Ok(match name.to_ascii_lowercase().as_str() {
            "none" => Self::None,
            "rotate180" | "rotational" | "rotate" | "central" => Self::Rotate180,
            "rotate90" => Self::Rotate90,
            "mirror" => Self::Mirror,
            "flip" => Self::Flip,
            "diagonal" => Self::Diagonal,
            _ => return Err(Error::unknown("symmetry", name, &NAMES)),
        })
    }
}

/// Sudokus that have one solution, and no clue to spare.
#[derive(Clone, Debug)]
pub struct SudokuPlan {
    side: usize,
    variant: Variant,
    /// The sets of cells that the symmetry ties together.
    orbits: Vec<Vec<usize>>,
}

impl Plan for SudokuPlan {
    fn kind(&self) -> Kind {
        Kind::Sudoku
    }

    fn make(&self, seed: u64, numbers: Range<u64>, control: &dyn Control) -> Result<Vec<Entry>> {
        let Some(shape) = BoxShape::for_side(self.side).filter(|_| self.is_classic()) else {
            let make = |number| {
                self.variant.make(self.side, &self.orbits, &mut Dice::new(seed, number), control)
            };
            return numbers.map(|number| make(number).map(Entry::from)).collect();
        };
        let mut entries: Vec<_> =
            self.grids(shape, seed, numbers, control)?.into_iter().map(Entry::from).collect();
        entries.iter_mut().for_each(|entry| entry.record.per_line = true);
        Ok(entries)
    }

    /// Enough 9×9 grids to fill the lanes of the kernel.
    fn chunk(&self) -> (u64, usize) {
        (if self.is_classic_nine() { 256 } else { 1 }, 1 << 18)
    }
}

impl SudokuPlan {
    /// The side is from 4 to 16.
    pub fn new(side: usize, symmetry: Symmetry) -> Result<Self> {
        Self::of_variant(side, symmetry, Variant::default())
    }

    /// The same under other rules. A jigsaw's side may also be 5 or 7, and a Latin square's any
    /// prime. A killer has no clues, and so no symmetry.
    pub fn of_variant(side: usize, symmetry: Symmetry, variant: Variant) -> Result<Self> {
        if side > 16 || BoxShape::for_side(side).is_none() && !variant.allows_side(side) {
            let more = if variant.jigsaw { ", and for a jigsaw 5 and 7" } else { "" };
            return Err(Error::bad_option(format!("no sudoku of side {side} can be made"))
                .with_hint(format!("the sides are 4, 6, 8, 9, 10, 12, 14, 15 and 16{more}")));
        } else if variant.killer && symmetry != Symmetry::None {
            return Err(Error::bad_option("a killer has no clues to be symmetric"));
        }
        variant.blank(side)?;
        let image = |&cell: &usize| {
            let (row, col, last) = (cell / side, cell % side, side - 1);
            let (row, col) = match symmetry {
                Symmetry::None => (row, col),
                Symmetry::Rotate180 => (last - row, last - col),
                Symmetry::Rotate90 => (col, last - row),
                Symmetry::Mirror => (row, last - col),
                Symmetry::Flip => (last - row, col),
                Symmetry::Diagonal => (col, row),
            };
            row * side + col
        };
        let orbit = |cell| {
            std::iter::successors(Some(cell), |at| Some(image(at)).filter(|&next| next != cell))
                .collect::<Vec<_>>()
        };
        let orbits =
            (0..side * side).map(orbit).filter(|orbit| orbit.iter().min() == orbit.first());
        Ok(Self { side, variant, orbits: orbits.collect() })
    }

    fn is_classic(&self) -> bool {
        self.variant == Variant::default()
    }

    pub(super) fn is_classic_nine(&self) -> bool {
        self.side == 9 && self.is_classic()
    }

    /// The puzzles take their turns together, so that each turn is one run of the kernel.
    fn grids(
        &self,
        shape: BoxShape,
        seed: u64,
        numbers: Range<u64>,
        control: &dyn Control,
    ) -> Result<Vec<Sudoku>> {
        let start = |number| {
            let mut dice = Dice::new(seed, number);
            let mut order: Vec<_> = self.orbits.iter().collect();
            dice.shuffle(&mut order);
            (dice, order)
        };
        let (mut dice, orders): (Vec<_>, Vec<_>) = numbers.map(start).unzip();
        let mut grids = full_grids(shape, &mut dice);
        for turn in 0..self.orbits.len() {
            let nines = grids.iter().zip(&orders).filter_map(|(grid, order)| {
                Some((<&Nine>::try_from(&grid[..]).ok()?, &order[turn][..]))
            });
            let mut verdicts = solve::sudoku::nine::can_spare(&Vec::from_iter(nines)).into_iter();
            for (grid, order) in grids.iter_mut().zip(&orders) {
                let open =
                    |values: &mut [u8]| order[turn].iter().for_each(|&cell| values[cell] = 0);
                let is_spare = match verdicts.next().flatten() {
                    Some(is_spare) => is_spare,
                    None => {
                        let mut trial = grid.clone();
                        open(&mut trial);
                        let trial = Sudoku::new(shape, trial)?;
                        solve::sudoku::stays_unique(&trial, grid, order[turn], control)?
                    }
                };
                if is_spare {
                    open(grid);
                }
            }
        }
        grids.into_iter().map(|values| Sudoku::new(shape, values)).collect()
    }
}
