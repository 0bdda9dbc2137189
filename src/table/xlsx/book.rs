//! The parts of a workbook that all its sheets rely on.

use std::collections::HashMap;

use super::archive::{Archive, Node};
use super::number_format::NumberFormat;
use crate::puzzle::Result;

/// What the sheets of a workbook share.
#[derive(Default)]
pub struct Book {
    pub strings: Vec<Box<str>>,
    /// The format of each style that a cell can name.
    pub formats: Vec<NumberFormat>,
    /// Whether its days count from 1904, as on old Macs.
    pub is_from_1904: bool,
    /// Whether its writer left the formulas for Excel to calculate.
    pub awaits_calculation: bool,
}

pub struct SheetEntry {
    pub name: String,
    pub relation: String,
    pub is_visible: bool,
}

impl Book {
    pub fn read_workbook(&mut self, archive: &mut Archive, path: &str) -> Result<Vec<SheetEntry>> {
        let mut entries = Vec::new();
        archive.walk(path, |node, budget| {
            match node {
                Node::Open("workbookPr", tag) => self.is_from_1904 |= tag.is_set("date1904"),
                Node::Open("calcPr", tag) => self.awaits_calculation = tag.is_set("fullCalcOnLoad"),
                Node::Open("sheet", tag) => {
                    budget.spend(size_of::<SheetEntry>())?;
                    let [name, relation] = ["name", "id"].map(|it| tag.get(it).unwrap_or_default());
                    let is_visible = tag.get("state").is_none_or(|state| state == "visible");
                    entries.push(SheetEntry { name, relation, is_visible });
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(entries)
    }

    pub fn read_strings(&mut self, archive: &mut Archive, path: &str) -> Result<()> {
        let mut text = String::new();
        archive.walk(path, |node, budget| {
            match node {
                Node::Text("t", piece) => text.push_str(piece),
                Node::Close("si") => {
                    // An allocation takes more than its text, and a growing list twice its length.
                    budget.spend(64 + text.len())?;
                    self.strings.push(unescaped(&std::mem::take(&mut text)).into());
                }
                _ => {}
            }
            Ok(())
        })
    }

    pub fn read_styles(&mut self, archive: &mut Archive, path: &str) -> Result<()> {
        // Formats and styles also stand in other lists, which no cell names.
        let (mut own, mut is_for_cells) = (HashMap::new(), false);
        archive.walk(path, |node, budget| {
            match node {
                Node::Open("numFmts" | "cellXfs", _) => is_for_cells = true,
                Node::Close("numFmts" | "cellXfs") => is_for_cells = false,
                Node::Open("numFmt", tag) if is_for_cells => {
                    budget.spend(4 * size_of::<NumberFormat>())?;
                    let code = tag.get("formatCode").unwrap_or_default();
                    own.insert(tag.number("numFmtId").unwrap_or(0), NumberFormat::of(&code));
                }
                Node::Open("xf", tag) if is_for_cells => {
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

/// A text with its escapes, such as `_x000D_`, replaced by their characters.
pub fn unescaped(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(at) = rest.find("_x") {
        let digits = rest.get(at + 2..at + 7).and_then(|it| it.strip_suffix('_'));
        let symbol = digits.and_then(|it| char::from_u32(u32::from_str_radix(it, 16).ok()?));
        plain.push_str(&rest[..at]);
        plain.push(symbol.unwrap_or('_'));
        rest = &rest[at + if symbol.is_some() { 7 } else { 1 }..];
    }
    plain + rest
}
