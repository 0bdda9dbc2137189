//! Sets of small numbers as bit masks.

/// The numbers of the bits that are set.
#[inline(always)]
pub fn bits(mut set: u32) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros());
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The lowest member of a set, as a set.
pub fn lowest(set: u32) -> u32 {
    set & set.wrapping_neg()
}
