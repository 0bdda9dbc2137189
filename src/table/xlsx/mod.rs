//! Excel's workbooks. A cell is read as the sheet shows it, so its number format counts.

mod archive;
mod number_format;
mod sheet;

use std::collections::HashMap;

use super::header::is_same_name;
use super::row::Row;
use crate::puzzle::wording::{all_of, quoted};
use crate::puzzle::{Cause, Error, Result};
use archive::{Archive, Node};
use number_format::NumberFormat;

/// What the sheets of a workbook share.
#[derive(Default)]
struct Book {
    strings: Vec<Box<str>>,
    /// The format of each style that a cell can name.
    formats: Vec<NumberFormat>,
    /// Whether its days count from 1904, as on old Macs.
    is_from_1904: bool,
    /// Whether its writer left the formulas for Excel to calculate.
    awaits_calculation: bool,
}

struct SheetEntry {
    name: String,
    relation: String,
    is_visible: bool,
}

/// A link from one part of the archive to another.
struct Relation {
    id: String,
    sort: String,
    path: String,
}

/// The rows of the sheet that is asked for, or else of every visible sheet that has any.
pub fn read(bytes: Vec<u8>, wanted: Option<&str>) -> Result<Vec<(String, Vec<Row>)>> {
    let mut archive = Archive::new(bytes)?;
    let find = |relations: &[Relation], sort: &str| {
        relations.iter().find(|relation| relation.sort == sort).map(|it| it.path.clone())
    };
    let main = find(&relations(&mut archive, "")?, "officeDocument");
    let main = main.filter(|path| path.ends_with("workbook.xml")).ok_or_else(|| {
        Error::of(Cause::Unsupported, "a zip archive that is no xlsx workbook cannot be read")
            .with_hint("unpack it, or save it as xlsx or CSV")
    })?;
    let relations = relations(&mut archive, &main)?;
    let mut book = Book::default();
    let entries = book.read_workbook(&mut archive, &main)?;
    if let Some(path) = find(&relations, "sharedStrings") {
        book.read_strings(&mut archive, &path)?;
    }
    if let Some(path) = find(&relations, "styles") {
        book.read_styles(&mut archive, &path)?;
    }
    let paths: HashMap<_, _> =
        relations.iter().filter(|it| it.sort == "worksheet").map(|it| (&it.id, &it.path)).collect();
    let mut sheets = Vec::new();
    for entry in chosen(entries, wanted)? {
        let Some(path) = paths.get(&entry.relation) else { continue };
        let rows = sheet::read(&mut archive, path, &book)?;
        if !rows.is_empty() {
            sheets.push((entry.name, rows));
        }
    }
    Ok(sheets)
}

fn chosen(mut entries: Vec<SheetEntry>, wanted: Option<&str>) -> Result<Vec<SheetEntry>> {
    if let Some(at) =
        entries.iter().position(|it| wanted.is_some_and(|w| is_same_name(&it.name, w)))
    {
        return Ok(vec![entries.swap_remove(at)]);
    }
    entries.retain(|entry| entry.is_visible);
    let Some(wanted) = wanted else { return Ok(entries) };
    match wanted.parse().ok().filter(|number| (1..=entries.len()).contains(number)) {
        Some(number) => Ok(vec![entries.swap_remove(number - 1)]),
        None => {
            let names: Vec<_> = entries.iter().take(30).map(|entry| quoted(&entry.name)).collect();
            Err(Error::new(format!("unknown sheet {}", quoted(wanted)))
                .with_hint(format!("the sheets are {}", all_of(&names))))
        }
    }
}

/// The links of a part, or with an empty path those of the whole archive.
fn relations(archive: &mut Archive, part: &str) -> Result<Vec<Relation>> {
    let (folder, name) = part.split_at(part.rfind('/').map_or(0, |at| at + 1));
    let (path, mut relations) = (format!("{folder}_rels/{name}.rels"), Vec::new());
    if archive.has(&path) {
        archive.walk(&path, |node, budget| {
            if let Node::Open("Relationship", tag) = node {
                let [id, sort, target] =
                    ["Id", "Type", "Target"].map(|name| tag.get(name).unwrap_or_default());
                let sort = sort.rsplit('/').next().unwrap_or("").to_owned();
                let path = target.strip_prefix('/').map_or(format!("{folder}{target}"), Into::into);
                budget.spend(size_of::<Relation>() + path.len())?;
                relations.push(Relation { id, sort, path });
            }
            Ok(())
        })?;
    }
    Ok(relations)
}

impl Book {
    fn read_workbook(&mut self, archive: &mut Archive, path: &str) -> Result<Vec<SheetEntry>> {
        let mut entries = Vec::new();
        archive.walk(path, |node, budget| {
            match node {
                Node::Open("workbookPr", tag) => self.is_from_1904 |= tag.is_set("date1904"),
                Node::Open("calcPr", tag) => self.awaits_calculation = tag.is_set("fullCalcOnLoad"),
                Node::Open("sheet", tag) => {
                    budget.spend(size_of::<SheetEntry>())?;
                    entries.push(SheetEntry {
                        name: tag.get("name").unwrap_or_default(),
                        relation: tag.get("id").unwrap_or_default(),
                        is_visible: tag.get("state").is_none_or(|state| state == "visible"),
                    });
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(entries)
    }

    fn read_strings(&mut self, archive: &mut Archive, path: &str) -> Result<()> {
        let mut text = String::new();
        archive.walk(path, |node, budget| {
            match node {
                Node::Text("t", piece) => text.push_str(piece),
                Node::Close("si") => {
                    // An allocation takes more than its text, and a growing list twice its length.
                    budget.spend(64 + text.len())?;
                    self.strings.push(sheet::unescaped(&std::mem::take(&mut text)).into());
                }
                _ => {}
            }
            Ok(())
        })
    }

    fn read_styles(&mut self, archive: &mut Archive, path: &str) -> Result<()> {
        let (mut own, mut is_in_styles, mut is_in_formats) = (HashMap::new(), false, false);
        archive.walk(path, |node, budget| {
            match node {
                Node::Open("numFmts", _) => is_in_formats = true,
                Node::Close("numFmts") => is_in_formats = false,
                Node::Open("cellXfs", _) => is_in_styles = true,
                Node::Close("cellXfs") => is_in_styles = false,
                Node::Open("numFmt", tag) if is_in_formats => {
                    budget.spend(4 * size_of::<NumberFormat>())?;
                    let code = tag.get("formatCode").unwrap_or_default();
                    own.insert(tag.number("numFmtId").unwrap_or(0), NumberFormat::of(&code));
                }
                Node::Open("xf", tag) if is_in_styles => {
                    budget.spend(4 * size_of::<NumberFormat>())?;
                    let id = tag.number("numFmtId").unwrap_or(0);
                    let format = own.get(&id).cloned();
                    self.formats.push(format.unwrap_or_else(|| NumberFormat::built_in(id)));
                }
                _ => {}
            }
            Ok(())
        })
    }
}
