//! `puzzlekit grade`

use std::ffi::OsString;
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgGroup, ArgMatches, Args, Command};

use super::answers::Wanted;
use super::job::Job;
use super::options::Inputs;
use super::report::{Repeat, Reporting, Subject};
use super::terminal::Terminal;
use super::values::{Result, formats};
use puzzlekit::Format;
use puzzlekit::batch::Batch;
use puzzlekit::batch::grade::{Grading, Strays, grade};

/// Run a solver on each puzzle, and judge what it prints
///
/// The command runs without a shell, with the puzzle on its standard input. An argument {} becomes
/// the path of a file that holds the puzzle. The outcome of each run is right, wrong, timeout, crash
/// or flood. This is no sandbox: the command can do whatever you can.
#[derive(Args)]
#[command(group = ArgGroup::new("input").args(["paths", "specs"]).multiple(true).required(true))]
#[command(
    mut_arg("timeout", |timeout| timeout.help("The time that each run may take [default: 10]")),
    override_usage = "puzzlekit grade [OPTIONS] <PUZZLES>... -- <COMMAND> [ARG]...",
    after_help = "\
Examples:
  puzzlekit grade puzzles --shrink -- ./my-solver
  puzzlekit grade mazes --shortest --each class -- python3 {solver} {}

Exit status: 0 all are right; 1 some are not; 2 the command cannot start, or other trouble."
)]
#[command(mut_args = super::help::tailored("grade"))]
pub struct Grade {
    #[command(flatten)]
    inputs: Inputs,
    /// The solver and its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// The format to hand each puzzle over in [default: as it was written]
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = formats(|format| format.is_read() && format.is_written()))]
    give: Option<Format>,
    /// Give the solver this text in the place of the puzzle, with {key} filled in from its spec
    #[arg(long, value_name = "TEMPLATE", conflicts_with_all = ["give", "per_file"])]
    stdin: Option<String>,
    /// Run once for each file, with all its puzzles
    #[arg(long)]
    per_file: bool,
    /// The most that a run may print: bytes, or a number with K, M or G
    #[arg(long, value_name = "SIZE", default_value = "64M", value_parser = size)]
    max_output: u64,
    /// Grade every entry of a folder; {solver} in the command stands for its path
    #[arg(long, value_name = "DIR")]
    each: Option<PathBuf>,
    /// Report the run times
    #[arg(long)]
    times: bool,
    /// Show the smallest puzzle on which the first failure still happens
    #[arg(long)]
    shrink: bool,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    wanted: Wanted,
}

fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_lowercase();
    let unit = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.');
    let units = [["", "b", "b"], ["k", "kb", "kib"], ["m", "mb", "mib"], ["g", "gb", "gib"]];
    let power = units.iter().position(|names| names.contains(&unit.trim()));
    let number = text[..text.len() - unit.len()].parse::<f64>().ok();
    let bytes =
        number.zip(power).map(|(number, power)| (number * 1024_f64.powi(power as i32)) as u64);
    bytes.filter(|&bytes| bytes > 0).ok_or("expected a size above 0, as in 4096, 100K or 64M")
}

/// The options that were given, and bear on one puzzle that has already been picked out.
fn repeat(matches: &ArgMatches) -> Repeat {
    const OF_THE_RUN: &[&[&str]] = &[
        // These find the puzzles.
        &["spec", "include", "exclude", "shard", "from", "kind", "encoding"],
        &["sheet", "column", "answer-column", "label", "where", "negative", "decimal"],
        // The text of the puzzle states these.
        &["start", "goal", "target", "tolerance"],
        // These run the solvers, and report on them.
        &["give", "per-file", "each", "jobs", "shrink"],
        &["report", "output", "times", "by", "min-right", "baseline"],
    ];
    const OF_THE_TEXT: &[&str] = &["costs", "legend", "invert", "symbols", "pad", "shape"];
    let (of_the_run, mut repeat) = (OF_THE_RUN.concat(), Repeat::default());
    for option in Grade::augment_args(Command::new("grade")).get_arguments() {
        let id = option.get_id().as_str();
        let is_given = matches.value_source(id) == Some(ValueSource::CommandLine);
        let Some(long) = option.get_long().filter(|it| is_given && !of_the_run.contains(it)) else {
            continue;
        };
        let words =
            if OF_THE_TEXT.contains(&long) { &mut repeat.reading } else { &mut repeat.options };
        for value in matches.get_raw(id).into_iter().flatten() {
            words.push(match option.get_action().takes_values() {
                true => format!("--{long}={}", value.to_string_lossy()),
                false => format!("--{long}"),
            });
        }
    }
    repeat
}

impl Grade {
    pub fn job(mut self, matches: &ArgMatches, terminal: &Terminal) -> Result<Job> {
        let batch = self.wanted.batch(self.inputs.in_order(matches), &mut self.reporting)?;
        self.reporting.subject = if self.each.is_some() { Subject::Class } else { Subject::Grade };
        self.reporting.repeat = repeat(matches);
        let mut grading = Grading::new(self.command);
        (grading.give, grading.per_file, grading.each) = (self.give, self.per_file, self.each);
        (grading.max_output, grading.times) = (self.max_output, self.times);
        (grading.shrink, grading.stdin) = (self.shrink, self.stdin);
        Ok(Job::judging(batch, self.reporting, terminal, move |batch, report| {
            until_interrupted(batch, || {
                let _strays = Strays::adopt();
                grade(batch, &grading, report)
            })
        }))
    }
}

/// A terminal does not signal the solvers, which are in groups of their own. So a signal cancels the
/// run, and takes its course once they are ended.
#[cfg(unix)]
fn until_interrupted(batch: &Batch, run: impl FnOnce() -> Result<()>) -> Result<()> {
    use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};
    use std::sync::{Arc, OnceLock};

    // What `nohup` has set to be ignored stays so, where the system tells.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    let heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter();
    let mut signals = Signals::new(heeded.filter(|signal| ignored >> (signal - 1) & 1 == 0))?;
    // While SIGCHLD is ignored, the system discards the statuses of the solvers. Any handler ends that.
    signal_hook::flag::register(SIGCHLD, Arc::default())?;
    let received = Arc::new(OnceLock::new());
    let (progress, noted) = (batch.progress.clone(), received.clone());
    std::thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        noted.get_or_init(|| signal);
        progress.cancel();
        // The run may be stuck on our own input or output.
        std::thread::sleep(std::time::Duration::from_secs(1));
        Strays::end_all();
        emulate_default_handler(signal).ok();
    })?;
    let outcome = run();
    received.get().into_iter().try_for_each(|&signal| emulate_default_handler(signal))?;
    outcome
}

/// A console sends Ctrl-C to all its programs.
#[cfg(not(unix))]
fn until_interrupted(_: &Batch, run: impl FnOnce() -> Result<()>) -> Result<()> {
    run()
}
