//! Whether the cells of a unit can all have different values.
//!
//! Where they cannot, a SAT solver needs exponential time to see it.

use crate::solve::bits::bits;

/// `values` has the candidates of each cell.
pub fn can_all_differ(values: impl Iterator<Item = u32>) -> bool {
    let mut holders = [0; 32];
    values.into_iter().all(|own| seat(own, &mut holders, &mut 0))
}

/// Gives a cell a value, moving others on to free one. `holders` has, for each value, the candidates
/// of the cell that holds it.
fn seat(own: u32, holders: &mut [u32; 32], tried: &mut u32) -> bool {
    let untried = own & !*tried;
    *tried |= untried;
    let free = bits(untried).find(|&value| holders[value as usize] == 0);
    let won = free.or_else(|| bits(untried).find(|&it| seat(holders[it as usize], holders, tried)));
    won.map(|value| holders[value as usize] = own).is_some()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::solve::testing::seeded;

    proptest! {
        #![proptest_config(seeded(2000))]

        /// Hall's theorem.
        #[test]
        fn cells_can_differ_unless_some_have_too_few_values_between_them(
            masks in prop::collection::vec((0..128_u32, 0..128_u32), 1..8),
        ) {
            let cells: Vec<_> = masks.iter().map(|(a, b)| a & b).collect();
            let has_enough = |chosen: u32| {
                let values = super::bits(chosen).fold(0, |all, at| all | cells[at as usize]);
                values.count_ones() >= chosen.count_ones()
            };
            let wanted = (0..1 << cells.len()).all(has_enough);
            prop_assert_eq!(super::can_all_differ(cells.iter().copied()), wanted);
        }
    }
}
