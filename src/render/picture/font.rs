//! The fonts in which titles, captions and rules are set. Widths are in thousandths of the font's size.

use std::fmt;
use std::sync::Arc;

use ttf_parser::{Face, GlyphId, Permissions};

use crate::puzzle::wording::{printable, quoted};
use crate::puzzle::{Error, Result, Setting};

/// A TrueType or OpenType font. A letter that it lacks is taken from the bundled font, DejaVu Sans.
#[derive(Clone, PartialEq, Eq)]
pub struct Font(Arc<[u8]>);

impl Font {
    /// Takes the bytes of a `.ttf` or `.otf` file, or of a `.ttc` file, whose first font is used.
    ///
    /// # Errors
    /// When the bytes are not such a font, or when the font forbids embedding.
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Result<Self> {
        let bytes = bytes.into();
        let face = Face::parse(&bytes, 0).map_err(|_| {
            Error::malformed("this file is not a TrueType or OpenType font")
                .with_hint("give a `.ttf`, `.otf` or `.ttc` file")
        })?;
        if face.tables().glyf.is_none() && face.tables().cff.is_none() {
            let error = Error::unsupported("this font has no TrueType or CFF outlines");
            return Err(error.with_hint("use a static font, not a bitmap or a variable one"));
        } else if face.permissions() == Some(Permissions::Restricted) {
            return Err(Error::new("this font's licence forbids embedding it in a document"));
        }
        Ok(Self(bytes))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Font({} bytes)", self.0.len())
    }
}

/// The fonts in the order in which they are searched for a letter.
pub struct Fonts<'a>(pub Vec<Face<'a>>);

/// A character, with the first font that has it.
#[derive(Clone, Copy)]
pub struct Letter {
    pub font: usize,
    pub glyph: GlyphId,
    pub width: usize,
}

impl<'a> Fonts<'a> {
    pub fn with(own: Option<&'a Font>) -> Self {
        let files = own.map(|font| &*font.0).into_iter().chain([dejavu::sans::regular()]);
        Self(files.flat_map(|file| Face::parse(file, 0)).collect())
    }

    fn letter(&self, symbol: char) -> Option<Letter> {
        self.0.iter().enumerate().find_map(|(font, face)| {
            let glyph = face.glyph_index(symbol).filter(|glyph| glyph.0 != 0)?;
            let width = 1000 * usize::from(face.glyph_hor_advance(glyph)?);
            Some(Letter { font, glyph, width: width / usize::from(face.units_per_em()) })
        })
    }

    /// The letters of a line, one for each character.
    pub fn letters(&self, line: &str) -> Result<Vec<Letter>> {
        let letter = |symbol: char| {
            let named = || {
                let (alone, number) = (quoted(&symbol.to_string()), u32::from(symbol));
                format!("the letter {alone} (U+{number:04X}) in {}", quoted(line))
            };
            if needs_shaping(symbol) {
                let cause =
                    format!("{} cannot be set, because its script is not supported", named());
                let hint = "`pdf` and `png` set separate letters from left to right; `svg` has every script";
                return Err(Error::unsupported(cause).with_hint(hint));
            }
            self.letter(symbol).ok_or_else(|| {
                Error::unsupported(format!("no font has {}", named()))
                    .advising("give a font file that has it with {}", &[Setting::Font])
            })
        };
        line.chars().map(letter).collect()
    }

    /// A letter that no font has counts as square, since the viewer of an SVG may have it.
    pub fn width(&self, line: &str) -> usize {
        line.chars().map(|symbol| self.letter(symbol).map_or(1000, |letter| letter.width)).sum()
    }

    /// A text as lines no wider than `room`. A word is broken only if it is wider by itself.
    pub fn wrapped(&self, text: &str, room: usize) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines().filter(|paragraph| !paragraph.trim().is_empty()) {
            let (mut line, mut used) = (String::new(), 0);
            let words = Vec::from_iter(paragraph.split_whitespace()).join(" ");
            for symbol in printable(&words).chars() {
                let width = self.width(symbol.encode_utf8(&mut [0; 4]));
                if used + width > room && symbol != ' ' && !line.is_empty() {
                    let word = line.split_off(line.rfind(' ').map_or(line.len(), |at| at + 1));
                    lines.push(line.trim_end().to_owned());
                    (used, line) = (self.width(&word), word);
                }
                line.push(symbol);
                used += width;
            }
            lines.push(line);
        }
        lines
    }
}

/// Whether a letter's script runs from right to left, or joins and reorders its letters: Hebrew, Arabic,
/// the scripts of India, Tibetan, Burmese and Khmer. Set one by one, such letters would read wrongly.
fn needs_shaping(symbol: char) -> bool {
    matches!(
        u32::from(symbol),
        0x0590..=0x0dff | 0x0f00..=0x109f | 0x1780..=0x17ff | 0xfb1d..=0xfdff | 0xfe70..=0xfefc
    )
}
