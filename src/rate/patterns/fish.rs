//! X-wing, swordfish and jellyfish: in so many rows a digit fits only as many columns, which so lose
//! its other places. Rows and columns may change roles.
//!
//! ```text
//! / 5 / | / / / | / 5 /
//! . * . | . . . | . * .
//! / 5 / | / / / | / 5 /
//! ```

use super::{each_set, union_of};
use crate::rate::board::Board;
use crate::rate::grid::{ALL, Cells, Marks, Mask, Unit, bits, named};
use crate::rate::scale::Technique;
use crate::rate::step::{Step, Take};

fn cells_of(first: u8, lines: Mask) -> Cells {
    bits(lines).fold(Cells::default(), |all, line| all | Unit(first + line as u8).cells())
}

pub fn find<const N: usize>(board: &Board, take: Take) -> Option<Step> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][N - 2];
    let (columns, rows) = ((Unit::COLUMNS, "columns"), (Unit::ROWS, "rows"));
    let mut ways = [(columns, rows), (rows, columns)].into_iter();
    ways.find_map(|((along, base_name), (across, cover_name))| {
        (0..9).filter(|&digit| !board.cells_of(digit).is_empty()).find_map(|digit| {
            let all = std::array::from_fn(|line| board.places(Unit(along + line as u8), digit));
            each_set::<N>(&all, &mut |lines, places| {
                if union_of(&all, ALL & !lines) & places == 0 {
                    return None;
                }
                let (base, cover) = (cells_of(along, lines), cells_of(across, places));
                let (cells, of_digit) =
                    (base & board.cells_of(digit), |it| Marks::of(1 << digit, it));
                let step = Step::removing(technique, cells, of_digit(cover - base), board)?;
                take(step.resting_on(of_digit(base - cover)).because(board, || {
                    let (value, lines, places) = (digit + 1, named(lines), named(places));
                    format!(
                        "{value} in {base_name} {lines} fits only {cover_name} {places}, at {cells}"
                    )
                }))
            })
        })
    })
}
