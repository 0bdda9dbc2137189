//! Bytes that could not be decoded do no harm in a comment, and are an error wherever they are used.

use crate::input::Undecoded;
use crate::parse::tokens::uncommented;
use crate::parse::{Parsed, Stream};
use crate::puzzle::{Item, Place, Record, Vocabulary};

/// Makes a fault of each puzzle that has such bytes, and names them as the cause of a fault on their line.
pub fn checked(records: Stream, undecoded: Undecoded) -> Stream {
    Box::new(records.map(move |mut parsed| {
        let Some(first) = undecoded.first() else { return parsed };
        match &mut parsed {
            Parsed::Record(record) if has_undecoded_item(record) => {
                let kind = Some(record.puzzle.kind());
                return Parsed::fault(Undecoded::error(first.clone()), kind, false);
            }
            Parsed::Record(record) => {
                let mut texts = record.details.values();
                record.undecoded = texts.find_map(|text| undecoded.check(text).err());
            }
            Parsed::Bad(fault) if fault.error.path().is_none() && !fault.error.is_io() => {
                let is_cause = |place: &&Place| undecoded.is_in(uncommented(&place.excerpt));
                let in_message = undecoded.is_in(fault.error.message()).then_some(first);
                if let Some(place) = fault.error.place().filter(is_cause).or(in_message) {
                    fault.error = Undecoded::error(place.clone());
                }
            }
            _ => {}
        }
        parsed
    }))
}

fn has_undecoded_item(record: &Record) -> bool {
    let is_undecoded = |item: &Item| item.text().contains(Undecoded::MARK);
    matches!(record.puzzle.vocabulary(), Vocabulary::Listed(items) if items.iter().any(is_undecoded))
}
