//! The command, run as its users run it.

mod answers;
mod batches;
mod ci;
mod convert;
mod describe;
mod equivalents;
#[cfg(unix)]
mod faults;
mod first_steps;
mod generate;
#[cfg(unix)]
mod grade;
#[cfg(unix)]
mod judging;
mod layouts;
mod limits;
#[cfg(unix)]
mod manual;
mod maze_files;
mod pictures;
mod print;
mod queens_sizes;
mod rate;
mod reading;
mod routes;
#[cfg(unix)]
mod safety;
mod samples;
mod scratch;
mod solve;
mod sums;
mod tables;
mod tolerance;
mod trace;
mod variants;
#[cfg(unix)]
mod workflows;
