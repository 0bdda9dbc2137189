//! Pointing and claiming: all the places of a digit in one unit lie in a second, which so loses its others.
//!
//! ```text
//! / / / | . . . | . . .
//! 5 5 / | * * * | * * *     the box points along the row
//! / / / | . . . | . . .
//! ```
//!
//! It is direct where that leaves one place in a third unit, which is of the first one's sort.

use crate::rate::board::Board;
use crate::rate::grid::{ALL, Cells, Marks, Unit, bits, lowest, size};
use crate::rate::scale::Technique;
use crate::rate::step::{Step, Take};

struct Lock {
    digit: usize,
    base: Unit,
    cover: Unit,
    cells: Cells,
    victims: Cells,
}

impl Lock {
    fn words(&self) -> String {
        let Self { digit, base, cover, cells, .. } = self;
        format!("{} in {base} is confined to {cells} of {cover}", digit + 1)
    }
}

/// For the places of a digit in a unit: bit 0 if they are in one run of three, bit 1 if each is third.
const ALIGNED: [u8; 512] = {
    let (mut aligned, mut places) = ([0; 512], 1_usize);
    while places < 512 {
        let first = places.trailing_zeros();
        let (run, thirds) = (0o7 << (first / 3 * 3), 0o111 << (first % 3));
        if places.count_ones() > 1 {
            aligned[places] = (places & !run == 0) as u8 | ((places & !thirds == 0) as u8) << 1;
        }
        places += 1;
    }
    aligned
};

/// Boxes come first, since pointing is the easier.
fn each_lock(board: &Board, mut visit: impl FnMut(Lock) -> Option<Step>) -> Option<Step> {
    Unit::all().find_map(|base| {
        let (places, ways) = (board.places_in(base), if base.is_box() { 3 } else { 1 });
        let aligned = places.map(|places| ALIGNED[usize::from(places & ALL)] & ways);
        let digits = (0..9).fold(0_u16, |all, digit| all | u16::from(aligned[digit] != 0) << digit);
        bits(digits).find_map(|digit| {
            let sort = if base.is_box() { 3 - usize::from(aligned[digit]) } else { 0 };
            let cover = base.cell(lowest(places[digit])).homes()[sort].0;
            if size(board.places(cover, digit)) <= size(places[digit]) {
                return None;
            }
            let all = board.cells_of(digit) & cover.cells();
            visit(Lock {
                digit,
                base,
                cover,
                cells: all & base.cells(),
                victims: all - base.cells(),
            })
        })
    })
}

pub fn find(board: &Board, take: Take) -> Option<Step> {
    each_lock(board, |lock| {
        let technique = if lock.base.is_box() { Technique::Pointing } else { Technique::Claiming };
        let of_digit = |cells| Marks::of(1 << lock.digit, cells);
        let step = Step { removes: of_digit(lock.victims), ..Step::new(technique, lock.cells) };
        let step = step.resting_on(of_digit(lock.base.cells() - lock.cover.cells()));
        take(step.because(board, || lock.words()))
    })
}

pub fn direct(board: &Board, take: Take) -> Option<Step> {
    each_lock(board, |lock| {
        let technique =
            if lock.base.is_box() { Technique::DirectPointing } else { Technique::DirectClaiming };
        lock.victims.map(|cell| cell.homes()[lock.base.index() / 9]).find_map(|(unit, _)| {
            let mut left = (board.cells_of(lock.digit) & unit.cells()) - lock.victims;
            let cell = left.next().filter(|_| left.is_empty())?;
            let step = Step::new(technique, lock.cells).placing(cell.with(lock.digit));
            let words = || format!("{}, which leaves it one place in {unit}", lock.words());
            take(step.because(board, words))
        })
    })
}
