//! A game ID of Solo, from Simon Tatham's collection.

use std::io;

use crate::puzzle::groups::{pieces, solo_edges};
use crate::puzzle::{Rule, Sudoku};
use crate::render::Out;

/// The rules that Solo does not have. It knows regions and cages only by their outlines.
pub fn unheld(grid: &Sudoku) -> Vec<String> {
    let (regions, cages) = (&grid.rules().regions, Vec::from_iter(grid.rules().cages()));
    let (cage_of, has_cages) = (grid.cage_of_cells(), !cages.is_empty());
    let lacks_sums = cage_of.contains(&None) || cages.iter().any(|cage| cage.sum.is_none());
    let faults = [
        (!regions.is_empty() && pieces(regions) > grid.side(), "regions that are in pieces"),
        (has_cages && grid.side() > 9, "cages in a grid larger than 9×9"),
        (has_cages && lacks_sums, "cages that leave a cell without a sum"),
        (has_cages && !lacks_sums && pieces(&cage_of) > cages.len(), "cages that are in pieces"),
        (cages.iter().any(|cage| cage.cells.len() == 1), "cages of one cell"),
        (grid.rules().cages_overlap(), "cages that overlap"),
    ];
    super::unheld(grid, &[Rule::Diagonal], true, &faults)
}

pub fn write(grid: &Sudoku, out: Out) -> io::Result<()> {
    let (rules, side) = (grid.rules(), grid.side());
    let mut id =
        if rules.regions.is_empty() { grid.shape().to_string() } else { format!("{side}j") };
    id.extend(rules.has(Rule::Diagonal).then_some('x'));
    let has_cages = rules.cages().next().is_some();
    id.extend(has_cages.then_some('k'));
    let mut parts = vec![numbers(grid.values())];
    parts.extend((!rules.regions.is_empty()).then(|| outlines(&rules.regions)));
    if has_cages {
        let mut sums = vec![0; side * side];
        for cage in rules.cages() {
            cage.indices(side).take(1).for_each(|first| sums[first] = cage.sum.unwrap_or(0) as u8);
        }
        parts.extend([outlines(&grid.cage_of_cells()), numbers(&sums)]);
    }
    writeln!(out, "{id}:{}", parts.join(","))
}

fn letter(run: usize) -> char {
    char::from(b'a' - 1 + run as u8)
}

/// Runs of zeros are the letters `a` to `z`, and `_` parts two numbers that touch.
fn numbers(values: &[u8]) -> String {
    let mut text = String::new();
    for run in values.chunk_by(|&a, &b| (a == 0) == (b == 0)) {
        if run[0] == 0 {
            text.extend(run.chunks(26).map(|blanks| letter(blanks.len())));
        } else {
            text += &run.iter().map(u8::to_string).collect::<Vec<_>>().join("_");
        }
    }
    text
}

/// The number of open edges before each wall and before the end, as Solo reads them.
fn outlines<T: PartialEq>(set_of: &[T]) -> String {
    let are_walls: Vec<_> =
        solo_edges(set_of.len().isqrt()).map(|[a, b]| set_of[a] != set_of[b]).collect();
    let mut text = String::new();
    for run in are_walls.split(|&is_wall| is_wall).map(<[_]>::len) {
        text += &"z".repeat(run / 26);
        text.push(if run % 26 == 0 { '_' } else { letter(run % 26) });
    }
    text
}
