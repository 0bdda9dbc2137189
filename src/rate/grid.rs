//! The cells, units and candidates of a 9×9 grid, and sets of them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::puzzle::Position;
use crate::puzzle::wording::all_of;

/// The numbers of the bits that are set, from the lowest.
pub fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut mask = mask.into();
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        bit
    })
}

/// A set of digits, or of the places in a unit, as nine bits. The digit 1 is bit 0.
pub type Mask = u16;
pub const ALL: Mask = 0x1ff;

/// How many bits a mask has. Not every processor has an instruction for it.
pub fn size(mask: Mask) -> usize {
    const SIZES: [u8; 512] = {
        let (mut sizes, mut mask) = ([0; 512], 0);
        while mask < 512 {
            sizes[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        sizes
    };
    SIZES[usize::from(mask & ALL)].into()
}

pub fn lowest(mask: Mask) -> usize {
    mask.trailing_zeros() as usize
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u8);

impl Cell {
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn position(self) -> Position {
        Position::of_index(self.index(), 9)
    }

    /// Its box, column and row, each with its place there.
    pub fn homes(self) -> [(Unit, u8); 3] {
        TABLES.homes[self.index()]
    }

    /// The other cells of its units.
    pub fn peers(self) -> Cells {
        Cells(TABLES.peers[self.index()])
    }

    pub fn with(self, digit: usize) -> Candidate {
        Candidate { cell: self, digit: digit as u8 }
    }
}

/// Boxes are 0 to 8, columns 9 to 17, and rows 18 to 26: the order in which they are searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit(pub u8);

impl Unit {
    pub const COLUMNS: u8 = 9;
    pub const ROWS: u8 = 18;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..27).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn is_box(self) -> bool {
        self.0 < Self::COLUMNS
    }

    pub fn cell(self, place: usize) -> Cell {
        Cell(TABLES.members[self.index()][place])
    }

    pub fn cells(self) -> Cells {
        Cells(TABLES.units[self.index()])
    }

    pub fn cells_at(self, places: Mask) -> Cells {
        bits(places).map(|place| self.cell(place)).collect()
    }
}

struct Tables {
    homes: [[(Unit, u8); 3]; 81],
    members: [[u8; 9]; 27],
    units: [u128; 27],
    peers: [u128; 81],
}

static TABLES: Tables = {
    let (homes, members) = ([[(Unit(0), 0); 3]; 81], [[0; 9]; 27]);
    let mut tables = Tables { homes, members, units: [0; 27], peers: [0; 81] };
    let mut at = 0;
    while at < 2 * 243 {
        let (cell, sort) = (at % 243 / 3, at % 3);
        let (row, col) = (cell / 9, cell % 9);
        let in_box = (row / 3 * 3 + col / 3, row % 3 * 3 + col % 3);
        let (unit, place) = [in_box, (9 + col, row), (18 + row, col)][sort];
        tables.homes[cell][sort] = (Unit(unit as u8), place as u8);
        tables.members[unit][place] = cell as u8;
        tables.units[unit] |= 1 << cell;
        // The units are whole by the second round.
        tables.peers[cell] |= tables.units[unit] & !(1 << cell);
        at += 1;
    }
    tables
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(pub u128);

impl Cells {
    pub const ALL: Self = Self((1 << 81) - 1);

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn has(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    /// Those that come later than a cell in reading order.
    pub fn after(self, cell: Cell) -> Self {
        Self(self.0 & (!1 << cell.0))
    }

    /// The cells that share a unit with every one of these.
    pub fn seen_by_all(self) -> Self {
        self.fold(Self::ALL, |seen, cell| seen & cell.peers())
    }

    /// The units that hold them all.
    pub fn shared_units(self) -> impl Iterator<Item = Unit> {
        let homes = self.take(1).flat_map(Cell::homes).map(|(unit, _)| unit);
        homes.filter(move |unit| (self - unit.cells()).is_empty())
    }
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let cell = (self.0 != 0).then(|| Cell(self.0.trailing_zeros() as u8));
        self.0 &= self.0.wrapping_sub(1);
        cell
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self(1 << cell.0)
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self(0), |all, cell| all | cell)
    }
}

impl<T: Into<Self>> BitOr<T> for Cells {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitOrAssign<T> for Cells {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Self>> Sub<T> for Cells {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// A digit in a cell. It displays as `r4c7=5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub(super) cell: Cell,
    /// From 0.
    digit: u8,
}

impl Candidate {
    /// Its cell, counted from 0,0 at the top left.
    pub fn position(self) -> Position {
        self.cell.position()
    }

    /// Its digit, from 1 to 9.
    pub fn value(self) -> u8 {
        self.digit + 1
    }

    pub(super) fn digit(self) -> usize {
        self.digit.into()
    }

    pub(super) fn index(self) -> usize {
        self.cell.index() * 9 + self.digit()
    }
}

/// A set of candidates: the cells of each digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub [Cells; 9]);

impl Marks {
    /// Each of these digits in each of these cells.
    pub fn of(digits: Mask, cells: Cells) -> Self {
        let mut marks = Self::default();
        bits(digits).for_each(|digit| marks.0[digit] = cells);
        marks
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub fn cells(&self) -> Cells {
        self.0.iter().fold(Cells::default(), |all, &cells| all | cells)
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.0[candidate.digit()].has(candidate.cell)
    }

    pub fn add(&mut self, candidate: Candidate) {
        self.0[candidate.digit()] |= candidate.cell;
    }

    pub fn iter(&self) -> impl Iterator<Item = Candidate> + '_ {
        self.0.iter().enumerate().flat_map(|(digit, cells)| cells.map(move |cell| cell.with(digit)))
    }

    pub fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] & other.0[digit]))
    }

    pub fn or(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] | other.0[digit]))
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|digit| self.0[digit] - other.0[digit]))
    }
}

/// The digits are folded into one number first, since hashing all nine takes as long as a pattern does.
impl Hash for Marks {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().fold(0, |folded: u128, cells| folded.rotate_left(29) ^ cells.0).hash(state);
    }
}

impl FromIterator<Candidate> for Marks {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut marks = Self::default();
        candidates.into_iter().for_each(|candidate| marks.add(candidate));
        marks
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.position().sudoku_name())
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&all_of(&Vec::from_iter(*self)))
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", ["box", "column", "row"][self.index() / 9], self.0 % 9 + 1)
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.cell, self.value())
    }
}

/// The digits of a mask in words, such as `2, 5 and 7`.
pub fn named(digits: Mask) -> String {
    all_of(&Vec::from_iter(bits(digits).map(|digit| digit + 1)))
}
