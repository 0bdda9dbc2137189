//! The title, the author and the other details of a puzzle, and their names in each format.

use std::collections::BTreeMap;

/// Something that a file says about a puzzle, and that travels with it between formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Detail {
    /// Its title.
    Name,
    /// Who made it.
    Author,
    /// How hard it is, in any scale.
    Rating,
    /// What it is about.
    Description,
    /// Any remark.
    Comment,
    /// When it was made.
    Date,
    /// Where it was published.
    Source,
    /// Its address on the web.
    Url,
}

/// The title of a file whose format needs one, where the puzzles have none. It is read as none.
pub const UNTITLED: &str = "Untitled puzzles";

pub type Details = BTreeMap<Detail, String>;

/// Each detail's key, its letter in `sdk`, its element in OpenSudoku and its field in ipuz.
const NAMES: [(&str, char, &str, &str); 8] = [
    ("name", 'D', "name", "title"),
    ("author", 'A', "author", "author"),
    ("rating", 'L', "level", "difficulty"),
    ("description", 'C', "description", "intro"),
    ("comment", 'C', "comment", "notes"),
    ("date", 'B', "created", "date"),
    ("source", 'S', "source", "publisher"),
    ("url", 'U', "sourceURL", "url"),
];

impl Detail {
    pub(crate) const ALL: [Self; 8] = [
        Self::Name,
        Self::Author,
        Self::Rating,
        Self::Description,
        Self::Comment,
        Self::Date,
        Self::Source,
        Self::Url,
    ];

    /// Its key in a spec, and its column in a data set.
    pub(crate) fn key(self) -> &'static str {
        NAMES[self as usize].0
    }

    /// The letter after `#` on its line in an `sdk` file.
    pub(crate) fn sdk_letter(self) -> char {
        NAMES[self as usize].1
    }

    pub(crate) fn opensudoku_element(self) -> &'static str {
        NAMES[self as usize].2
    }

    pub(crate) fn ipuz_field(self) -> &'static str {
        NAMES[self as usize].3
    }

    /// The detail that a data set's column or a JSON key stands for.
    pub(crate) fn of_key(key: &str) -> Option<Self> {
        match key.trim().to_lowercase().as_str() {
            "title" => Some(Self::Name),
            "difficulty" | "level" => Some(Self::Rating),
            "note" | "notes" => Some(Self::Comment),
            key => Self::ALL.into_iter().find(|detail| detail.key() == key),
        }
    }

    /// Adds a text to the details, after any that is there. An empty one says nothing.
    pub(crate) fn add(self, details: &mut Details, text: &str) {
        let text = text.trim();
        if !text.is_empty() {
            let held = details.entry(self).or_default();
            held.extend([if held.is_empty() { "" } else { "\n" }, text]);
        }
    }
}
