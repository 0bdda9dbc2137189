//! The formats of mazes.

pub mod ascii;
pub mod costs;
pub mod grid;
pub mod hex;
pub mod line;
pub mod maz;
pub mod movingai;
pub mod num;
pub mod pbm;
pub mod pyamaze;
pub mod walls;

use crate::puzzle::{Entry, Error, Lattice, Result};

fn lattice_of(entry: &Entry) -> Result<Lattice<'_>> {
    Lattice::of(entry.puzzle().maze()?).map_err(|cause| {
        Error::new(format!("the maze is no wall lattice: {cause}"))
            .with_hint("`grid` and `ascii` hold any maze")
    })
}
