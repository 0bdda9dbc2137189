//! Running a solver on some puzzles, and naming what came of it.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use super::options::Grading;
use super::process::{self, End, Limits, Ran};
use crate::batch::driver::files::{failed, name_of};
use crate::batch::driver::run::Run;
use crate::batch::graded::{Graded, Outcome};
use crate::input::PassedOver;
use crate::judge::{Finding, Judging, Silence, Verdict};
use crate::parse::ReadOptions;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Record, Result, Stopped};

/// What stands for each entry of a folder of solvers.
const SOLVER: &str = "{solver}";

pub struct Solver {
    /// The entry of the folder that it stands for.
    pub name: Option<String>,
    pub command: Vec<OsString>,
    /// Whether the entry is the program, so that it is the entry's fault if that cannot start.
    is_entry: bool,
}

/// One input, and the puzzles in it.
pub struct Attempt<'a> {
    pub records: &'a [&'a Record],
    pub input: &'a [u8],
    pub extension: &'a str,
    pub reading: &'a ReadOptions,
    pub time: Duration,
}

/// The verdict on one puzzle.
pub struct Mark {
    pub finding: Finding,
    pub graded: Graded,
    pub passed_over: PassedOver,
}

impl From<Finding> for Mark {
    fn from(finding: Finding) -> Self {
        let graded = Graded { outcome: Outcome::of(finding.verdict), ..Graded::default() };
        Self { finding, graded, passed_over: PassedOver::default() }
    }
}

/// What stands before the `{}` of an argument that is to be the path of the puzzle.
fn before_path(argument: &OsStr) -> Option<&str> {
    let before = argument.to_str()?.strip_suffix("{}")?;
    let is_option = before.starts_with('-') && before.ends_with('=') && !before.contains(' ');
    (before.is_empty() || is_option).then_some(before)
}

impl Solver {
    pub fn all(Grading { command, each, .. }: &Grading) -> Result<Vec<Self>> {
        let names_entry = |word: &OsString| word.to_str().is_some_and(|it| it.contains(SOLVER));
        let program = command.first().ok_or_else(|| Error::new("no command is given to grade"))?;
        let folder = match (each, command.iter().any(names_entry)) {
            (Some(folder), true) => folder,
            (None, false) => {
                return Ok(vec![Self { name: None, command: command.clone(), is_entry: false }]);
            }
            (Some(_), false) => {
                let error =
                    Error::new(format!("the command has no `{SOLVER}` to stand for each entry"));
                return Err(error.with_hint(format!("as in `python3 {SOLVER}`")));
            }
            (None, true) => {
                return Err(Error::new(format!(
                    "the command has `{SOLVER}`, but no folder of solvers is given"
                )));
            }
        };
        let names = std::fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
        let mut names: Vec<_> = names.map_err(|error| failed("read", folder, error))?;
        names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
        names.sort();
        let solver = |name: OsString| {
            let path = folder.join(&name);
            let filled = |word: &OsString| match word.to_str() {
                Some(word) => {
                    Vec::from_iter(word.split(SOLVER).map(OsStr::new)).join(path.as_os_str())
                }
                None => word.clone(),
            };
            let command = command.iter().map(filled).collect();
            Self { name: Some(name_of(name.as_ref())), command, is_entry: names_entry(program) }
        };
        if names.is_empty() {
            return Err(Error::new("the folder holds no solver").in_file(&name_of(folder)));
        }
        Ok(names.into_iter().map(solver).collect())
    }

    /// The outer error is ours, and the inner one the program's.
    fn run(&self, attempt: &Attempt, limits: &Limits) -> Result<io::Result<Ran>> {
        let (mut command, arguments) = (Command::new(&self.command[0]), &self.command[1..]);
        if !arguments.iter().any(|argument| before_path(argument).is_some()) {
            return Ok(process::run(command.args(arguments), attempt.input, limits));
        }
        let unwritten = |error| failed("write the puzzle", &std::env::temp_dir(), error);
        let folder = tempfile::Builder::new().prefix("puzzlekit-").tempdir().map_err(unwritten)?;
        // The name of the puzzle's own file might give its answer away.
        let path = folder.path().join("puzzle").with_extension(attempt.extension);
        std::fs::write(&path, attempt.input).map_err(unwritten)?;
        command.args(arguments.iter().map(|argument| match before_path(argument) {
            Some(before) => [OsStr::new(before), path.as_os_str()].join(OsStr::new("")),
            None => argument.clone(),
        }));
        Ok(process::run(&mut command, attempt.input, limits).map(|mut ran| {
            forget(folder.path(), &mut ran.output);
            forget(folder.path(), &mut ran.errors);
            ran
        }))
    }

