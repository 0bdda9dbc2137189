//! Hints for the command lines that people try first, such as a puzzle in the place of a path.
//!
//! A hint is added to a command that has already failed. It never changes what a command does.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::parser::ValueSource;

use super::shell::quote;
use puzzlekit::Kind;

/// What the user of a failed command probably meant to type.
pub fn hint(command: &str, matches: &ArgMatches) -> Option<String> {
    let paths: Vec<&PathBuf> = matches.try_get_many("paths").ok()??.collect();
    let words: Vec<&str> = paths.iter().map(|path| path.to_str()).collect::<Option<_>>()?;
    let mut missing = words.iter().enumerate().filter(|(_, word)| is_missing(word));
    missing
        .find_map(|(at, word)| not_a_path(command, word, words.get(at + 1).copied()))
        .or_else(|| output_among_inputs(command, &words, matches))
        .or_else(|| answer_among_puzzles(command, &words))
}

/// Adds a tip to clap's error where a file, a puzzle or a kind stands in the place of a command.
pub fn with_tip(mut error: clap::Error) -> clap::Error {
    let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidSubcommand) else {
        return error;
    };
    let solve_it = || format!("to solve it, run: puzzlekit solve {}", quote(word));
    let tip = not_a_path("solve", word, None).or_else(|| (!is_missing(word)).then(solve_it));
    if let Some(tip) = tip.filter(|_| error.kind() == ErrorKind::InvalidSubcommand) {
        let tip = puzzlekit::text::printable(&tip).into_owned();
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn is_missing(word: &str) -> bool {
    word != "-" && !Path::new(word).exists()
}

/// The hint for a word that is a kind, a spec or a puzzle. The `next` word may be its size.
fn not_a_path(command: &str, word: &str, next: Option<&str>) -> Option<String> {
    if let Ok(kind) = word.parse::<Kind>() {
        return Some(of_kind(command, kind, next.and_then(|size| size.parse().ok())));
    }
    if word.contains("kind") && word.contains('=') {
        return Some(format!("a spec follows -e, as in: puzzlekit {command} -e {}", quote(word)));
    }
    puzzlekit::read(word.as_bytes()).next()?.ok()?;
    let puzzle = if word.contains('\n') { "\"$PUZZLE\"".to_owned() } else { quote(word) };
    Some(format!(
        "a puzzle is read from a file or from standard input, as in: \
         echo {puzzle} | puzzlekit {command} -"
    ))
}

fn of_kind(command: &str, kind: Kind, size: Option<u32>) -> String {
    let size = |usual| size.unwrap_or(usual);
    let keys = match kind {
        Kind::Maze | Kind::Sudoku => {
            return format!(
                "give the path of a file that holds a {kind}, or make one with: \
                 puzzlekit generate {kind}"
            );
        }
        Kind::Queens => format!("n={}", size(8)),
        Kind::Hanoi => format!("disks={}", size(3)),
        _ if kind.keys().contains(&"target") => "numbers=[2, 3, 5], target=8".to_owned(),
        Kind::Combinations => format!("n={}, k=2", size(4)),
        _ => format!("n={}", size(3)),
    };
    format!("state the puzzle with -e, as in: puzzlekit {command} -e 'kind=\"{kind}\", {keys}'")
}

/// The hint for `convert a.txt b.json`, where the last path was meant to be written.
fn output_among_inputs(command: &str, words: &[&str], matches: &ArgMatches) -> Option<String> {
    let ("solve" | "convert" | "rate" | "explain" | "filter", [_, .., last]) = (command, words)
    else {
        return None;
    };
    let has = |id| matches.value_source(id) == Some(ValueSource::CommandLine);
    let has_output = has("output") || has("out_dir");
    let lacks_format = command == "convert" && !["to", "canonical", "augment"].into_iter().any(has);
    let is_output = !has_output && (is_missing(last) || lacks_format);
    is_output.then(|| format!("every path is an input; to write the last, use -o {}", quote(last)))
}

/// The hint for `check puzzle.txt answer.txt`, which is a job for `verify`.
fn answer_among_puzzles(command: &str, words: &[&str]) -> Option<String> {
    let ("check", [puzzle, answer]) = (command, words) else { return None };
    let has_nothing_saved =
        |word: &&str| Path::new(word).is_file() && is_missing(&format!("{word}.expected"));
    (words.iter().all(has_nothing_saved) && !answer.ends_with(".toml")).then(|| {
        format!(
            "`check` takes only puzzles; to judge an answer, run: puzzlekit verify {} {}",
            quote(puzzle),
            quote(answer)
        )
    })
}
