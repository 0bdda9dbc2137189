//! How pictures and pages look.

use super::pdf::Pages;
use super::picture::font::Font;

/// The options of writing. A format ignores those that do not apply to it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The layout of `pdf`.
    pub pages: Pages,
    /// The look of `svg` and `png`.
    pub picture: PictureOptions,
}

/// How a picture looks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PictureOptions {
    /// Its width in pixels. A maze in PNG takes the widest whole blocks that fit in it.
    pub width: Option<u16>,
    /// A text below it, in which `{title}` stands for the puzzle's title.
    pub caption: Option<String>,
    /// Whether a maze's route is shown without its dead ends.
    pub no_dead_ends: bool,
    /// A font for the words in a PNG, to use before the bundled one.
    pub font: Option<Font>,
}
