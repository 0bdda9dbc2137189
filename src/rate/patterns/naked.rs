//! Naked sets: so many cells of a unit hold only as many digits, which its other cells so lose.
//!
//! ```text
//! 12 * * | * 12 * | * * *     two cells take up 1 and 2
//! ```

use super::{each_set, union_of};
use crate::rate::board::Board;
use crate::rate::grid::{ALL, Marks, Unit, named};
use crate::rate::scale::Technique;
use crate::rate::step::{Step, Take};

pub fn find<const N: usize>(board: &Board, take: Take) -> Option<Step> {
    let technique = [Technique::NakedPair, Technique::NakedTriplet, Technique::NakedQuad][N - 2];
    Unit::all().find_map(|unit| {
        let all = board.digits_in(unit);
        each_set::<N>(&all, &mut |places, digits| {
            if union_of(&all, ALL & !places) & digits == 0 {
                return None;
            }
            let cells = unit.cells_at(places);
            let step =
                Step::removing(technique, cells, Marks::of(digits, unit.cells() - cells), board)?;
            let step = step.resting_on(Marks::of(ALL & !digits, cells));
            take(step.because(board, || format!("{cells} take up {} in {unit}", named(digits))))
        })
    })
}
