//! Counting the solutions that turning and mirroring do not make alike, without listing them.
//!
//! Take every solution that keeps the standing queens, with all its images. By Burnside's lemma, the
//! number of classes among those is the mean, over the eight symmetries, of the number that a symmetry
//! leaves as they are. No mirror leaves a solution as it is, and the few that a turn does are found
//! by a search that places a queen together with its images.

use std::collections::{BTreeMap, BTreeSet};

use super::standing::{SYMMETRIES, Standing, image, narrow};
use crate::puzzle::Stopped;
use crate::solve::bits::bits;
use crate::solve::control::Ticker;

const HALF_TURN: &[u8] = &[0, 3];
const QUARTER_TURNS: &[u8] = &[0, 3, 5, 6];

/// The number of classes that have a solution with these queens. It may stop anywhere from `max` on.
/// `solutions` counts the solutions that keep some queens, and may likewise stop early.
pub fn count(
    standing: Standing,
    max: Option<u64>,
    ticker: &mut Ticker,
    solutions: impl Fn(Standing, Option<u64>) -> Result<u128, Stopped>,
) -> Result<u128, Stopped> {
    // A class has eight solutions at most.
    let enough = max.and_then(|max| max.checked_mul(SYMMETRIES.into()));
    let (n, own) = (standing.n, solutions(standing, enough)?);
    if n < 2 || enough.is_some_and(|enough| own >= enough.into()) {
        return Ok(own);
    }
    let images = Vec::from_iter(images_of(standing));

    // Inclusion and exclusion give the solutions that keep any of the images.
    let mut known = BTreeMap::from([(images[0], own)]);
    let mut unchanged = 0;
    for chosen in 1..1_u32 << images.len() {
        let kept = bits(chosen).flat_map(|at| images[at as usize].squares());
        let kept = Standing::on(n, kept);
        let least = images_of(kept).pop_first().unwrap_or(kept);
        let count = match known.get(&least) {
            Some(&count) => count,
            None => solutions(least, None)?,
        };
        known.insert(least, count);
        unchanged += count as i128 * if chosen.count_ones() % 2 == 1 { 1 } else { -1 };
    }

    // The quarter turns each way leave the same solutions as they are.
    for (turns, symmetries) in [(HALF_TURN, 1), (QUARTER_TURNS, 2)] {
        let (search, empty) = (Symmetric { n, turns, images: &images }, Standing::on(n, []));
        unchanged += symmetries * search.count(empty.allowed(), n / 2, ticker)?;
    }
    Ok(unchanged as u128 / u128::from(SYMMETRIES))
}

fn images_of(standing: Standing) -> BTreeSet<Standing> {
    let squares = |symmetry| standing.squares().map(move |at| image(at, symmetry, standing.n));
    (0..SYMMETRIES).map(|symmetry| Standing::on(standing.n, squares(symmetry))).collect()
}

/// The search for solutions that some turns leave as they are, and that keep one of the images.
struct Symmetric<'a> {
    n: usize,
    turns: &'a [u8],
    images: &'a [Standing],
}

impl Symmetric<'_> {
    /// The ways to fill the rows from this one on. The turns fill those above the middle.
    fn count(&self, allowed: [u32; 32], row: usize, ticker: &mut Ticker) -> Result<i128, Stopped> {
        if allowed[..self.n].contains(&0) {
            return Ok(0);
        } else if row == self.n {
            let is_kept = |(row, col): (usize, usize)| allowed[row] == 1 << col;
            return Ok(self.images.iter().any(|image| image.squares().all(is_kept)).into());
        }
        let mut ways = 0;
        for col in bits(allowed[row]) {
            ticker.spend(self.n)?;
            let mut left = allowed;
            for &turn in self.turns {
                narrow(&mut left[..self.n], image((row, col as usize), turn, self.n));
            }
            ways += self.count(left, row + 1, ticker)?;
        }
        Ok(ways)
    }
}
