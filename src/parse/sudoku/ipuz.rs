//! Sudokus in ipuz, a JSON format for many kinds of puzzle.

use serde_json::Value;

use super::{foreign, html, ipuz_rules, symbols};
use crate::parse::{ReadOptions, not_modelled};
use crate::puzzle::date::Date;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Detail, Error, Loss, Place, Position, Puzzle, Record, Result, limits};

/// The keys that state the puzzle, or only say how the file is laid out and shown.
const USED: [&str; 17] = [
    "version",
    "kind",
    "puzzle",
    "solution",
    "saved",
    "charset",
    "boxes",
    "zones",
    "cages",
    "block",
    "empty",
    "styles",
    "volatile",
    "dimensions",
    "displaycharset",
    "showoperators",
    "cageborder",
];
/// The parts of a style that only colour a cell.
const COLOURS: [&str; 7] =
    ["highlight", "named", "border", "color", "colortext", "colorborder", "colorbar"];
/// Those that draw lines, which may outline the zones and cages.
const LINES: [&str; 3] = ["barred", "dotted", "dashed"];

/// `raw` is the text of the file.
pub fn read(file: &Value, raw: &str, place: Place, options: &ReadOptions) -> Result<Record> {
    let kinds = ipuz_rules::Kinds::of(file)?;
    let mut reader = Reader { file, options, unread: Vec::new() };
    let clues = reader.values("puzzle")?;
    let stated = ipuz_rules::of(file, kinds, clues.len().isqrt(), options.origin)?;
    let grid = options.sudoku(stated.shape, clues, stated.rules)?;
    let is_used = |key| file[key].as_array().is_some_and(|rows| !rows.is_empty());
    let solution = is_used("solution").then(|| reader.values("solution")).transpose()?;
    if solution.as_ref().is_some_and(|values| values.len() != grid.values().len()) {
        return Err(Error::malformed("`solution` is not the size of `puzzle`"));
    }
    let stored = solution.map(|values| grid.with_values(&values));
    let mut record = Record { stored, ..Record::new(Puzzle::Sudoku(grid), place) };
    reader.details(is_of_first_release(file, raw), &mut record)?;
    record.unread = reader.unread.clone();
    if is_used("saved") {
        super::note_played(&mut record);
        super::keep_entries(&mut record, reader.values("saved").unwrap_or_default());
    }
    Ok(record)
}

/// Version 0.1 wrote its texts and dates as they stood. Such a file is known by its layout; later
/// ones that differ in this have an `origin`.
fn is_of_first_release(file: &Value, raw: &str) -> bool {
    const OPENING: &str =
        "{\n  \"version\": \"http://ipuz.org/v2\",\n  \"kind\": [\"http://ipuz.org/sudoku#1\"],\n";
    let raw = raw.replace('\r', "");
    raw.starts_with(OPENING)
        && raw.contains("\",\n  \"boxes\": true,\n  \"puzzle\": [\n    [")
        && file.get("charset").is_some()
        && file.get("origin").is_none()
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

struct Reader<'a> {
    file: &'a Value,
    options: &'a ReadOptions,
    unread: Vec<Loss>,
}

