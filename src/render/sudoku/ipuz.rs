//! ipuz, version 2. Cells count from 1.

use crate::puzzle::date::Date;
use crate::puzzle::groups::Bond;
use crate::puzzle::wording::json_string;
use crate::puzzle::{Detail, Entry, Result, Rule, Sudoku};
use crate::render::{Out, solution_of};

/// The rules that no zone or cage can state.
pub fn unheld(grid: &Sudoku) -> Vec<String> {
    super::unheld(grid, &[Rule::Diagonal, Rule::Windoku, Rule::Disjoint, Rule::Latin], true, &[])
}

/// A detail as ipuz has it. A date can be written only if its day is known.
pub fn detail(detail: Detail, text: &str) -> Option<String> {
    let escapes = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\n", "<br>")];
    match detail {
        Detail::Date => Date::of(text).map(Date::month_first),
        Detail::Url => Some(text.to_owned()),
        _ => Some(escapes.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to))),
    }
}

pub fn write(entry: &Entry, out: Out) -> Result<()> {
    let clues = entry.puzzle().sudoku()?;
    let mut fields = vec![("version", json_string("http://ipuz.org/v2")), ("kind", kinds(clues))];
    let mut needs_origin = !clues.is_classic();
    for (&key, text) in &entry.record.details {
        let Some(written) = detail(key, text) else { continue };
        needs_origin |= written != *text || key == Detail::Date;
        fields.push((key.ipuz_field(), json_string(&written)));
    }
    // It tells our reader how the cells are counted, and that the texts are not those of version 0.1.
    fields.extend(needs_origin.then(|| ("origin", json_string("puzzlekit"))));
    fields.push(("charset", json_string(&super::packed(&Vec::from_iter(1..=clues.side() as u8)))));
    fields.push(("boxes", clues.rules().has_boxes().to_string()));
    fields.push(("puzzle", rows(clues)));
    fields.extend(solution_of(entry).map(|solution| ("solution", rows(solution))));
    let (zones, cages) = (zones(clues), cages(clues));
    fields.extend((!zones.is_empty()).then(|| ("zones", list(zones))));
    if !cages.is_empty() {
        fields.extend([("cageborder", json_string("dashed")), ("cages", list(cages))]);
    }
    let lines: Vec<_> = fields.iter().map(|(key, value)| format!("  \"{key}\": {value}")).collect();
    Ok(writeln!(out, "{{\n{}\n}}", lines.join(",\n"))?)
}

fn kinds(grid: &Sudoku) -> String {
    let rules = grid.rules();
    let kinds = [
        ("", true),
        ("/latinsquare", rules.has(Rule::Latin)),
        ("/diagonalsudoku", rules.has(Rule::Diagonal)),
        ("/hypersudoku", rules.has(Rule::Windoku)),
        ("/jigsawsudoku", !rules.regions.is_empty()),
        ("/killersudoku", rules.cages().next().is_some()),
    ];
    let name = |(kind, _): (&str, bool)| format!("\"http://ipuz.org/sudoku{kind}#1\"");
    inline_list(kinds.into_iter().filter(|kind| kind.1).map(name))
}

fn cells(cells: impl Iterator<Item = usize>, side: usize) -> String {
    let pairs = cells.map(|cell| format!("[{}, {}]", cell % side + 1, cell / side + 1));
    format!("\"cells\": {}", inline_list(pairs))
}

fn zones(grid: &Sudoku) -> Vec<String> {
    let groups = grid.groups().into_iter().filter_map(|group| {
        let style = match group.bond {
            Bond::Diagonal | Bond::Window => ", \"style\": {\"highlight\": true}",
            Bond::Region | Bond::Disjoint => "",
            Bond::Row | Bond::Column | Bond::Box | Bond::Cage | Bond::Knight | Bond::King => {
                return None;
            }
        };
        Some(format!("{{{}{style}}}", cells(group.cells.into_iter(), grid.side())))
    });
    groups.collect()
}

fn cages(grid: &Sudoku) -> Vec<String> {
    let cages = grid.rules().cages().map(|cage| {
        let sum = cage.sum.map(|sum| format!("\"value\": {sum}, \"operator\": \"+\", "));
        format!("{{{}{}}}", sum.unwrap_or_default(), cells(cage.indices(grid.side()), grid.side()))
    });
    cages.collect()
}

fn inline_list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

fn list(items: Vec<String>) -> String {
    format!("[\n    {}\n  ]", items.join(",\n    "))
}

/// A value above 9 is its letter in the `charset`.
fn rows(grid: &Sudoku) -> String {
    let cell = |&value: &u8| match value {
        0..=9 => value.to_string(),
        _ => json_string(&super::packed(&[value])),
    };
    list(grid.each_row().map(|row| inline_list(row.iter().map(cell))).collect())
}
