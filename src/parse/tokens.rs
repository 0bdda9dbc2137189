//! The one grammar of a row: packed, spaced, delimited or ruled.

pub mod labels;

/// The characters that are a maze's walls without a legend.
pub const WALLS: [char; 3] = ['#', '%', '█'];
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// A piece of a line, and how many bytes into the line it begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a str,
    pub offset: usize,
}

impl<'a> Token<'a> {
    /// Each character as a token of its own.
    pub fn characters(self) -> impl Iterator<Item = Self> {
        self.text.char_indices().map(move |(at, symbol)| Self {
            text: &self.text[at..at + symbol.len_utf8()],
            offset: self.offset + at,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row<'a> {
    /// Between two delimiters with nothing in between stands an empty word.
    pub words: Vec<Token<'a>>,
    /// For each bar, the number of words before it.
    pub bars: Vec<usize>,
    pub delimited: bool,
}

fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '│' | '┃' | '║' | '¦')
}

fn is_in_word(symbol: char) -> bool {
    let is_space = || symbol.is_whitespace() || matches!(symbol, '"' | '\'' | '\u{feff}');
    symbol.is_ascii_alphanumeric()
        || !(is_space() || DELIMITERS.contains(&symbol) || is_bar(symbol))
}

impl<'a> Row<'a> {
    pub fn of(line: &'a str) -> Self {
        // Beside another delimiter, a tab only aligns.
        let tabs_align = line.contains('\t')
            && line.contains(|symbol| matches!(symbol, ',' | ';') || is_bar(symbol));
        let mut row = Self { words: Vec::with_capacity(line.len().min(16)), ..Self::default() };
        let (mut offset, mut field_is_empty) = (0, true);
        while let Some(symbol) = line[offset..].chars().next() {
            let rest = &line[offset..];
            let text = &rest[..rest.find(|it| !is_in_word(it)).unwrap_or(rest.len())];
            if !text.is_empty() {
                row.words.push(Token { text, offset });
                field_is_empty = false;
            } else if DELIMITERS.contains(&symbol) && !(symbol == '\t' && tabs_align) {
                row.words.extend(field_is_empty.then_some(Token { text, offset }));
                (row.delimited, field_is_empty) = (true, true);
            } else if is_bar(symbol) {
                row.bars.push(row.words.len());
            }
            offset += text.len().max(symbol.len_utf8());
        }
        if row.delimited && field_is_empty {
            row.words.push(Token { text: "", offset: line.len() });
        }
        row
    }

    /// The same row with each character as a word.
    pub fn packed(&self) -> Self {
        let mut before = vec![0];
        let mut words = Vec::with_capacity(16);
        for word in &self.words {
            words.extend(word.characters());
            before.push(words.len());
        }
        Self { words, bars: self.bars.iter().map(|&bar| before[bar]).collect(), delimited: false }
    }

    /// The words that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = Token<'a>> + '_ {
        self.words.iter().copied().filter(|word| !word.text.is_empty())
    }

    /// The row's values, if all are whole numbers.
    pub fn numbers(&self) -> Option<Vec<u64>> {
        self.filled().map(|word| word.text.parse().ok()).collect()
    }
}

/// The numbers on a short line that holds nothing else, such as a header: `8 7`, `8,7` or `8x7`.
pub fn header_numbers(line: &str) -> Option<Vec<u64>> {
    let spaced = (line.len() < 100).then(|| line.replace(['x', 'X', '×'], " "))?;
    Row::of(&spaced).numbers().filter(|numbers| !numbers.is_empty())
}

/// Whether a line is drawn from the characters of rules and frames alone.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |symbol| matches!(symbol, '-' | '=' | '+' | '~' | '—' | '–' | '─' | '━' | '═');
    let is_joint = |symbol: char| {
        "|!*.:'<>/\\,;\"".contains(symbol)
            || symbol.is_whitespace()
            || ('\u{2500}'..='\u{257f}').contains(&symbol)
    };
    line.chars().all(|symbol| is_stroke(symbol) || is_joint(symbol)) && line.contains(is_stroke)
}

/// Whether a line opens or closes a block of Markdown, as text that was copied from a page has.
pub fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// Whether a line holds a word: three letters running, not all the same, that `is_symbol` does not
/// wholly explain. Other scripts have shorter words, and some have a letter for each.
pub fn has_word(line: &str, is_symbol: impl Fn(char) -> bool) -> bool {
    line.split(|symbol: char| !symbol.is_alphabetic()).any(|word| {
        let first = word.chars().next().unwrap_or(' ');
        let is_varied = word.chars().any(|letter| !letter.eq_ignore_ascii_case(&first));
        let is_sign = first >= '\u{3040}' && line.matches(first).count() == 1;
        (is_varied && word.len() > 2 || is_sign) && !word.chars().all(&is_symbol)
    })
}

/// A whole number, also as programs save it among floats: `5.0`, `5.` or `5.000e+00`.
pub fn whole_number(text: &str) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let is_float = text.starts_with(|it: char| it.is_ascii_digit()) && text.contains('.');
        let float: f64 = is_float.then(|| text.parse().ok())??;
        (float.fract() == 0.0 && float < 1e15).then_some(float as u64)
    })
}

/// A line without the comment at its end.
pub fn uncommented(text: &str) -> &str {
    let bytes = text.as_bytes();
    let mut marks = memchr::memchr2_iter(b'#', b'/', bytes).filter_map(|at| at.checked_sub(1));
    let is_comment =
        |&at: &usize| matches!(bytes[at..], [b' ' | b'\t', b'#', ..] | [b' ', b'/', b'/', ..]);
    &text[..marks.find(is_comment).unwrap_or(text.len())]
}

/// A line's text without the quotes and empty fields that a spreadsheet puts around it.
pub fn unpadded(line: &str) -> &str {
    line.trim_matches(|symbol: char| {
        symbol.is_whitespace() || DELIMITERS.contains(&symbol) || matches!(symbol, '"' | '\u{feff}')
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(row: &Row) -> String {
        row.words.iter().map(|word| word.text).collect::<Vec<_>>().join("/")
    }

    #[test]
    fn empty_fields_are_words_and_spaces_are_not() {
        assert_eq!(words(&Row::of(",5, ,\"2\", 4  7,")), "/5//2/4/7/");
        assert_eq!(words(&Row::of("  5  2 ")), "5/2");
    }

    #[test]
    fn bars_keep_their_places_when_a_row_is_packed() {
        let row = Row::of("|38.│. .5|").packed();
        assert_eq!((words(&row).as_str(), &row.bars[..]), ("3/8/./././5", &[0, 3, 6][..]));
        assert_eq!(row.words[5].offset, 10);
    }
}
