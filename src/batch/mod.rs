//! Solving, converting and judging files and folders on all threads, as the command does.
//!
//! ```
//! use puzzlekit::batch::{self, Batch, Input};
//!
//! let mut job = Batch::default();
//! job.inputs.push(Input::Inline(r#"kind = "queens", n = 8, count = true"#.into()));
//! let mut output = Vec::new();
//! let summary = batch::run(&job, &mut output, &mut |notice| eprintln!("{}", notice.error));
//! assert_eq!(output, b"92\n");
//! assert_eq!(summary.exit_status(), 0);
//! ```

mod driver;
#[cfg(not(target_family = "wasm"))]
mod graded;
mod ops;
mod options;
mod progress;
mod report;
mod summary;

pub use driver::output::OutputFile;
pub use ops::augment::augment;
pub use ops::canonical::canonical;
pub use ops::check::check;
pub use ops::diff::diff;
pub use ops::entries::{entries, solutions};
pub use ops::explain::explain;
pub use ops::filter::{Filter, filter};
pub use ops::generate::{generate, generated};
#[cfg(not(target_family = "wasm"))]
pub use ops::grade;
pub use ops::nines::solve_nines;
pub use ops::rate::rate;
pub use ops::read::{Found, read};
pub use ops::rewrite::run;
pub use ops::trace::{trace, trace_with_warnings};
pub use ops::verify::verify;
pub use options::{Batch, Input, Output};
pub use progress::{Fraction, Progress};
pub use report::{Judged, Report};
pub use summary::{Notice, Severity, Summary};
