//! OpenSudoku's XML, in all its versions. Of a saved game, only the clues are the puzzle.

use roxmltree::{Document, Node};

use super::{fault, foreign, line, record_of};
use crate::parse::lines::Places;
use crate::parse::tokens::Token;
use crate::parse::{Likeness, Lines, Parsed, ReadOptions, Stream, at_once, not_modelled};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Detail, Details, Error, Loss, Place, Record, Result, UNTITLED};

/// What the app keeps about a game that has been opened.
const PLAY: [&str; 5] = ["time", "last_played", "command_stack", "mistake_counter", "hint_usage"];

pub fn recognise(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    let first = lines.peek_content().map_or("", |line| line.text.trim());
    let openings = ["<?xml", "<!--", "<opensudoku", "<svg"];
    Likeness::sure_if(openings.iter().any(|tag| first.starts_with(tag)))
}

pub fn read<'a>(mut lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    at_once(lines.document().and_then(|text| games(&text, options)))
}

fn games(text: &str, options: &ReadOptions) -> Result<Vec<Parsed>> {
    let start = text.len() - text.trim_start().len();
    let document = Document::parse(&text[start..]).map_err(|error| {
        let (row, col) = (error.pos().row as usize, error.pos().col as usize);
        let line = text[start..].lines().nth(row - 1).unwrap_or("");
        let number = text[..start].matches('\n').count() + row;
        Error::malformed(format!("bad XML: {error}")).at(Place::new(number as u64, line, col - 1))
    })?;
    let mut places = Places::new(text, 1);
    let root = document.root_element();
    let (place, mut shared) = (places.at(start + root.range().start), Shared::default());
    if !root.has_tag_name("opensudoku") {
        let cause = format!("an XML file of {} is not OpenSudoku", quoted(root.tag_name().name()));
        return Err(Error::malformed(cause).at(place));
    }
    shared.add_all(root, options).map_err(|error| error.at(place))?;
    let games = root.descendants().filter(|node| node.has_tag_name("game"));
    let mut folder = (root.id(), Ok(shared.clone()));
    let record = |node: Node| {
        let place = places.at(start + node.range().start);
        if let Some(parent) = node.parent_element().filter(|parent| parent.id() != folder.0) {
            let mut own = shared.clone();
            let added = if parent == root { Ok(()) } else { own.add_all(parent, options) };
            folder = (parent.id(), added.map(|()| own));
        }
        let record = folder.1.clone().and_then(|own| game(node, own, place.clone(), options));
        record.map_or_else(|error| fault(error.at(place), true), Parsed::from)
    };
    Ok(games.map(record).collect())
}

/// What the file, a folder or a game says beside its cells.
#[derive(Clone, Default)]
struct Shared {
    details: Details,
    unread: Vec<Loss>,
}

impl Shared {
    /// A node's attributes, and its elements other than folders and games.
    fn add_all(&mut self, node: Node, options: &ReadOptions) -> Result<()> {
        let owner = node.tag_name().name();
        for attribute in node.attributes() {
            let (name, text) = (attribute.name(), attribute.value());
            match (owner, name) {
                ("opensudoku", "version") | ("game", "data" | "cells_data") => {}
                ("folder", "name" | "folder_name") => Detail::Name.add(&mut self.details, text),
                ("game", "note" | "user_note") => Detail::Comment.add(&mut self.details, text),
                ("game", "rating_level" | "rating_value") if text == "0" => {}
                ("game", "rating_level" | "rating_value") => {
                    let held = self.details.entry(Detail::Rating).or_default();
                    held.extend([if held.is_empty() { "" } else { " " }, text]);
                }
                // When it was put into the app says nothing, and its state follows from its cells.
                (_, "created" | "folder_created") | ("game", "state") => {}
                ("game", _) if PLAY.contains(&name) => {
                    let is_played = !matches!(text.trim_end_matches('|'), "" | "0");
                    self.unread.extend(is_played.then(|| Loss::unread("record of play")));
                }
                _ => self.unread.extend(unknown("attribute", name, text, options)?),
            }
        }
        for element in node.children().filter(Node::is_element) {
            let name = element.tag_name().name();
            if matches!(name, "folder" | "game") {
                continue;
            }
            let texts = element.descendants().filter(Node::is_text).filter_map(|it| it.text());
            let text = String::from_iter(texts);
            let is_plain =
                element.attributes().len() == 0 && element.first_element_child().is_none();
            match Detail::ALL.into_iter().find(|detail| detail.opensudoku_element() == name) {
                Some(_) if text == UNTITLED => {}
                Some(detail) => detail.add(&mut self.details, &text),
                None if is_plain => self.unread.extend(unknown("element", name, &text, options)?),
                None => return Err(not_modelled(&format!("{} elements", quoted(name)))),
            }
        }
        Ok(())
    }
}

/// The loss of an attribute or an element that is not known, unless it could change the rules.
fn unknown(sort: &str, name: &str, text: &str, options: &ReadOptions) -> Result<Option<Loss>> {
    let value = foreign::value_of(text);
    foreign::refuse_unknown(name, &value, options)?;
    Ok(foreign::loss(sort, name, &value))
}

fn game(node: Node, mut own: Shared, place: Place, options: &ReadOptions) -> Result<Record> {
    let data = node.attribute("data").or(node.attribute("cells_data"));
    let data = data.ok_or_else(|| Error::malformed("this game has no `data`"))?.trim();
    let cells = match data.strip_prefix("version:") {
        Some(saved) => saved_cells(saved)?,
        None if data.contains('|') => saved_cells(&format!("1 {data}"))?,
        None => Cells { clues: data.to_owned(), ..Cells::default() },
    };
    let grid =
        line::from_word(Token { text: &cells.clues, offset: 0 }, options).map_err(|(e, _)| e)?;
    own.add_all(node, options)?;
    let mut record = record_of(grid, place);
    (record.per_line, record.details, record.unread) = (true, own.details, own.unread);
    if cells.is_marked {
        super::note_played(&mut record);
    }
    super::keep_entries(&mut record, cells.entries);
    Ok(record)
}

#[derive(Default)]
struct Cells {
    clues: String,
    entries: Vec<u8>,
    is_marked: bool,
}

/// Each cell is its value, its marks, and whether it is editable. Version 4 has a second set of
/// marks, and version 5 a colour too.
fn saved_cells(saved: &str) -> Result<Cells> {
    let (version, cells) = saved.trim().split_once(char::is_whitespace).unwrap_or_default();
    let width = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => return Err(not_modelled(&format!("cells of version {}", quoted(version)))),
    };
    // Version 2 may put a second bar after the notes.
    let fields: Vec<_> = cells.split('|').map(str::trim).filter(|f| !f.is_empty()).collect();
    let mut cells = Cells::default();
    for cell in fields.chunks(width) {
        match (cell, cell[0].parse::<u8>()) {
            ([value, marks @ .., editable @ ("0" | "1")], Ok(entry @ ..=9))
                if cell.len() == width =>
            {
                cells.clues += if *editable == "0" { value } else { "0" };
                cells.entries.push(entry);
                cells.is_marked |= marks.iter().any(|marks| !matches!(*marks, "-" | "0"));
            }
            _ => return Err(Error::malformed("the saved cells are not `value|notes|editable|`")),
        }
    }
    Ok(cells)
}
