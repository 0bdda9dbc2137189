//! Hidden sets: so many digits of a unit fit only as many cells, which so hold nothing else.
//!
//! ```text
//! 12* 345 12* | 36 47 58 | 69 789 39     1 and 2 fit only two cells
//! ```
//!
//! It is direct where that leaves another digit one place in the unit.

use super::each_set;
use crate::rate::board::Board;
use crate::rate::grid::{ALL, Marks, Mask, Unit, lowest, named, size};
use crate::rate::scale::Technique;
use crate::rate::step::{Step, Take};

fn words(unit: Unit, digits: Mask, places: Mask) -> String {
    format!("{} fit only {} in {unit}", named(digits), unit.cells_at(places))
}

pub fn find<const N: usize>(board: &Board, take: Take) -> Option<Step> {
    let technique = [Technique::HiddenPair, Technique::HiddenTriplet, Technique::HiddenQuad][N - 2];
    Unit::all().find_map(|unit| {
        each_set::<N>(&board.places_in(unit), &mut |digits, places| {
            let cells = unit.cells_at(places);
            let step = Step::removing(technique, cells, Marks::of(ALL & !digits, cells), board)?;
            let step = step.resting_on(Marks::of(digits, unit.cells() - cells));
            take(step.because(board, || words(unit, digits, places)))
        })
    })
}

pub fn direct<const N: usize>(board: &Board, take: Take) -> Option<Step> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriplet][N - 2];
    Unit::all().find_map(|unit| {
        let all = board.places_in(unit);
        each_set::<N>(&all, &mut |digits, places| {
            let digit = all.iter().position(|own| size(own & !places) == 1)?;
            let found = unit.cell(lowest(all[digit] & !places)).with(digit);
            let step = Step::new(technique, unit.cells_at(places)).placing(found);
            take(step.because(board, || {
                let set = words(unit, digits, places);
                format!("{set}, which leaves {} one place there", found.value())
            }))
        })
    })
}
