//! A file or a folder for each command. Each is a policy over the driver.

pub mod augment;
pub mod canonical;
pub mod check;
pub mod diff;
pub mod entries;
pub mod explain;
pub mod filter;
pub mod generate;
#[cfg(not(target_family = "wasm"))]
pub mod grade;
pub mod nines;
mod print;
pub mod rate;
pub mod read;
pub mod rewrite;
mod saved;
mod solve;
pub mod trace;
mod verdicts;
pub mod verify;
