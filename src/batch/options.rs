//! What a run works on, and where its results go.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::progress::Progress;
use crate::answers::JudgeOptions;
use crate::format::Format;
use crate::parse::ReadOptions;
use crate::puzzle::{Entry, Share, SolveOptions};
use crate::render::WriteOptions;

/// Where puzzles come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A file, or a folder to walk.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// The keys of a spec, as `-e` takes them.
    Inline(String),
    /// A file that is in memory.
    Bytes {
        /// What messages and results call it. Its extension counts as a file's does.
        name: String,
        /// Its content.
        bytes: Arc<[u8]>,
    },
    /// Puzzles that have been read, to which the options of reading do nothing. A conversion writes
    /// the answers of those that have one.
    Entries {
        /// What messages and results call them.
        name: String,
        /// The puzzles, in order.
        entries: Arc<[Entry]>,
    },
}

/// Where results go. A file is replaced whole or not at all, and never if it is an input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// The writer that [`run`](super::run) is given.
    #[default]
    Stream,
    /// One file.
    File(PathBuf),
    /// A file for each input, in a tree like theirs.
    Folder(PathBuf),
}

/// The inputs and the options of one run. Start from the default, which solves to text.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    /// The inputs, in order.
    pub inputs: Vec<Input>,
    /// Files in memory, by the name that a spec or a scenario gives. They go before those on disk.
    pub attached: BTreeMap<String, Arc<[u8]>>,
    /// If there are any, a file in a folder is taken only when it matches one of these globs.
    pub include: Vec<String>,
    /// A file in a folder is passed over when it matches one of these globs.
    pub exclude: Vec<String>,
    /// The format of the inputs, where their content is not to decide.
    pub from: Option<Format>,
    /// What else the inputs do not say.
    pub reading: ReadOptions,
    /// How to solve. Of these, a conversion takes only the endpoints.
    pub solving: SolveOptions,
    /// How answers are read and judged.
    pub judging: JudgeOptions,
    /// Rewrite the puzzles without solving them.
    pub convert: bool,
    /// The format to write.
    pub to: Format,
    /// How its pictures and pages look.
    pub writing: WriteOptions,
    /// Where to write it.
    pub output: Output,
    /// Make it an error that the format drops something.
    pub strict: bool,
    /// The number of threads; 0 stands for all.
    pub threads: usize,
    /// The time that each puzzle may take.
    pub timeout: Option<Duration>,
    /// Take only this share of the puzzles.
    pub shard: Option<Share>,
    /// Colour the `term` format.
    pub colour: bool,
    /// How far the run has come, and the way to cancel it from another thread.
    pub progress: Arc<Progress>,
    /// Whether this batch is part of a larger run. If so, an option that applies to none of its
    /// puzzles is not an error.
    pub(crate) is_part_of_run: bool,
}

impl Batch {
    /// The batch as a conversion. Pages that end with the solutions need those found all the same.
    pub(super) fn converting(&self) -> Self {
        Self { convert: !(self.to == Format::Pdf && self.writing.pages.solutions), ..self.clone() }
    }
}
