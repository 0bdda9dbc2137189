//! The puzzles of a file, each with the text that it was read from.

use std::sync::Arc;

use crate::batch::driver::items::{Item, Items, Next};
use crate::batch::driver::run::Run;
use crate::batch::options::Input;
use crate::format::{Format, Sign, detect};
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
    let is_inline = matches!(file.input, Ok(Input::Inline(_)));
    let records = found.records(file, batch);
    let options = batch.reading.for_file(&file.name);
    let bytes = || file.open().and_then(Bytes::new).ok();
    let detected = || {
        let (bytes, signs) = (bytes()?, [Sign::OF_FILES, Sign::OF_GRIDS].concat());
        let binary = detect::binary(bytes.head()).ok()?;
        binary.or_else(|| detect::text(&mut bytes.into_lines(), &options, &signs).ok())
    };
    let format =
        if is_inline { Format::Toml } else { batch.from.or_else(detected).unwrap_or_default() };
    let lines = bytes().filter(|_| !format.reads_bytes()).map(Bytes::into_lines);
    let mut lines = lines.unwrap_or_else(|| Lines::of_lines(Vec::new()));
    let extension = options.extension.clone();
    let mut written = Written { format, extension, ..Written::default() };
    let mut records =
        items.of_records(number, one_by_one(records)).filter_map(Next::item).peekable();
    let mut is_first = true;
    let all = std::iter::from_fn(move || {
        let (item, is_taken) = records.next()?;
        let (is_first, next) =
            (std::mem::take(&mut is_first), records.peek().map(|it| it.0.line()));
        let above = if is_first { up_to(&mut lines, item.line()) } else { written.text.clone() };
        (written.above, written.text) = (above, up_to(&mut lines, next.unwrap_or(u64::MAX)));
        if is_first
            && let Item::Entry(entry) = &item
            && let Some(grid) = entry.record.puzzle.as_sudoku()
        {
            let (top, rest) = written.above.split_once('\n').unwrap_or_default();
            // The side of a grid would stand above the next one too.
            let is_repeated = next.is_none() || written.text.trim_end().lines().last() == Some(top);
            let is_count = |number: usize| number != grid.side() || !is_repeated;
            written.is_counted = top.trim().parse().is_ok_and(is_count);
            written.above = if written.is_counted { rest.into() } else { written.above.clone() };
        }
        // One reader serves both, and only this tells them apart.
        if format == Format::Json
            && [&written.above, &written.text].iter().any(|it| it.contains("ipuz.org/"))
        {
            written.format = Format::Ipuz;
        }
        let read = item.entries().next()?.map_err(|fault| fault.error);
        Some(is_taken.then(|| read.map(|entry| (entry.record, written.clone()))))
    });
    all.flatten()
}
