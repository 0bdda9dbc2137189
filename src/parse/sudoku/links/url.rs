//! The parts of a link, and the sites whose links may hold a puzzle.

/// Each site under the names of its hosts.
const SITES: [(Site, &[&str]); 6] = [
    (Site::Fpuzzles, &["f-puzzles.com"]),
    (Site::SudokuPad, &["sudokupad.app", "app.crackingthecryptic.com", "sudokupad.svencodes.com"]),
    (Site::PuzzLink, &["puzz.link", "pzv.jp"]),
    (Site::SudokuWiki, &["sudokuwiki.org"]),
    (Site::Exchange, &["sudokuexchange.com"]),
    (Site::Coach, &["sudoku.coach"]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Site {
    Fpuzzles,
    SudokuPad,
    PuzzLink,
    SudokuWiki,
    Exchange,
    Coach,
    Other,
}

pub struct Url<'a> {
    pub site: Site,
    pub host: &'a str,
    /// The path, without its first slash.
    pub path: &'a str,
    pub query: &'a str,
}

impl<'a> Url<'a> {
    /// The parts of a word, if it is a link. That of a known site may lack its `https://`.
    pub fn of(word: &'a str) -> Option<Self> {
        let is_web = |scheme: &str| ["http", "https"].contains(&&*scheme.to_ascii_lowercase());
        let after_scheme = word.split_once("://").filter(|(scheme, _)| is_web(scheme));
        let address = after_scheme.map_or(word, |(_, address)| address);
        let address = address.split('#').next().unwrap_or(address);
        let (page, query) = address.split_once('?').unwrap_or((address, ""));
        let (host, path) = page.split_once('/').unwrap_or((page, ""));
        let dotted = format!(".{}", host.get(..host.len().min(64))?.to_ascii_lowercase());
        let is_host = |known: &&str| dotted.ends_with(&format!(".{known}"));
        let site = SITES.iter().find(|(_, hosts)| hosts.iter().any(is_host)).map(|it| it.0);
        let site = site.filter(|_| host.len() < address.len());
        Some(Self { site: site.or(after_scheme.map(|_| Site::Other))?, host, path, query })
    }

    pub fn parameter(&self, name: &str) -> Option<&'a str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    /// What SudokuPad takes as the name of a puzzle.
    pub fn puzzle_id(&self) -> &'a str {
        self.parameter("puzzleid").unwrap_or(self.path.strip_prefix("sudoku/").unwrap_or(self.path))
    }

    /// The packed JSON of f-puzzles, if the link has that.
    pub fn payload(&self) -> Option<&'a str> {
        let id = self.puzzle_id();
        match self.site {
            Site::Fpuzzles => self.parameter("load"),
            Site::SudokuPad => id.strip_prefix("fpuzzles").or(id.strip_prefix("fpuz")),
            _ => None,
        }
    }
}

/// The text with each `%2B` and the like as its character, if that is ASCII.
pub fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut decoded = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        match piece.get(..2).and_then(|code| u8::from_str_radix(code, 16).ok()) {
            Some(byte @ ..128) => decoded += &format!("{}{}", char::from(byte), &piece[2..]),
            _ => decoded.extend(["%", piece]),
        }
    }
    decoded
}
