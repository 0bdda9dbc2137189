//! The promises of the releases: their public items, and the files that they wrote.
//!
//! A change that needs an edit here breaks somebody's program or loses somebody's file.

mod api;
mod batch;
mod stored;
mod traits;
