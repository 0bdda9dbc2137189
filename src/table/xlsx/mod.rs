//! Excel's workbooks. A cell is read as the sheet shows it, so its number format counts.

mod archive;
mod book;
mod number_format;
mod sheet;

use std::collections::HashMap;

use super::header::is_same_name;
use super::row::Row;
use crate::puzzle::wording::{all_of, quoted};
use crate::puzzle::{Error, Result};
use archive::{Archive, Node};
use book::{Book, SheetEntry};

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
        Error::unsupported("a zip archive that is no xlsx workbook cannot be read")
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
    let named = wanted.and_then(|name| entries.iter().position(|it| is_same_name(&it.name, name)));
    if let Some(at) = named {
        return Ok(vec![entries.swap_remove(at)]);
    }
    entries.retain(|entry| entry.is_visible);
    let Some(wanted) = wanted else { return Ok(entries) };
    if let Some(number) = wanted.parse().ok().filter(|it| (1..=entries.len()).contains(it)) {
        return Ok(vec![entries.swap_remove(number - 1)]);
    }
    let names: Vec<_> = entries.iter().take(30).map(|entry| quoted(&entry.name)).collect();
    Err(Error::bad_option(format!("unknown sheet {}", quoted(wanted)))
        .with_hint(format!("the sheets are {}", all_of(&names))))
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
