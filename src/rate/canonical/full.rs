//! The smallest form of a full grid, whose pattern rules nothing out.
//!
//! Its first row is 123456789. Two of any three digits below a stack's cells stand in one other stack
//! of that row, so its second row begins with 45, and that leaves few orders of the columns to try.

use super::arrangement::{Arrangement, ORDERS};
use crate::puzzle::Nine;

pub fn form(grid: &Nine) -> (Nine, Arrangement) {
    let mut best = ([[u8::MAX; 9]; 9], Arrangement::default());
    for is_transposed in [false, true] {
        let straight = std::array::from_fn(|at| at as u8);
        let turned = Arrangement::new(is_transposed, straight, straight);
        let lines = straight.map(|row| straight.map(|col| grid[turned.source([row, col])]));
        for top in triples() {
            let mut column_of = [0; 10];
            (0..9).for_each(|col| column_of[usize::from(lines[top[0]][col])] = col);
            let below = lines[top[1]].map(|value| column_of[usize::from(value)]);
            for cols in column_orders(below) {
                let mut labels = [0; 10];
                for (label, col) in (1..).zip(cols) {
                    labels[usize::from(lines[top[0]][col])] = label;
                }
                let labelled = |row: usize| cols.map(|col| labels[usize::from(lines[row][col])]);
                if labelled(top[1]) > best.0[1] {
                    continue;
                }
                let rows = sorted_rows(top, |row| labels[usize::from(lines[row][cols[0]])]);
                let form = rows.map(labelled);
                if form < best.0 {
                    let [rows, cols] = [rows, cols].map(|all| all.map(|line| line as u8));
                    best = (form, Arrangement::new(is_transposed, rows, cols));
                }
            }
        }
    }
    (std::array::from_fn(|cell| best.0[cell / 9][cell % 9]), best.1)
}

/// The lines of each band or stack, in each order.
fn triples() -> impl Iterator<Item = [usize; 3]> {
    [0, 3, 6].into_iter().flat_map(|first| ORDERS.map(|order| order.map(|line| first + line)))
}

/// The orders that begin the second row with 45. `below` has, for each digit of that row, its column
/// in the first.
fn column_orders(below: [usize; 9]) -> impl Iterator<Item = [usize; 9]> {
    triples().filter(move |&[a, b, _]| below[a] / 3 == below[b] / 3).flat_map(move |[a, b, c]| {
        let (d, e) = (below[a], below[b]);
        let (f, last) = (d / 3 * 9 + 3 - d - e, 3 * (3 - a / 3 - d / 3));
        ORDERS.map(|[g, h, i]| [a, b, c, d, e, f, last + g, last + h, last + i])
    })
}

/// The other two bands follow the top one, in the order of their rows' first labels.
fn sorted_rows(top: [usize; 3], first_label: impl Fn(usize) -> u8) -> [usize; 9] {
    let mut bands = [3, 6].map(|down| [0, 1, 2].map(|row| (top[0] / 3 * 3 + down) % 9 + row));
    bands.iter_mut().for_each(|band| band.sort_unstable_by_key(|&row| first_label(row)));
    bands.sort_unstable_by_key(|band| first_label(band[0]));
    std::array::from_fn(|row| [top, bands[0], bands[1]][row / 3][row % 3])
}
