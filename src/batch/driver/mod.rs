//! What all operations share: finding files, the stream of items, threads, the clock and safe output.

mod applicable;
pub mod chunks;
pub mod deliver;
pub mod files;
pub mod items;
pub mod kernel;
pub mod ordered;
pub mod output;
pub mod pieces;
pub mod run;
pub mod supervisor;
