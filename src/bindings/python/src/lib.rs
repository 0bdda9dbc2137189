//! The native half of the Python package. It runs the command's jobs, and `puzzlekit/` gives them
//! their Python form.

#![forbid(unsafe_code)]

mod interrupts;
mod job;
mod judge;
mod nines;
mod stream;
mod values;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command, and gives its exit status.
#[pyfunction]
fn command(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = puzzlekit::cli::run(words);
        // Only a Rust program's own `main` does this as it ends.
        std::io::stdout().flush().ok();
        status
    })
}

/// Each format's name, whether it is binary, and its extensions.
#[pyfunction]
fn formats() -> Vec<(&'static str, bool, &'static [&'static str])> {
    puzzlekit::Format::ALL.iter().map(|it| (it.name(), it.is_binary(), it.extensions())).collect()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        command, formats,
        job::{Job, parse},
        judge::Judge,
        nines::Nines,
        stream::Stream,
        values::{Entry, Finding, Notice},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
