//! Sets of values as bit masks, in which the lowest bit stands for 1.

/// The numbers of the bits that are set.
pub fn bits(mut set: u32) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The lowest value of a set, as a set.
pub fn lowest(values: u32) -> u32 {
    values & values.wrapping_neg()
}

/// The values in a set, as numbers.
pub fn numbers(values: u32) -> impl Iterator<Item = i32> + Clone {
    bits(values).map(|bit| bit as i32 + 1)
}

/// The values up to `side` that pass a test.
pub fn passing(side: usize, test: impl Fn(i32) -> bool) -> u32 {
    (0..side).fold(0, |set, bit| set | u32::from(test(bit as i32 + 1)) << bit)
}
