//! The puzzles of a file, each with the text that it was read from.

use std::mem::{replace, take};
use std::sync::Arc;

use crate::batch::driver::items::{Item, Items, Next};
use crate::batch::driver::run::Run;
use crate::batch::options::Input;
use crate::format::Format;
use crate::parse::bytes::Bytes;
use crate::parse::{Lines, one_by_one};
use crate::puzzle::{Record, Result, Spec};

/// Of a text longer than this, no layout is kept.
const MOST_BYTES: usize = 32 << 20;

#[derive(Clone, Default)]
pub struct Written {
    pub format: Format,
    pub extension: String,
    /// The text from the line of the puzzle before, and from its own line to that of the next.
    pub above: Arc<str>,
    pub text: Arc<str>,
    /// Whether the file begins with the number of its sudokus.
    pub is_counted: bool,
}

impl Written {
    /// The spec that stands here, and its text.
    pub fn spec(&self) -> Option<(String, Spec)> {
        let (above, text) = (&self.above, &self.text);
        if self.format == Format::Json {
            let opening = above.rfind('{').filter(|_| !text.trim_start().starts_with(['{', '[']));
            let text = format!("{}{text}", opening.map_or("", |at| &above[at..]));
            let text = &text[text.find('{')?..];
            let mut specs = serde_json::Deserializer::from_str(text).into_iter();
            let spec = specs.next()?.ok()?;
            return Some((format!("{}\n", &text[..specs.byte_offset()]), spec));
        }
        let own = text.strip_prefix("[[puzzle]]").unwrap_or(text);
        let before = above.rsplit("[[puzzle]]").next().filter(|_| own.len() == text.len());
        let own = ["\n[[puzzle]]", "\n[puzzle."]
            .iter()
            .fold(own, |own, table| own.split_once(table).map_or(own, |(own, _)| own));
        let text = format!("{}\n", format!("{}{own}", before.unwrap_or("")).trim());
        if let Ok(spec) = toml::from_str(&text) {
            return Some((text, spec));
        }
        // The keys of `-e` are an inline table without its braces.
        let table: toml::Value = format!("{{{}}}", text.trim()).parse().ok()?;
        Some((String::new(), table.try_into().ok()?))
    }
}

/// The lines before one, as a text.
fn up_to(lines: &mut Lines, end: u64) -> Arc<str> {
    let mut text = String::new();
    while lines.peek(0).is_some_and(|line| line.number < end) {
        let Ok(Some(line)) = lines.take() else { break };
        if text.len() <= MOST_BYTES {
            text.extend([&line.text, "\n"]);
        }
    }
    if text.len() <= MOST_BYTES { text.into() } else { "".into() }
}

/// The file is read twice side by side: for its puzzles, and for its lines.
pub fn puzzles<'a>(
    run: &'a Run,
    items: &'a mut Items,
    number: usize,
) -> impl Iterator<Item = Result<(Record, Written)>> + 'a {
    let Run { batch, found, .. } = run;
    let file = &found.files[number];
    let (records, format) = found.recognised(file, batch);
    let is_inline = matches!(file.input, Ok(Input::Inline(_)));
    let format = if is_inline { Format::Toml } else { format.unwrap_or_default() };
    let bytes = file.open().and_then(Bytes::new).ok().filter(|_| !format.reads_bytes());
    let mut lines = bytes.map_or_else(|| Lines::of_lines(Vec::new()), Bytes::into_lines);
    let extension = batch.reading.for_file(&file.name).extension;
    let items = items.of_records(number, one_by_one(records)).filter_map(Next::item);
    let with_line = |(item, is_taken): (Item, bool)| {
        let read = item.entries().next()?.map(|entry| entry.record).map_err(|fault| fault.error);
        let line = read.as_ref().map_or_else(|error| error.line().unwrap_or(0), |it| it.place.line);
        Some((line, read, is_taken))
    };
    let mut records = items.filter_map(with_line).peekable();
    let text = up_to(&mut lines, records.peek().map_or(0, |first| first.0));
    let (mut written, mut is_first) =
        (Written { format, extension, text, ..Written::default() }, true);
    let all = std::iter::from_fn(move || {
        let ((_, read, is_taken), next) = (records.next()?, records.peek().map(|next| next.0));
        written.above = replace(&mut written.text, up_to(&mut lines, next.unwrap_or(u64::MAX)));
        if take(&mut is_first)
            && let Some(grid) = read.as_ref().ok().and_then(|record| record.puzzle.as_sudoku())
        {
            let (top, rest) = written.above.split_once('\n').unwrap_or_default();
            // The side of a grid would stand above the next one too.
            let is_repeated = next.is_none() || written.text.trim_end().lines().last() == Some(top);
            if top.trim().parse().is_ok_and(|it: usize| it != grid.side() || !is_repeated) {
                (written.is_counted, written.above) = (true, rest.into());
            }
        }
        // One reader serves both, and only this tells them apart.
        let names_ipuz = |text: &str| text.contains("ipuz.org/");
        if format == Format::Json && (names_ipuz(&written.above) || names_ipuz(&written.text)) {
            written.format = Format::Ipuz;
        }
        Some(is_taken.then(|| read.map(|record| (record, written.clone()))))
    });
    all.flatten()
}
