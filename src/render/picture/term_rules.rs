//! A sudoku with other rules in a terminal, where every cell has room for its own borders.

use std::io;

use serde_json::Value;

use super::term_line::{FAINT, Line, PLAIN};
use crate::puzzle::Direction::{Left, Up};
use crate::puzzle::groups::{diagonals, windows};
use crate::puzzle::rules::Constraint;
use crate::puzzle::{Position, Rule, Sudoku};
use crate::render::Out;
use crate::render::sudoku::candidates;

/// The joints of heavy lines, by the bits of their arms: up, right, down, left.
const JOINTS: [&str; 16] =
    ["·", "╹", "╺", "┗", "╻", "┃", "┏", "┣", "╸", "┛", "━", "┻", "┓", "┫", "┳", "╋"];

struct Borders<'a> {
    grid: &'a Sudoku,
    cage_of: Vec<Option<usize>>,
}

impl Borders<'_> {
    fn index(&self, at: Position) -> Option<usize> {
        (at.row.max(at.col) < self.grid.side()).then(|| at.row * self.grid.side() + at.col)
    }

    /// The cell at a place, and the one above it or else before it.
    fn sides(&self, at: Position, is_above: bool) -> [Option<usize>; 2] {
        [at, at.step(if is_above { Up } else { Left })].map(|at| self.index(at))
    }

    fn is_heavy(&self, at: Position, is_above: bool) -> bool {
        let [own, other] =
            self.sides(at, is_above).map(|cell| cell.map(|it| self.grid.block_of(it)));
        own != other
    }

    /// Boxes and regions have heavy lines, and cages light ones. A heavy line that a cage crosses is broken.
    fn line(&self, at: Position, is_above: bool) -> &'static str {
        let [own, other] = self.sides(at, is_above).map(|cell| self.cage_of[cell?]);
        let lines = match (self.is_heavy(at, is_above), own == other, own.is_some()) {
            (true, true, true) => ["╏", "╍"],
            (true, ..) => ["┃", "━"],
            (false, false, _) => ["│", "─"],
            (false, true, _) => [" ", " "],
        };
        lines[usize::from(is_above)]
    }

    /// The joint at the top left of a cell.
    fn joint(&self, at: Position) -> &'static str {
        let arms = [(at.step(Up), false), (at, true), (at, false), (at.step(Left), true)];
        let [up, right, down, left] =
            arms.map(|(at, is_above)| usize::from(self.is_heavy(at, is_above)));
        JOINTS[up | right << 1 | down << 2 | left << 3]
    }
}

pub fn sudoku(clues: &Sudoku, grid: &Sudoku, colour: bool, out: Out) -> io::Result<()> {
    let (side, rules) = (clues.side(), clues.rules());
    let mut cages = Vec::from_iter(rules.cages());
    let mut cage_of = vec![None; side * side];
    let cells =
        cages.iter().zip(0..).flat_map(|(cage, n)| cage.indices(side).map(move |it| (it, n)));
    if cells.into_iter().any(|(cell, number)| cage_of[cell].replace(number).is_some()) {
        // Lines between cells cannot show cages that overlap, so those are listed.
        cages.clear();
        cage_of.fill(None);
    }
    let (borders, width) = (Borders { grid: clues, cage_of }, 1 + usize::from(side > 9));
    let mut marks = vec![" "; side * side];
    if rules.has(Rule::Windoku) {
        windows(side).concat().into_iter().for_each(|cell| marks[cell] = "░");
    }
    if rules.has(Rule::Diagonal) {
        let [falling, rising] = diagonals(side);
        falling.iter().for_each(|&cell| marks[cell] = "╲");
        rising
            .iter()
            .for_each(|&cell| marks[cell] = if falling.contains(&cell) { "╳" } else { "╱" });
    }
    for row in 0..=side {
        let (mut above, mut line) = (String::new(), Line::new(colour));
        for at in (0..=side).map(|col| Position::new(row, col)) {
            let sum = cages.iter().find(|cage| cage.cells[0] == at).and_then(|cage| cage.sum);
            let sum = sum.map_or(String::new(), |sum| sum.to_string());
            above.extend([borders.joint(at), &sum]);
            let length = if at.col < side { width + 4 - sum.len() } else { 0 };
            above += &borders.line(at, true).repeat(length);
            line.push(PLAIN, borders.line(at, false));
            if let Some(cell) = borders.index(at) {
                line.push(FAINT, marks[cell]);
                line.value(grid.values()[cell], clues.values()[cell], width, clues != grid);
                line.push(FAINT, marks[cell]);
            }
        }
        writeln!(out, "{above}")?;
        if row < side {
            line.end(out)?;
        }
    }
    let named = Vec::from_iter(rules.named().map(Rule::name));
    if !named.is_empty() {
        writeln!(out, "{}", named.join(", "))?;
    }
    for constraint in clues.constraints() {
        match constraint {
            Constraint::Named(_) => {}
            Constraint::Cage(_) if !cages.is_empty() => {}
            _ => writeln!(out, "{}", listed(constraint)?)?,
        }
    }
    if !rules.candidates.is_empty() && !grid.is_full() {
        out.write_all(candidates::text(clues, false).as_bytes())?;
    }
    Ok(())
}

/// A constraint with all the keys that a spec gives it, as in `arrow: bulb r1c1, cells r1c2 r1c3`.
fn listed(constraint: &Constraint) -> io::Result<String> {
    let keys: serde_json::Map<String, Value> =
        serde_json::from_value(serde_json::to_value(constraint)?)?;
    let keys = keys.iter().filter(|(key, _)| *key != "kind").map(|(key, value)| {
        format!("{key} {}", value.to_string().replace(['"', '[', ']'], "").replace(',', " "))
    });
    let (name, keys) = (constraint.name(), Vec::from_iter(keys).join(", "));
    Ok(if keys.is_empty() { name.to_owned() } else { format!("{name}: {keys}") })
}
