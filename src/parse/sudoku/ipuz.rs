//! Sudokus in ipuz, a JSON format for many kinds of puzzle.

use serde_json::Value;

use super::values::{items, members, text};
use super::{foreign, html, ipuz_rules, record_of, symbols};
use crate::parse::{ReadOptions, not_modelled};
use crate::puzzle::date::Date;
use crate::puzzle::sudoku::SIDES;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Detail, Error, Loss, Place, Position, Record, Result};

/// The keys that state the puzzle.
const STATING: [&str; 9] =
    ["kind", "puzzle", "solution", "saved", "charset", "boxes", "zones", "cages", "dimensions"];
/// The keys that only say how the file is written and shown.
const SHOWING: [&str; 8] = [
    "version",
    "block",
    "empty",
    "styles",
    "volatile",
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
    let kinds = ipuz_rules::kinds(file)?;
    let mut reader = Reader { file, options, unread: Vec::new() };
    let clues = reader.values("puzzle")?;
    let (shape, rules) = ipuz_rules::of(file, &kinds, clues.len().isqrt(), options.origin)?;
    let grid = options.sudoku(shape, clues, rules)?;
    let is_used = |key| !items(&file[key]).is_empty();
    let solution = is_used("solution").then(|| reader.values("solution")).transpose()?;
    if solution.as_ref().is_some_and(|values| values.len() != grid.values().len()) {
        return Err(Error::malformed("`solution` is not the size of `puzzle`"));
    }
    let stored = solution.map(|values| grid.with_values(&values));
    let mut record = Record { stored, ..record_of(grid, place) };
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
        for (key, value) in members(self.file) {
            let is_ours = key == "origin" && value == "puzzlekit";
            if let Some(detail) = Detail::ALL.into_iter().find(|it| it.ipuz_field() == key) {
                let said = text(value);
                let (said, is_styled) = match detail {
                    _ if is_verbatim || detail == Detail::Url => (said, false),
                    Detail::Date => {
                        (Date::of_month_first(&said).map_or(said, Date::year_first), false)
                    }
                    _ => html::plain(&said),
                };
                detail.add(&mut record.details, &said);
                self.lose(is_styled.then(|| Loss::unread("styles")));
            } else if !(STATING.contains(&key) || SHOWING.contains(&key) || is_ours) {
                // By the specification, an extension may be passed over.
                match key.rsplit_once(['.', ':']) {
                    Some((_, name)) => foreign::refuse_stated(name, value, self.options)?,
                    None if key == "checksum" => {}
                    None => foreign::refuse_unknown(key, value, self.options)?,
                }
                self.lose(foreign::loss("key", key, value));
            }
        }
        Ok(())
    }

    fn values(&mut self, key: &str) -> Result<Vec<u8>> {
        let rows = items(&self.file[key]);
        let side = rows.len();
        if !SIDES.contains(&side) || rows.iter().any(|row| items(row).len() != side) {
            return Err(Error::malformed(format!("`{key}` is not a square of a sudoku's size")));
        }
        let cell = |(at, cell)| {
            let name = Position::of_index(at, side).sudoku_name();
            self.cell(key, cell).map_err(|error| error.introduced(&format!("{name} of `{key}`: ")))
        };
        let cells =
            rows.iter().flat_map(items).enumerate().map(cell).collect::<Result<Vec<_>>>()?;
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
        for (key, part) in members(cell) {
            match key {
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
        let has_outlines = ["zones", "cages"].iter().any(|key| !items(&self.file[key]).is_empty());
        for (key, _) in
            members(style).filter(|(key, value)| foreign::loss("", key, value).is_some())
        {
            if !(COLOURS.contains(&key) || has_outlines && LINES.contains(&key)) {
                return Err(not_modelled(&format!("rules drawn with the style {}", quoted(key))));
            }
            self.lose(Some(Loss::unread("styles")));
        }
        Ok(())
    }
}