impl Reader<'_> {
    fn lose(&mut self, loss: Option<Loss>) {
        self.unread.extend(loss.filter(|loss| !self.unread.contains(loss)));
    }

    fn details(&mut self, is_verbatim: bool, record: &mut Record) -> Result<()> {
        for (key, value) in self.file.as_object().into_iter().flatten() {
            let (mut said, mut is_styled) = (text(value), false);
            match Detail::ALL.into_iter().find(|detail| detail.ipuz_field() == key) {
                Some(detail) => {
                    if detail == Detail::Date && !is_verbatim {
                        said = Date::of_month_first(&said).map_or(said, Date::year_first);
                    } else if detail != Detail::Url && !is_verbatim {
                        (said, is_styled) = html::plain(&said);
                    }
                    detail.add(&mut record.details, &said);
                    self.lose(is_styled.then(|| Loss::unread("styles")));
                }
                None if USED.contains(&key.as_str())
                    || (key == "origin" && said == "puzzlekit") => {}
                None => {
                    // By the specification, an extension may be passed over.
                    match key.rsplit_once(['.', ':']) {
                        Some((_, name)) => foreign::refuse_stated(name, value, self.options)?,
                        None if key == "checksum" => {}
                        None => foreign::refuse_unknown(key, value, self.options)?,
                    }
                    self.lose(foreign::loss("key", key, value));
                }
            }
        }
        Ok(())
    }

    fn values(&mut self, key: &str) -> Result<Vec<u8>> {
        let rows = self.file[key].as_array().map_or(&[][..], Vec::as_slice);
        let side = rows.len();
        let square = rows.iter().all(|row| row.as_array().is_some_and(|row| row.len() == side));
        if !square || !(4..=limits::SUDOKU_SIDE).contains(&side) {
            return Err(Error::malformed(format!("`{key}` is not a square of a sudoku's size")));
        }
        let cells = rows.iter().filter_map(Value::as_array).flatten().enumerate();
        let cell = |(at, cell)| {
            let name = Position::of_index(at, side).sudoku_name();
            self.cell(key, cell).map_err(|error| error.introduced(&format!("{name} of `{key}`: ")))
        };
        let cells = cells.map(cell).collect::<Result<Vec<_>>>()?;
        let cells: Vec<_> = cells.iter().map(String::as_str).collect();
        let charset = self.file["charset"].as_str().unwrap_or("");
        let is_usual = "123456789ABCDEFGHIJKLMNOP".starts_with(charset);
        self.lose((!is_usual).then(|| Loss::Unread(format!("charset {}", quoted(charset)))));
        let charset = if is_usual { charset.get(..side).unwrap_or(charset) } else { charset };
        let charset = charset.parse().ok();
        symbols::values(&cells, side, self.options.symbols.as_ref().or(charset.as_ref()))
            .map_err(|(error, _)| error)
    }

    /// A cell's symbol, which is empty for a blank.
    fn cell(&mut self, grid: &str, cell: &Value) -> Result<String> {
        let mut value = if cell.is_object() { &Value::Null } else { cell };
        for (key, part) in cell.as_object().into_iter().flatten() {
            match key.as_str() {
                "given" | "value" | "guess" => value = part,
                "style" => self.style(part)?,
                "hints" if grid == "saved" => {}
                _ => return Err(not_modelled(&format!("cells with {}", quoted(key)))),
            }
        }
        let marker = |key, usual: &str| self.file.get(key).map_or(usual.to_owned(), text);
        let (symbol, empty) = (text(value), marker("empty", "0"));
        if symbol == empty && (!cell.is_null() || self.file.get("empty").is_some()) {
            Ok(String::new())
        } else if grid == "puzzle" && cell.is_null() {
            Err(not_modelled("omitted cells (`null`)")
                .with_hint("a blank is the value of `empty`, or 0"))
        } else if symbol == marker("block", "#") {
            Err(not_modelled("blocked cells"))
        } else {
            Ok(if grid == "saved" && value.is_array() { String::new() } else { symbol })
        }
    }

    fn style(&mut self, style: &Value) -> Result<()> {
        let style = style.as_str().map_or(style, |name| &self.file["styles"][name]);
        let has = |key| self.file[key].as_array().is_some_and(|list| !list.is_empty());
        let has_outlines = has("zones") || has("cages");
        for (key, value) in style.as_object().into_iter().flatten() {
            let (key, is_set) = (key.as_str(), foreign::loss("", key, value).is_some());
            if is_set && !(COLOURS.contains(&key) || has_outlines && LINES.contains(&key)) {
                return Err(not_modelled(&format!("rules drawn with the style {}", quoted(key))));
            }
            self.lose(is_set.then(|| Loss::unread("styles")));
        }
        Ok(())
    }
}
