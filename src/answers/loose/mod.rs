//! What other programs print, with a file for each notation. Nothing here repairs an answer, and
//! every line that is passed over is reported.

pub mod grids;
mod hanoi;
mod items;
pub mod line;
pub mod list;
#[rustfmt::skip]
mod phrases;
mod queens;
mod route;
pub mod sentence;
mod syntax;
