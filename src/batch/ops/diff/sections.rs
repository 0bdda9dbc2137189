//! The `==> path <==` sections of two outputs of `solve`, paired as the files of two folders are.

use std::collections::HashMap;
use std::path::Path;

use super::side::Side;
use crate::answers::heading_of;
use crate::batch::driver::files::name_of;
use crate::parse::sudoku::line::plain_nine;
use crate::parse::{Line, Lines, ReadOptions};
use crate::puzzle::Result;

pub struct Section {
    /// Its heading, without the folder that all the headings share.
    key: String,
    pub line: u64,
    pub lines: Vec<Line>,
}

pub struct Pair {
    pub key: String,
    /// Whether it answers specs, whose answers may be lists of any words.
    pub is_of_spec: bool,
    pub sections: [Option<Section>; 2],
}

impl Section {
    /// Whether each holds nothing but the same plain sudoku.
    pub fn is_same_grid(&self, other: &Self) -> bool {
        let [was, is] = [self, other].map(|section| {
            let mut filled = section.lines.iter().filter(|line| !line.is_blank());
            filled.next().filter(|_| filled.next().is_none()).map(|line| line.text.as_bytes())
        });
        was == is && was.and_then(|text| text.try_into().ok()).and_then(plain_nine).is_some()
    }
}

/// Nothing, unless both sides begin with a heading.
pub fn of_both(sides: &[Side; 2]) -> Result<Option<Vec<Pair>>> {
    let is_headed =
        |lines: &mut Lines| lines.peek(0).is_some_and(|it| heading_of(&it.text).is_some());
    let Some(old) = sides[0].lines()?.take_if(is_headed) else { return Ok(None) };
    let Some(new) = sides[1].lines()?.take_if(is_headed) else { return Ok(None) };
    let (old, new) = (sections(old)?, sections(new)?);
    let mut places = HashMap::<_, Vec<_>>::new();
    for (at, section) in new.iter().enumerate().rev() {
        places.entry(section.key.clone()).or_default().push(at);
    }
    let mut new: Vec<_> = new.into_iter().map(Some).collect();
    let twin = |was: Section| {
        let is = places.get_mut(&was.key).and_then(|places| new[places.pop()?].take());
        pair(was.key.clone(), [Some(was), is])
    };
    let mut pairs: Vec<_> = old.into_iter().map(twin).collect();
    pairs.extend(new.into_iter().flatten().map(|is| pair(is.key.clone(), [None, Some(is)])));
    Ok(Some(pairs))
}

fn pair(key: String, sections: [Option<Section>; 2]) -> Pair {
    let extension = ReadOptions::extension_of(&key);
    let is_of_spec = key == "-e" || ["toml", "json", "jsonl", "ndjson"].contains(&&*extension);
    Pair { key, is_of_spec, sections }
}

fn sections(mut lines: Lines) -> Result<Vec<Section>> {
    let mut sections: Vec<Section> = Vec::new();
    while let Some(line) = lines.take()? {
        match (heading_of(&line.text), sections.last_mut()) {
            (Some(key), _) => {
                sections.push(Section { key: key.into(), line: line.number, lines: vec![] })
            }
            (None, Some(section)) => section.lines.push(line),
            (None, None) => {}
        }
    }
    let first = sections.first().map(|section| section.key.clone()).unwrap_or_default();
    let is_shared =
        |folder: &&Path| sections.iter().all(|section| Path::new(&section.key).starts_with(folder));
    let shared = Path::new(&first).ancestors().skip(1).find(is_shared).unwrap_or(Path::new(""));
    for section in &mut sections {
        section.key = name_of(Path::new(&section.key).strip_prefix(shared).unwrap_or(shared));
    }
    Ok(sections)
}
