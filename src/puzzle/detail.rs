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
        match self {
            Self::Name => "name",
            Self::Author => "author",
            Self::Rating => "rating",
            Self::Description => "description",
            Self::Comment => "comment",
            Self::Date => "date",
            Self::Source => "source",
            Self::Url => "url",
        }
    }

    /// The letter after `#` on its line in an `sdk` file.
    pub(crate) fn sdk_letter(self) -> char {
        match self {
            Self::Name => 'D',
            Self::Author => 'A',
            Self::Rating => 'L',
            Self::Description | Self::Comment => 'C',
            Self::Date => 'B',
            Self::Source => 'S',
            Self::Url => 'U',
        }
    }

    /// Its element in an OpenSudoku file.
    pub(crate) fn opensudoku_element(self) -> &'static str {
        match self {
            Self::Rating => "level",
            Self::Date => "created",
            Self::Url => "sourceURL",
            _ => self.key(),
        }
    }

    /// Its field in an ipuz file.
    pub(crate) fn ipuz_field(self) -> &'static str {
        match self {
            Self::Name => "title",
            Self::Rating => "difficulty",
            Self::Description => "intro",
            Self::Comment => "notes",
            Self::Source => "publisher",
            _ => self.key(),
        }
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