    /// A mark for each puzzle, and what the program printed.
    pub fn attempt(
        &self,
        attempt: &Attempt,
        grading: &Grading,
        run: &Run,
    ) -> Result<(Vec<Mark>, Vec<u8>)> {
        let limits =
            Limits { time: attempt.time, output: grading.max_output, supervisor: &run.supervisor };
        let each = |outcome, message: String| {
            let mark = |_| Mark {
                graded: Graded { outcome, ..Graded::default() },
                ..Finding::fail(&message).into()
            };
            Vec::from_iter(attempt.records.iter().map(mark))
        };
        let ran = match self.run(attempt, &limits)? {
            Ok(ran) => ran,
            Err(error) => {
                let program = quoted(&self.command[0].to_string_lossy());
                let error = Error::failed(&format!("start {program}"), &error);
                return match self.is_entry {
                    true => Ok((each(Outcome::Crash, error.message().into()), Vec::new())),
                    false => Err(error),
                };
            }
        };
        let errors = last_lines(&ran.errors);
        let mut marks = match ran.end {
            End::Cancelled => return Err(Stopped.into()),
            End::Timeout => each(
                Outcome::Timeout,
                format!("it did not end within {} s", attempt.time.as_secs_f64()),
            ),
            End::Flood => {
                each(Outcome::Flood, format!("it printed more than {} bytes", limits.output))
            }
            End::Exited(status) if status.code().is_none() => {
                each(Outcome::Crash, crash(status, &errors))
            }
            End::Exited(status) => {
                // A shell gives 128 and more for a program that a signal ended, and Windows far more.
                let is_calm =
                    errors.is_empty() && status.code().is_some_and(|it| (0..128).contains(&it));
                let silence = if status.success() || is_calm {
                    Silence::Denies
                } else {
                    Silence::SaysNothing
                };
                let Attempt { records, reading, .. } = attempt;
                let judging = Judging { reading, options: &run.batch.judging };
                let judged = judging.text(records, &*ran.output, silence, &|| run.watch());
                let mark = |(finding, passed_over): (Finding, _)| match finding.verdict {
                    Verdict::Fail if !status.success() => {
                        let said =
                            Some(&finding.message).filter(|_| !ran.output.trim_ascii().is_empty());
                        let said = said.map_or(String::new(), |said| format!("; {said}"));
                        let graded = Graded { outcome: Outcome::Crash, ..Graded::default() };
                        let mut finding = finding.clone();
                        finding.message = crash(status, &errors) + &said;
                        Mark { finding, graded, passed_over }
                    }
                    _ => Mark { passed_over, ..finding.into() },
                };
                judged.into_iter().map(mark).collect()
            }
        };
        run.supervisor.go_on()?;
        let time = grading.times.then(|| ran.time.div_f64(marks.len().max(1) as f64));
        marks.iter_mut().for_each(|mark| mark.graded.time = time);
        // Standard error belongs to the whole run, so only the first crashed puzzle reports it.
        let crashed = marks.iter_mut().find(|mark| mark.graded.outcome == Outcome::Crash);
        crashed.into_iter().for_each(|mark| mark.graded.stderr.clone_from(&errors));
        let is_whole = matches!(ran.end, End::Exited(_));
        Ok((marks, if is_whole { ran.output } else { Vec::new() }))
    }
}

/// Takes out the name of a folder that differs from run to run.
fn forget(folder: &Path, bytes: &mut Vec<u8>) {
    let folder = folder.join("");
    let (folder, mut kept, mut from) = (folder.as_os_str().as_encoded_bytes(), Vec::new(), 0);
    for at in memchr::memmem::find_iter(bytes, folder) {
        kept.extend_from_slice(&bytes[from..at]);
        from = at + folder.len();
    }
    bytes.splice(..from, kept);
}

fn last_lines(errors: &[u8]) -> String {
    let text = String::from_utf8_lossy(errors);
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(10)..].join("\n")
}

fn crash(status: ExitStatus, errors: &str) -> String {
    let how = match status.code() {
        Some(code) => format!("it ended with status {code}"),
        None => format!("it was ended by {status}")
            .replace("signal: ", "signal ")
            .replace(" (core dumped)", ""),
    };
    // The frames of a stack are indented, and say less than its message.
    let is_message = |line: &&str| !line.starts_with([' ', '\t']) && !line.starts_with("note: ");
    errors
        .lines()
        .rfind(is_message)
        .or(errors.lines().last())
        .map_or(how.clone(), |last| format!("{how}, after {}", quoted(last.trim())))
}
