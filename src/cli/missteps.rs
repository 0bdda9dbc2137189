//! Hints for the command lines that people try first, such as a puzzle in the place of a path.
//!
//! A hint is added to a command that has already failed. It never changes what a command does.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use puzzlekit::{Format, Kind};

/// What the user of a failed command probably meant to type.
pub fn hint(command: &str, matches: &ArgMatches) -> Option<String> {
    let paths: Vec<&PathBuf> = matches.try_get_many("paths").ok()??.collect();
    let words: Vec<&str> = paths.iter().map(|path| path.to_str()).collect::<Option<_>>()?;
    let mut missing = words.iter().enumerate().filter(|(_, word)| is_missing(word));
    missing
        .find_map(|(at, word)| not_a_path(command, word, words.get(at + 1).copied()))
        .or_else(|| output_among_inputs(&words, matches))
        .or_else(|| answer_among_puzzles(command, &words))
}

/// Adds a tip to clap's error where a file, a puzzle or a kind stands in the place of a command.
pub fn with_tip(mut error: clap::Error) -> clap::Error {
    let tip = match (error.kind(), error.get(ContextKind::InvalidSubcommand)) {
        (ErrorKind::InvalidSubcommand, Some(ContextValue::String(word))) => {
            not_a_path("solve", word, None).or_else(|| {
                (!is_missing(word))
                    .then(|| format!("to solve it, run: puzzlekit solve {}", quote(word)))
            })
        }
        _ => None,
    };
    if let Some(tip) = tip {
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
fn output_among_inputs(words: &[&str], matches: &ArgMatches) -> Option<String> {
    let [_, .., last] = words else { return None };
    let has_output = matches.try_get_one::<PathBuf>("output").ok()?.is_some()
        || matches.try_get_one::<PathBuf>("out_dir").ok()?.is_some();
    let has_format = matches.try_get_one::<Format>("to").ok()?.is_some();
    // Only `convert` has these options, and without them it fails for want of a format.
    let needs_format = matches!(matches.try_get_one::<bool>("canonical"), Ok(Some(false)))
        && !matches.contains_id("augment");
    let is_output = !has_output && (is_missing(last) || needs_format && !has_format);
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

/// A word as a shell must be given it.
fn quote(word: &str) -> String {
    let is_plain = |symbol: char| symbol.is_alphanumeric() || "./_-".contains(symbol);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
