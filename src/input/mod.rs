//! An input as bytes, and as numbered lines of text. Tables and the readers of puzzles both start here.

pub mod bytes;
pub mod encoding;
pub mod lines;

pub use bytes::Bytes;
pub use encoding::{Encoding, Undecoded};
pub use lines::{Line, Lines};
