//! What a route costs. A diagonal step makes it irrational, so it is kept as a + b√2.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Add;

use num_bigint::BigUint;

use super::Decimal;

/// The cost of entering each cell of a maze, in units of the last decimal place.
#[derive(Debug, PartialEq, Eq)]
pub struct Tolls {
    pub units: Vec<u32>,
    pub places: u32,
}

/// What the straight steps of a route cost, and the diagonal ones before they are multiplied by √2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    pub straight: u64,
    pub diagonal: u64,
}

impl Length {
    pub fn of_step(toll: u32, is_diagonal: bool) -> Self {
        let (straight, diagonal) = if is_diagonal { (0, toll.into()) } else { (toll.into(), 0) };
        Self { straight, diagonal }
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { straight: self.straight + other.straight, diagonal: self.diagonal + other.diagonal }
    }
}

impl Ord for Length {
    /// Squaring, with the sign kept, keeps the order and takes the root away.
    fn cmp(&self, other: &Self) -> Ordering {
        let square = |a: u64, b: u64| {
            let difference = a as i64 - b as i64;
            i128::from(difference) * i128::from(difference.abs())
        };
        square(self.straight, other.straight).cmp(&(2 * square(other.diagonal, self.diagonal)))
    }
}

impl PartialOrd for Length {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The exact cost of a route. It displays as a whole number if it is one, and else with 8 decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub(crate) length: Length,
    pub(crate) places: u32,
}

impl Cost {
    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        let Length { straight, diagonal } = self.length;
        (straight as f64 + diagonal as f64 * std::f64::consts::SQRT_2)
            / 10_u64.pow(self.places) as f64
    }

    /// Whether a number is this cost, as precisely as it is written, give or take a share of it.
    /// A whole number has to be exact.
    pub(crate) fn is_written(self, said: Decimal, slack: f64) -> bool {
        (self.to_f64() - said.to_f64()).abs() <= said.rounding() + slack * self.to_f64()
    }
}

/// The share by which a stated cost may be off. Published lengths were added up with a √2 in single
/// precision, which is 1.7e-8 too small.
pub const COST_SLACK: f64 = 2e-8;

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Length { straight, diagonal }, unit) = (self.length, 10_u64.pow(self.places));
        if diagonal == 0 && straight % unit == 0 {
            return write!(f, "{}", straight / unit);
        }
        // In units of the ninth place, rounded down.
        let scale = u128::from(1_000_000_000 / unit);
        let root = (BigUint::from(u128::from(diagonal) * scale).pow(2) * 2_u8).sqrt();
        let rounded = (root + u128::from(straight) * scale + 5_u8) / 10_u8;
        write!(f, "{}.{:08}", &rounded / 100_000_000_u32, &rounded % 100_000_000_u32)
    }
}
