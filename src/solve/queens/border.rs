//! The queens on the border of the board, up to symmetry.
//!
//! Every solution has one queen in the top row, one in the bottom row, one in the left column and
//! one in the right; a queen in a corner serves twice. Turning or mirroring the board maps one such
//! arrangement to another with as many solutions, so one of each class is enough to count.

/// Smaller boards have too few inner rows to be worth it.
pub const LEAST_SIDE: usize = 6;

/// The columns of the top and bottom queens, then the rows of the left and right ones.
type Places = [usize; 4];

pub struct Border {
    places: Places,
    /// The number of arrangements in its class.
    pub weight: u64,
}

/// The least arrangement of each class, in a fixed order: `--part` numbers them.
pub fn arrangements(n: usize) -> Vec<Border> {
    let every =
        (0..n.div_ceil(2) * n * n * n).map(|code| [3, 2, 1, 0].map(|i| code / n.pow(i) % n));
    let least_of_class = |places: Places| {
        let images = images(places, n - 1);
        let fixed = images.iter().filter(|&&image| image == places).count() as u64;
        images.iter().all(|&image| image >= places).then(|| Border { places, weight: 8 / fixed })
    };
    every.filter_map(least_of_class).filter(|border| border.is_safe(n)).collect()
}

/// An arrangement under the eight symmetries of the square.
fn images(places: Places, last: usize) -> [Places; 8] {
    let mirrored = |[top, bottom, left, right]: Places| [last - top, last - bottom, right, left];
    let transposed = |[top, bottom, left, right]: Places| [left, right, top, bottom];
    let mut image = places;
    std::array::from_fn(|turn| {
        image = if turn % 2 == 0 { mirrored(image) } else { transposed(image) };
        image
    })
}

impl Border {
    /// Row and column of each queen.
    pub fn queens(&self, n: usize) -> [(usize, usize); 4] {
        let [top, bottom, left, right] = self.places;
        [(0, top), (n - 1, bottom), (left, 0), (right, n - 1)]
    }

    fn is_safe(&self, n: usize) -> bool {
        let queens = self.queens(n);
        let attacks = |a: (usize, usize), b: (usize, usize)| {
            a != b && (a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1))
        };
        queens.iter().all(|&a| queens.iter().all(|&b| !attacks(a, b)))
    }
}
