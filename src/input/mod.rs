//! An input as bytes, and as numbered lines of text. Tables and the readers of puzzles both start here.

pub mod bytes;
pub mod encoding;
pub mod lines;
mod passed_over;
mod pattern;

pub use bytes::Bytes;
pub use encoding::{Encoding, Undecoded};
pub use lines::{Line, Lines};
pub use passed_over::{PassedOver, SkippedLines};
pub use pattern::Pattern;
