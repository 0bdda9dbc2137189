//! The words below a picture: a sudoku's rules, and the caption. Lengths are in pixels.

use super::constraints;
use super::font::Fonts;
use crate::puzzle::Entry;
use crate::render::PictureOptions;

const MARGIN: usize = 7;

/// The words, laid out for a picture of one width.
pub struct Foot {
    pub size: [usize; 2],
    pub lines: Vec<TextLine>,
}

pub struct TextLine {
    pub text: String,
    /// The left end of the line that the letters stand on, or its middle if the text is centred.
    pub at: [usize; 2],
    pub size: usize,
    pub is_centred: bool,
}

impl Foot {
    pub fn new(entry: &Entry, options: &PictureOptions, width: usize) -> Self {
        let fonts = Fonts::with(options.font.as_ref());
        let caption = options.caption.as_deref().unwrap_or("");
        let rules = entry.puzzle().as_sudoku().map(constraints::in_words);
        let texts = [
            (rules.unwrap_or_default(), (width / 36).max(11), false),
            (caption.replace("{title}", entry.name().unwrap_or("")), (width / 22).max(13), true),
        ];
        let (mut lines, mut height) = (Vec::new(), 0);
        for (text, size, is_centred) in texts {
            for text in fonts.wrapped(&text, width.saturating_sub(2 * MARGIN) * 1000 / size) {
                let at = [if is_centred { width / 2 } else { MARGIN }, height + size];
                lines.push(TextLine { text, at, size, is_centred });
                height += size * 7 / 5;
            }
        }
        Self { size: [width, if lines.is_empty() { 0 } else { height + MARGIN }], lines }
    }
}
