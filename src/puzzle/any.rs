//! A puzzle of any kind.

use super::spec::KeyError;
use super::{
    Decimal, Error, Hanoi, Item, Kind, Maze, Model, Queens, Result, Selection, SolveOptions, Spec,
    Sudoku, Sum, Terms, Vocabulary,
};

/// A puzzle of any kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// Find a route through a grid.
    Maze(Maze),
    /// Fill a grid so that no row, column or box repeats a value.
    Sudoku(Sudoku),
    /// Place queens so that none attacks another.
    Queens(Queens),
    /// List the ordered selections of some items.
    Permutations(Selection),
    /// List the unordered selections of some items.
    Combinations(Selection),
    /// Reach a target with numbers that may be used again.
    CombinationSum(Sum),
    /// Reach a target with each number at most once.
    SubsetSum(Sum),
    /// Move a tower of disks.
    Hanoi(Hanoi),
}

impl Puzzle {
    /// `n` queens, up to 32.
    pub fn queens(n: u64) -> Result<Self> {
        Queens::new(n, false).map(Self::Queens)
    }

    /// The ordered selections of `k` among up to 10,000 items.
    pub fn permutations(items: Vec<Item>, k: u64) -> Result<Self> {
        Selection::new(items, Some(k), false).map(Self::Permutations)
    }

    /// The unordered selections of `k` among up to 10,000 items.
    pub fn combinations(items: Vec<Item>, k: u64) -> Result<Self> {
        Selection::new(items, Some(k), false).map(Self::Combinations)
    }

    /// Reach a target with up to 10,000 numbers above zero, each as often as needed.
    pub fn combination_sum(numbers: &[Decimal], target: Decimal) -> Result<Self> {
        Sum::combination(numbers, target).map(Self::CombinationSum)
    }

    /// The puzzle with these terms in the place of its own, if it is a sum.
    ///
    /// # Errors
    /// When the tolerance is negative, or a number is too large beside the others.
    pub fn on_terms(self, terms: Terms) -> Result<Self> {
        match (&self, terms.target) {
            (Self::SubsetSum(sum), _) => sum.on_terms(terms).map(Self::SubsetSum),
            (Self::CombinationSum(sum), Some(target)) => {
                Self::combination_sum(&sum.decimals(), target)
            }
            _ => Ok(self),
        }
    }

    /// Reach a target with up to 10,000 numbers, each at most once.
    pub fn subset_sum(numbers: &[Decimal], target: Decimal) -> Result<Self> {
        Sum::subset(numbers, target, false).map(Self::SubsetSum)
    }

    /// A tower of up to 64 disks, on the pegs `A`, `B` and `C`.
    pub fn hanoi(disks: u64) -> Result<Self> {
        Hanoi::new(disks, None).map(Self::Hanoi)
    }

    /// The puzzle that the keys of a spec state. A maze or a sudoku has a grid to read instead.
    pub(crate) fn of_keys(kind: Kind, spec: &Spec) -> Option<Result<Self, KeyError>> {
        Some(match kind {
            Kind::Maze | Kind::Sudoku => return None,
            Kind::Queens => Queens::of(spec).map(Self::Queens),
            Kind::Permutations => Selection::of(spec).map(Self::Permutations),
            Kind::Combinations => {
                spec.needed("k", spec.k).and(Selection::of(spec)).map(Self::Combinations)
            }
            Kind::CombinationSum => Sum::of(spec, true).map(Self::CombinationSum),
            Kind::SubsetSum => Sum::of(spec, false).map(Self::SubsetSum),
            Kind::Hanoi => Hanoi::of(spec).map(Self::Hanoi),
        })
    }

    /// Which kind of puzzle this is.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Maze(_) => Kind::Maze,
            Self::Sudoku(_) => Kind::Sudoku,
            Self::Queens(_) => Kind::Queens,
            Self::Permutations(_) => Kind::Permutations,
            Self::Combinations(_) => Kind::Combinations,
            Self::CombinationSum(_) => Kind::CombinationSum,
            Self::SubsetSum(_) => Kind::SubsetSum,
            Self::Hanoi(_) => Kind::Hanoi,
        }
    }

    pub(crate) fn model(&self) -> &dyn Model {
        match self {
            Self::Maze(maze) => maze,
            Self::Sudoku(grid) => grid,
            Self::Queens(queens) => queens,
            Self::Permutations(selection) | Self::Combinations(selection) => selection,
            Self::CombinationSum(sum) | Self::SubsetSum(sum) => sum,
            Self::Hanoi(tower) => tower,
        }
    }

    pub(crate) fn as_maze(&self) -> Option<&Maze> {
        if let Self::Maze(maze) = self { Some(maze) } else { None }
    }

    pub(crate) fn as_sudoku(&self) -> Option<&Sudoku> {
        if let Self::Sudoku(grid) = self { Some(grid) } else { None }
    }

    pub(crate) fn as_subset_sum(&self) -> Option<&Sum> {
        if let Self::SubsetSum(sum) = self { Some(sum) } else { None }
    }

    pub(crate) fn maze(&self) -> Result<&Maze> {
        self.as_maze().ok_or_else(|| Error::new(format!("a maze is needed, not {}", self.kind())))
    }

    pub(crate) fn sudoku(&self) -> Result<&Sudoku> {
        self.as_sudoku()
            .ok_or_else(|| Error::new(format!("a sudoku is needed, not {}", self.kind())))
    }

    /// Gives a maze the start, and separately the goals, of options that have them.
    pub(crate) fn take_endpoints(&mut self, options: &SolveOptions) {
        if let Self::Maze(maze) = self {
            maze.override_endpoints(options);
        }
    }

    pub(crate) fn vocabulary(&self) -> Vocabulary {
        self.model().vocabulary()
    }
}
