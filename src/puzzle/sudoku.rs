//! A sudoku of any size.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::rules::{CLASSIC, Constraint, Rule, Rules};
use super::spec::{BoxKey, Grid};
use super::{BoxShape, Error, Model, Position, Result, Setting, Spec, limits};

/// The cells of a 9×9 grid in reading order, 0 for a blank: the form that needs no allocation.
pub type Nine = [u8; 81];

/// The sides that a sudoku may have.
pub const SIDES: RangeInclusive<usize> = 4..=limits::SUDOKU_SIDE;

pub fn check_side(side: usize) -> Result<()> {
    let wrong = || Error::new(format!("a sudoku's side is from 4 to 25, not {side}"));
    SIDES.contains(&side).then_some(()).ok_or_else(wrong)
}

/// The character for a value in the `line` format.
pub fn symbol(value: u8) -> u8 {
    // Sums and no branches, so that a whole line is one run of vector code.
    b'0' + value - 2 * u8::from(value == 0) + 7 * u8::from(value > 9)
}

/// A sudoku grid, with or without blanks. Its values may break the rules.
///
/// It parses from any text format that holds one sudoku, and displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sudoku {
    shape: BoxShape,
    cells: Vec<u8>,
    /// `None` for the classic rules, and never empty.
    rules: Option<Arc<Rules>>,
}

impl Sudoku {
    /// A grid from its values in reading order, 0 for a blank.
    ///
    /// # Errors
    /// When the number of values does not fit the shape, or one is higher than the side.
    pub fn new(shape: BoxShape, values: Vec<u8>) -> Result<Self> {
        let side = shape.side();
        if values.len() != shape.area() {
            let (wanted, found) = (shape.area(), values.len());
            let cause = format!("a sudoku with {shape} boxes has {wanted} cells, not {found}");
            return Err(Error::new(cause));
        }
        match values.iter().find(|&&value| usize::from(value) > side) {
            Some(value) => Err(Error::new(format!("{value} is too high for a {side}×{side} grid"))),
            None => Ok(Self { shape, cells: values, rules: None }),
        }
    }

    /// A Latin square: a grid without boxes, whose side may therefore be prime. Regions make it a
    /// jigsaw.
    ///
    /// # Errors
    /// When the side is not from 4 to 25, or the values do not fit it.
    pub fn latin(side: usize, values: Vec<u8>) -> Result<Self> {
        check_side(side)?;
        let (wanted, found) = (side * side, values.len());
        if found != wanted {
            let cause = format!("a {side}×{side} grid has {wanted} cells, not {found}");
            return Err(Error::new(cause));
        }
        Self::new(BoxShape::or_strip(side), values)?.with_rules(Rules::from_iter([Rule::Latin]))
    }

    /// The same clues under these rules, in the place of any that it had. Candidates that say no
    /// more than the clues do are left out.
    ///
    /// # Errors
    /// When a region or a constraint is malformed, a rule does not fit the size, or a clue is not among
    /// its cell's candidates.
    pub fn with_rules(mut self, rules: Rules) -> Result<Self> {
        if rules == CLASSIC && self.is_classic() {
            return Ok(self);
        }
        let mut rules = rules.fitted(self.shape)?;
        if !rules.has_boxes() {
            self.shape = BoxShape::or_strip(self.side());
        }
        let mut stated = std::mem::take(&mut rules.candidates);
        if !stated.is_empty() {
            self.rules = Some(Arc::new(rules.clone()));
            let implied = self.candidates();
            stated.iter_mut().zip(&implied).for_each(|(stated, implied)| *stated &= implied);
            let is_barred = |&cell: &usize| self.cells[cell] != 0 && stated[cell] == 0;
            if let Some(cell) = (0..stated.len()).find(is_barred) {
                let name = Position::of_index(cell, self.side()).sudoku_name();
                return Err(Error::new(format!("the clue at {name} is not among its candidates")));
            } else if stated != implied {
                rules.candidates = stated;
            }
        }
        self.rules = (rules != CLASSIC).then(|| Arc::new(rules));
        Ok(self)
    }

    /// Its rules beyond the classic ones.
    pub fn rules(&self) -> &Rules {
        self.rules.as_deref().unwrap_or(&CLASSIC)
    }

    /// Every constraint, the named rules and the cages among them, in the order of the variants.
    /// A jigsaw's regions and the stated candidates are in [`rules`](Self::rules).
    pub fn constraints(&self) -> &[Constraint] {
        &self.rules().constraints
    }

