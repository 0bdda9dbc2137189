//! The command, run as its users run it.

mod batches;
mod ci;
mod convert;
mod describe;
#[cfg(unix)]
mod faults;
mod generate;
mod limits;
#[cfg(unix)]
mod manual;
mod pictures;
mod reading;
mod samples;
mod scratch;
mod solve;
mod trace;
