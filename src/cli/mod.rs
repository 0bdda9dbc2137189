//! The command line. It is public only so that the binary and the Python package can call it.

mod answers;
mod check;
mod convert;
mod describe;
mod diff;
mod filter;
mod generate;
mod grade;
mod help;
mod job;
mod missteps;
mod options;
mod rate;
mod reading;
mod report;
mod shell;
mod solve;
mod terminal;
mod trace;
mod traps;
mod values;
mod verify;
mod writing;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{ArgMatches, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use generate::{Generate, What};
pub use job::Job;
use puzzlekit::Error;
use puzzlekit::batch::Input;
use puzzlekit::text::printable;
use terminal::Terminal;
use values::Result;

/// Solve, convert and judge mazes, sudokus, queens and other backtracking puzzles
#[derive(Parser)]
#[command(name = "puzzlekit", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    #[arg(hide_short_help = true)]
    color: ColorChoice,
}

const AFTER_HELP: &str = "\
Examples:
  puzzlekit solve puzzles
  puzzlekit solve -e 'kind=\"queens\", n=8' --count
  puzzlekit convert maze.txt -o maze.png
  puzzlekit verify maze.txt answer.txt

The exit status is 0 if all is well. It is 1 if a puzzle has no solution, two files differ or an
answer is wrong. It is 2 if the work could not be done, as when a file cannot be read.";

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    Solve(solve::Solve),
    Convert(convert::Convert),
    Check(check::Check),
    Diff(diff::Diff),
    Verify(verify::Verify),
    Grade(grade::Grade),
    Trace(trace::Trace),
    Generate(Generate),
    Rate(rate::Rate),
    Explain(rate::Explain),
    Filter(filter::Filter),
    /// List the file formats that can be read and written
    #[command(after_help = "Example:\n  puzzlekit formats")]
    Formats,
    /// Print the JSON Schema of spec files, with which an editor can complete and check them
    #[command(after_help = "Example:\n  puzzlekit schema > puzzlekit.schema.json")]
    Schema,
    /// Print a script that lets a shell complete commands and options
    #[command(after_help = "Example:\n  puzzlekit completions bash > puzzlekit.bash")]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  puzzlekit man > puzzlekit.1")]
    Man,
}

/// The value of `--color`, which help and usage errors need before the options have been parsed.
fn early_colour(words: &[OsString]) -> ColorChoice {
    let words = words.iter().map(|word| word.to_string_lossy());
    let line = words.take_while(|word| word != "--").collect::<Vec<_>>().join("=");
    let choice =
        line.rsplit_once("=--color=").and_then(|(_, rest)| rest.split('=').next()?.parse().ok());
    choice.unwrap_or_default()
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Runs a command line, whose first word is the program, and gives its exit status. Help and wrong
/// usage end the process.
pub fn run(words: Vec<OsString>) -> u8 {
    let instructions = puzzlekit::instruction_set();
    let set = instructions.as_ref().unwrap_or(&"unknown");
    let version = format!("{}\ninstruction set: {set}", env!("CARGO_PKG_VERSION"));
    let mut parser = Cli::command().color(early_colour(&words)).long_version(&*version.leak());
    // To build every command's options takes a fifth of a short run, and only the help needs them.
    if words.get(1).is_none_or(|word| parser.find_subcommand(word).is_none()) {
        parser.build();
    }
    let matches =
        parser.try_get_matches_from(words).unwrap_or_else(|it| missteps::with_tip(it).exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let (name, own) = matches.subcommand().unwrap_or(("", &matches));
    let terminal = &Terminal::new(cli.color);
    let status: Result<u8> = instructions.and_then(|_| match cli.command {
        Command::Trace(command) => command.run(own, terminal),
        Command::Generate(Generate { what: What::Traps(command) }) => command.run(terminal),
        Command::Formats => describe::print(describe::formats),
        Command::Schema => describe::print(describe::schema),
        Command::Completions { shell } => {
            describe::print(|out| describe::completions(Cli::command(), shell, out))
        }
        Command::Man => describe::print(|out| describe::man(Cli::command(), out)),
        command => command.job(own, terminal)?.run_on(terminal),
    });
    if status == Ok(0) {
        return 0;
    }
    match (status, missteps::hint(name, own)) {
        (Ok(status), None) => status,
        (Ok(status), Some(hint)) => {
            terminal.say(&format!("puzzlekit: hint: {}\n", printable(&hint)));
            status
        }
        (Err(error), None) => terminal.fail(error),
        (Err(error), Some(hint)) => terminal.fail(error.with_hint(hint)),
    }
}

impl Command {
    fn job(self, matches: &ArgMatches, terminal: &Terminal) -> Result<Job> {
        match self {
            Self::Solve(command) => command.job(matches, terminal),
            Self::Convert(command) => command.job(matches, terminal),
            Self::Check(command) => command.job(matches, terminal),
            Self::Diff(command) => command.job(matches, terminal),
            Self::Verify(command) => command.job(matches, terminal),
            Self::Grade(command) => command.job(matches, terminal),
            Self::Generate(command) => command.job(terminal),
            Self::Rate(command) => command.job(matches, terminal),
            Self::Explain(command) => command.job(matches, terminal),
            Self::Filter(command) => command.job(matches, terminal),
            _ => Err(Error::bad_option("this command needs a terminal")),
        }
    }
}

impl Job {
    /// The job that the words after `puzzlekit` state, on these inputs. It leaves the terminal alone.
    pub fn parse(words: Vec<OsString>, inputs: Vec<Input>) -> Result<Self> {
        let paths = inputs.iter().filter_map(|input| match input {
            Input::Path(path) => Some(path.into()),
            _ => None,
        });
        let words = ["puzzlekit".into()].into_iter().chain(words).chain(["--".into()]).chain(paths);
        let matches = Cli::command().try_get_matches_from(words).map_err(misuse)?;
        let cli = Cli::from_arg_matches(&matches).map_err(misuse)?;
        let own = matches.subcommand().map_or(&matches, |(_, own)| own);
        let mut job = cli.command.job(own, &Terminal::absent(cli.color))?;
        job.batch.inputs = inputs;
        Ok(job)
    }
}

/// What clap says, without the usage that it adds.
fn misuse(error: clap::Error) -> Error {
    let text = error.render().to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let error = Error::bad_option(cause.lines().map(str::trim).collect::<Vec<_>>().join(" "));
    match text.lines().find_map(|line| line.trim().strip_prefix("tip: ")) {
        Some(tip) => error.with_hint(tip),
        None => error,
    }
}
