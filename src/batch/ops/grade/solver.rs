//! Running a solver on some puzzles, and naming what came of it.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use super::handout::{Handout, together};
use super::options::Grading;
use super::process::{self, End, Limits, Ran};
use super::style::Style;
use super::template;
use crate::batch::driver::files::{failed, name_of};
use crate::batch::driver::run::Run;
use crate::batch::graded::{Graded, Outcome};
use crate::input::PassedOver;
use crate::judge::{Finding, Judging, Silence, Verdict};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Error, Result, Stopped};

/// What stands for each entry of a folder of solvers.
const SOLVER: &str = "{solver}";

pub struct Solver<'a> {
    pub grading: &'a Grading,
    time: Duration,
    /// The entry of the folder that it stands for.
    pub name: Option<String>,
    pub command: Vec<OsString>,
    /// Whether the entry is the program, so that it is the entry's fault if that cannot start.
    is_entry: bool,
}

/// What came of one run.
#[derive(Default)]
pub struct Attempt {
    pub input: Vec<u8>,
    /// What the program printed, if it ended by itself.
    pub output: Vec<u8>,
    /// One for each puzzle.
    pub marks: Vec<Mark>,
}

/// The verdict on one puzzle.
#[derive(Clone)]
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

impl Mark {
    fn failed(outcome: Outcome, message: &str) -> Self {
        Self { graded: Graded { outcome, ..Graded::default() }, ..Finding::fail(message).into() }
    }
}

/// What stands before the `{}` of an argument that is to be the path of the puzzle.
fn before_path(argument: &OsStr) -> Option<&str> {
    let before = argument.to_str()?.strip_suffix("{}")?;
    let is_option = before.starts_with('-') && before.ends_with('=') && !before.contains(' ');
    (before.is_empty() || is_option).then_some(before)
}

impl<'a> Solver<'a> {
    pub fn all(grading: &'a Grading, time: Duration) -> Result<Vec<Self>> {
        let Grading { command, each, .. } = grading;
        let names_entry = |word: &OsString| word.to_str().is_some_and(|it| it.contains(SOLVER));
        let program = command.first().ok_or(Error::bad_option("no command is given to grade"))?;
        let is_entry = names_entry(program);
        let solver = |name, command| Self { grading, time, name, command, is_entry };
        let folder = match (each, command.iter().any(names_entry)) {
            (Some(folder), true) => folder,
            (None, false) => return Ok(vec![solver(None, command.clone())]),
            (Some(_), false) => {
                let message = format!("the command has no `{SOLVER}` to stand for each entry");
                let hint = format!("as in `python3 {SOLVER}`");
                return Err(Error::bad_option(message).with_hint(hint));
            }
            (None, true) => {
                let message =
                    format!("the command has `{SOLVER}`, but no folder of solvers is given");
                return Err(Error::bad_option(message));
            }
        };
        let names = std::fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
        let mut names: Vec<_> = names.map_err(|error| failed("read", folder, error))?;
        names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
        names.sort();
        if names.is_empty() {
            return Err(Error::bad_option("the folder holds no solver").in_file(&name_of(folder)));
        }
        let of_entry = |name: OsString| {
            let path = folder.join(&name).into_os_string();
            let filled =
                |word: &str| Vec::from_iter(word.split(SOLVER).map(OsStr::new)).join(&path);
            let command = command.iter().map(|word| word.to_str().map_or(word.clone(), filled));
            solver(Some(name_of(name.as_ref())), command.collect())
        };
        Ok(names.into_iter().map(of_entry).collect())
    }

    /// The outer error is ours, and the inner one the program's.
    fn start(&self, run: &Run, input: &[u8], extension: &str) -> Result<io::Result<Ran>> {
        let (time, output) = (self.time, self.grading.max_output);
        let limits = &Limits { time, output, supervisor: &run.supervisor };
        let (mut command, arguments) = (Command::new(&self.command[0]), &self.command[1..]);
        if !arguments.iter().any(|argument| before_path(argument).is_some()) {
            return Ok(process::run(command.args(arguments), input, limits));
        }
        let unwritten = |error| failed("write the puzzle", &std::env::temp_dir(), error);
        let folder = tempfile::Builder::new().prefix("puzzlekit-").tempdir().map_err(unwritten)?;
        // The name of the puzzle's own file might give its answer away.
        let path = folder.path().join("puzzle").with_extension(extension);
        std::fs::write(&path, input).map_err(unwritten)?;
        command.args(arguments.iter().map(|argument| match before_path(argument) {
            Some(before) => [OsStr::new(before), path.as_os_str()].join(OsStr::new("")),
            None => argument.clone(),
        }));
        Ok(process::run(&mut command, input, limits).map(|mut ran| {
            forget(folder.path(), &mut ran.output);
            forget(folder.path(), &mut ran.errors);
            ran
        }))
    }

