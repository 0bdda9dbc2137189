//! Where two series agree again after their first items have not.
//!
//! Only a window of each is searched. The search costs a few tests for each item that it lets go, so
//! the time is linear. It only chooses what is compared with what, and never gives a verdict.

/// How far a place may lie from the diagonal, or from the start of one series.
const NEAR: usize = 4;
/// How many pairs are tested to choose between places that are equally far.
const HORIZON: usize = 16;

/// How many items to take from each series so that the next two fit. `lengths` are those of the
/// windows, and `are_whole` says that the series end there.
pub fn gap(
    lengths: [usize; 2],
    are_whole: bool,
    fits: &dyn Fn(usize, usize) -> bool,
) -> Option<[usize; 2]> {
    let is_within = |[i, j]: [usize; 2]| i < lengths[0] && j < lengths[1];
    let fits_at =
        |[i, j]: [usize; 2], on: usize| is_within([i + on, j + on]) && fits(i + on, j + on);
    // Far off, one answer such as `no solution` may fit by chance.
    let is_telling = |&[i, j]: &[usize; 2]| {
        let is_near = i == j || i.max(j) <= 2 || !is_within([i + 1, j + 1]);
        fits_at([i, j], 0) && (is_near || (1..NEAR).any(|on| fits_at([i, j], on)))
    };
    // The best place lets the most pairs fit, or else leaves as much of both series.
    let merit = |&[i, j]: &[usize; 2]| {
        let pairs = i.min(j) + (0..HORIZON).filter(|&on| fits_at([i, j], on)).count();
        let leaves_as_much = are_whole && lengths[0] - i == lengths[1] - j;
        (pairs.min(i.max(j) + HORIZON - NEAR), leaves_as_much, i.min(j))
    };
    (1..lengths[0].max(lengths[1])).find_map(|far| {
        let others = (0..NEAR.min(far)).chain(far.saturating_sub(NEAR).max(NEAR)..far);
        let places = others.flat_map(|other| [[far, other], [other, far]]).chain([[far, far]]);
        places.filter(is_telling).max_by_key(merit)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_edit_is_one_gap() {
        for (old, new, wanted) in [
            ("abc", "xabc", Some([0, 1])),
            ("bc", "c", Some([1, 0])),
            ("bc", "xc", Some([1, 1])),
            ("abc", "xyz", None),
            ("bcde", "ecdb", Some([1, 1])),
            ("aaa", "xaa", Some([1, 1])),
            ("aaa", "xaaa", Some([0, 1])),
            ("bnc", "pqrnsbnc", Some([0, 5])),
            ("abcdefgh", "uvwxyzfgh", Some([5, 6])),
        ] {
            let fits = |i: usize, j: usize| old.as_bytes()[i] == new.as_bytes()[j];
            assert_eq!(gap([old.len(), new.len()], true, &fits), wanted, "{old} {new}");
        }
    }
}
