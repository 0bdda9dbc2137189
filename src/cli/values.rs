//! Parsing the values of options, and naming options in errors.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use puzzlekit::batch::Input;
use puzzlekit::rate::Rating;
use puzzlekit::{Error, Format, Setting};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The command-line option that stands for a setting of the library.
pub fn flag(setting: Setting) -> String {
    format!("--{}", setting.key().replace('_', "-"))
}

/// Parses a value, and keeps the hint of its error.
pub fn hinted<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| match error.advice() {
        Some(hint) => format!("{}: {}", error.message(), hint.worded(flag)),
        None => error.message().to_owned(),
    })
}

/// Parses the name of a format that passes the test.
pub fn formats(test: fn(&Format) -> bool) -> impl TypedValueParser<Value = Format> {
    /// Extensions that people type in the place of a format's name.
    const ALIASES: [(&str, Format); 4] = [
        ("jsonl", Format::Json),
        ("ndjson", Format::Json),
        ("txt", Format::Text),
        ("jpg", Format::Jpeg),
    ];
    let names = Format::ALL.iter().copied().filter(test).map(|format| {
        let aliases = ALIASES.iter().filter(|(_, named)| *named == format);
        PossibleValue::new(format.name()).aliases(aliases.map(|(alias, _)| *alias))
    });
    PossibleValuesParser::new(names).try_map(|name| {
        let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(&name));
        alias.map_or_else(|| hinted(&name), |&(_, format)| Ok(format))
    })
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let duration =
        seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    duration.ok_or_else(|| "expected a number of seconds above 0".to_owned())
}

pub fn input(path: PathBuf) -> Input {
    if path.as_os_str() == "-" { Input::Stdin } else { Input::Path(path) }
}

pub fn ratings(text: &str) -> Result<RangeInclusive<Rating>, String> {
    range(text, Rating::MIN..=Rating::MAX, hinted)
}

/// `A..B` with both ends, either of which may be left out, or one value.
pub fn range<T: Copy + Ord>(
    text: &str,
    whole: RangeInclusive<T>,
    parse: fn(&str) -> Result<T, String>,
) -> Result<RangeInclusive<T>, String> {
    let Some((least, most)) = text.split_once("..") else { return parse(text).map(|it| it..=it) };
    let end = |text: &str, open: &T| if text.trim().is_empty() { Ok(*open) } else { parse(text) };
    if most.starts_with('.') {
        return Err("expected two dots between the ends".into());
    }
    let range = end(least, whole.start())?..=end(most.trim_start_matches('='), whole.end())?;
    if range.is_empty() { Err("the lower end must come first".into()) } else { Ok(range) }
}