    /// The same sudoku with one clue changed, or with 0 removed. Stated candidates are dropped,
    /// since they followed from the old clues.
    ///
    /// # Errors
    /// When the cell is outside the grid, or the value is higher than the side.
    pub fn with_clue(&self, at: Position, value: u8) -> Result<Self> {
        let (side, mut values) = (self.side(), self.cells.clone());
        if at.row >= side || at.col >= side {
            return Err(Error::new(format!("{at} is outside a {side}×{side} grid")));
        }
        values[at.row * side + at.col] = value;
        let rules = Rules { candidates: Vec::new(), ..self.rules().clone() };
        Self::new(self.shape, values)?.with_rules(rules)
    }

    /// The same sudoku, from a file whose text or drawings may state more rules than its data.
    pub(crate) fn doubted(self, source: String) -> Self {
        let rules = Rules { doubt: Some(source), ..self.rules().clone() };
        Self { rules: Some(Arc::new(rules)), ..self }
    }

    /// The same sudoku without its doubt, given the number of solutions that its data has, up to two.
    /// One solution shows that no rule is missing.
    pub(crate) fn believed(&self, solutions: u64) -> Result<Self> {
        let mut rules = self.rules().clone();
        let Some(source) = rules.doubt.take().filter(|_| solutions != 1) else {
            return Self { rules: None, ..self.clone() }.with_rules(rules);
        };
        let found = if solutions == 0 { "no solution" } else { "several solutions" };
        let message = format!(
            "rules may be missing: the puzzle's data has {found}, and its {source} may say more"
        );
        let hint = "state those rules in a spec, or take the data alone with {}";
        Err(Error::unsupported(message).advising(hint, &[Setting::AsStated]))
    }

    /// Whether its clues, rows, columns and boxes are all there is to it.
    pub fn is_classic(&self) -> bool {
        self.rules.is_none()
    }

    /// Whether it is classic but for any stated candidates.
    pub fn has_classic_rules(&self) -> bool {
        self.constraints().is_empty() && self.rules().regions.is_empty()
    }

    /// A grid of the same shape and rules with other values, such as a solver found.
    pub(crate) fn with_values(&self, values: &[u8]) -> Self {
        debug_assert_eq!(values.len(), self.cells.len());
        Self { shape: self.shape, cells: values.to_vec(), rules: self.rules.clone() }
    }

    pub(crate) fn from_nine(cells: &Nine) -> Self {
        Self { shape: BoxShape::NINE, cells: cells.to_vec(), rules: None }
    }

    /// The one door to the lane kernel, which knows only the classic rules.
    pub(crate) fn as_nine(&self) -> Option<&Nine> {
        self.cells.as_slice().try_into().ok().filter(|_| self.is_classic())
    }

    /// The shape of its boxes. Where it has none, this is the side's default, or else one row.
    pub fn shape(&self) -> BoxShape {
        self.shape
    }

    /// The values in reading order, 0 for a blank.
    pub fn values(&self) -> &[u8] {
        &self.cells
    }

    pub(crate) fn side(&self) -> usize {
        self.shape.side()
    }

    pub(crate) fn each_row(&self) -> std::slice::ChunksExact<'_, u8> {
        self.cells.chunks_exact(self.side())
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.cells.contains(&0)
    }

    /// The grid in the `line` format.
    pub(crate) fn line(&self) -> String {
        String::from_utf8(self.cells.iter().map(|&value| symbol(value)).collect())
            .unwrap_or_default()
    }
}

impl Model for Sudoku {
    fn state(&self, spec: &mut Spec) {
        spec.box_shape = (!self.shape.is_default()).then(|| BoxKey::Text(self.shape.to_string()));
        let regions = &self.rules().regions;
        let rows = regions.chunks(self.side()).map(|row| row.iter().chain(&['\n']));
        spec.regions = (!regions.is_empty()).then(|| Grid::Text(rows.flatten().collect()));
        let overlap = self.rules().cages_overlap();
        for constraint in self.constraints() {
            match constraint {
                Constraint::Named(rule) => spec.rules.push(*rule),
                Constraint::Cage(cage) if !overlap => spec.cages.push(cage.clone()),
                other => spec.constraints.push(other.clone()),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_box_is_the_squarest_and_no_taller_than_wide() {
        let shapes: Vec<_> =
            (0..40).filter_map(BoxShape::for_side).map(|shape| shape.to_string()).collect();
        let wanted = "2x2 2x3 2x4 3x3 2x5 3x4 2x7 3x5 4x4 3x6 4x5 3x7 2x11 4x6 5x5";
        assert_eq!(shapes.join(" "), wanted);
    }

    #[test]
    fn a_clash_names_its_cells_and_its_unit() {
        let mut cells = [0; 81];
        (cells[3], cells[13]) = (7, 7);
        let clash = Sudoku::from_nine(&cells).clash().unwrap();
        assert_eq!(clash, "r1c4 and r2c5 are both 7 in one box");
    }
}