    /// Runs the program once on some puzzles.
    pub fn attempt(&self, run: &Run, handouts: &[&Handout]) -> Result<Attempt> {
        let Some(first) = handouts.first() else { return Ok(Attempt::default()) };
        let all = |mark: Mark| Attempt { marks: vec![mark; handouts.len()], ..Attempt::default() };
        let input = match (together(handouts), &self.grading.stdin) {
            (Ok(spec), Some(template)) => template::filled(template, &spec)?,
            (Ok(input), None) => input,
            (Err(error), _) => return Ok(all(Finding::error(error.message()).into())),
        };
        let ran = match self.start(run, &input, &first.extension)? {
            Ok(ran) => ran,
            Err(error) => {
                let program = quoted(&self.command[0].to_string_lossy());
                let error = Error::failed(&format!("start {program}"), &error);
                let crashed = all(Mark::failed(Outcome::Crash, error.message()));
                return if self.is_entry { Ok(Attempt { input, ..crashed }) } else { Err(error) };
            }
        };
        let (errors, seconds) = (last_lines(&ran.errors), self.time.as_secs_f64());
        let each = |outcome, message: String| all(Mark::failed(outcome, &message)).marks;
        let most = self.grading.max_output;
        let mut marks = match ran.end {
            End::Cancelled => return Err(Stopped.into()),
            End::Timeout => each(Outcome::Timeout, format!("it did not end within {seconds} s")),
            End::Flood => each(Outcome::Flood, format!("it printed more than {most} bytes")),
            End::Exited(it) if it.code().is_none() => each(Outcome::Crash, crash(it, &errors)),
            End::Exited(status) => judged(run, handouts, status, &ran),
        };
        run.supervisor.go_on()?;
        let time = self.grading.times.then(|| ran.time.div_f64(handouts.len() as f64));
        marks.iter_mut().for_each(|mark| mark.graded.time = time);
        // Standard error belongs to the whole run, so only the first crashed puzzle reports it.
        if let Some(crashed) = marks.iter_mut().find(|mark| mark.graded.outcome == Outcome::Crash) {
            crashed.graded.stderr = errors;
        }
        let output = if matches!(ran.end, End::Exited(_)) { ran.output } else { Vec::new() };
        Ok(Attempt { input, output, marks })
    }
}

/// The marks for the output of a program that ended by itself.
fn judged(run: &Run, all: &[&Handout], status: ExitStatus, ran: &Ran) -> Vec<Mark> {
    let (output, errors) = (&ran.output[..], &last_lines(&ran.errors));
    // A shell gives 128 and more for a program that a signal ended, and Windows far more.
    let is_calm = errors.is_empty() && status.code().is_some_and(|it| (0..128).contains(&it));
    let silence = if status.success() || is_calm { Silence::Denies } else { Silence::SaysNothing };
    let mut reading = run.batch.reading.clone();
    // A solver answers in the symbols that it was given.
    if let Style::Ours(_) = all[0].style {
        (reading.legend, reading.invert, reading.symbols) = (None, false, None);
    }
    let judging = Judging { reading: &reading, options: &run.batch.judging };
    let records = Vec::from_iter(all.iter().map(|handout| &handout.bare));
    let mark = |(finding, passed_over)| {
        let mut mark = Mark { passed_over, ..Mark::from(finding) };
        if mark.finding.verdict == Verdict::Fail && !status.success() {
            let said = Some(&mark.finding.message).filter(|_| !output.trim_ascii().is_empty());
            let said = said.map_or(String::new(), |said| format!("; {said}"));
            mark.finding.message = crash(status, errors) + &said;
            mark.graded.outcome = Outcome::Crash;
        }
        mark
    };
    judging.text(&records, output, silence, &|| run.watch()).into_iter().map(mark).collect()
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
    let last = errors.lines().rfind(is_message).or(errors.lines().last());
    last.map_or(how.clone(), |last| format!("{how}, after {}", quoted(last.trim())))
}
