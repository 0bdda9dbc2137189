//! The formats of mazes.

mod cells;
mod content;
pub mod costs;
mod divide;
mod exif;
mod grid;
mod header;
pub mod hex;
pub mod image;
pub mod joined;
pub mod jpeg;
pub mod legend;
pub mod maz;
pub mod movingai;
mod notes;
pub mod num;
mod outline;
mod own_picture;
mod patches;
pub mod pbm;
mod pixels;
pub mod png;
pub mod pyamaze;
mod row;
pub mod scenarios;
mod split;
pub mod text;
pub mod walls;

pub use header::announces_mazes;
pub use notes::is_comment;
