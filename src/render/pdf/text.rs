//! Text on a page, and the parts of the fonts that it needs, which are embedded in the file.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{Face, RawFace, Tag, name_id};

use super::stream;
use crate::puzzle::{Error, Result};
use crate::render::picture::font::Fonts;

/// The names by which pages refer to the fonts, in the order of [`Fonts`].
const NAMES: [Name; 2] = [Name(b"F1"), Name(b"F2")];
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The letters that have been set in each font.
#[derive(Default)]
pub struct UsedLetters([Subset; 2]);

#[derive(Default)]
struct Subset {
    /// It numbers the glyphs in the order of their first use, and a page refers to them by that code.
    codes: GlyphRemapper,
    /// The character and the width of each code.
    letters: BTreeMap<u16, (char, usize)>,
}

impl UsedLetters {
    /// Sets a line that begins at a point.
    pub fn show(
        &mut self,
        fonts: &Fonts,
        line: &str,
        size: f32,
        [x, y]: [f32; 2],
        content: &mut Content,
    ) -> Result<()> {
        let letters = Vec::from_iter(fonts.letters(line)?.into_iter().zip(line.chars()));
        content.begin_text().next_line(x, y);
        for run in letters.chunk_by(|a, b| a.0.font == b.0.font) {
            let (font, mut codes) = (run[0].0.font, Vec::new());
            for &(letter, symbol) in run {
                let code = self.0[font].codes.remap(letter.glyph.0);
                self.0[font].letters.entry(code).or_insert((symbol, letter.width));
                codes.extend(code.to_be_bytes());
            }
            content.set_font(NAMES[font], size).show(Str(&codes));
        }
        content.end_text();
        Ok(())
    }

    /// Writes each font that was used, and gives their names and objects.
    pub fn embed(
        &self,
        fonts: &Fonts,
        pdf: &mut Pdf,
        next: &mut Ref,
    ) -> Result<Vec<(Name<'static>, Ref)>> {
        let all = self.0.iter().zip(&fonts.0).zip(NAMES);
        let used = all.filter(|((subset, _), _)| !subset.letters.is_empty());
        used.map(|((subset, face), name)| Ok((name, subset.embed(face, pdf, next)?))).collect()
    }
}

impl Subset {
    fn embed(&self, face: &Face, pdf: &mut Pdf, next: &mut Ref) -> Result<Ref> {
        let [font, glyphs, descriptor, file, unicode] = [(); 5].map(|()| next.bump());
        let bytes = subsetter::subset(face.raw_face().data, 0, &self.codes)
            .map_err(|error| Error::unsupported(format!("the font cannot be embedded: {error}")))?;
        let tables = RawFace::parse(&bytes, 0).ok();
        let cff = tables.and_then(|tables| tables.table(Tag::from_bytes(b"CFF ")));
        let name = subset_name(face, &bytes);
        let name = Name(name.as_bytes());
        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(unicode);

        let mut glyphs = pdf.cid_font(glyphs);
        glyphs.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        glyphs.widths().consecutive(1, self.letters.values().map(|&(_, width)| width as f32));
        match cff {
            Some(_) => glyphs.subtype(CidFontType::Type0),
            None => glyphs.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity")),
        };
        glyphs.finish();

        let scaled =
            |length: i16| (1000 * i32::from(length) / i32::from(face.units_per_em())) as f32;
        let ttf_parser::Rect { x_min, y_min, x_max, y_max } = face.global_bounding_box();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(scaled(x_min), scaled(y_min), scaled(x_max), scaled(y_max)))
            .italic_angle(face.italic_angle())
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
            // Fonts do not state the width of their stems, and only a substitute font would need it.
            .stem_v(80.0)
            .pair(Name(if cff.is_some() { b"FontFile3" } else { b"FontFile2" }), file);
        let packed = stream::packed(cff.unwrap_or(&bytes))?;
        let mut stream = stream::write(pdf, file, &packed);
        match cff {
            Some(_) => stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
            None => stream.pair(Name(b"Length1"), bytes.len() as i32),
        };
        stream.finish();

        // With this map, a reader can search the text and copy it out.
        let mut map = UnicodeCmap::new(Name(b"Letters"), IDENTITY);
        self.letters.iter().for_each(|(&code, &(symbol, _))| map.pair(code, symbol));
        pdf.cmap(unicode, &map.finish());
        Ok(font)
    }
}

/// PDF names a subset by six capitals that tell it from other subsets, a plus sign, and the font's name.
fn subset_name(face: &Face, bytes: &[u8]) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(bytes);
    let tag = (0..6).map(|place| char::from(b'A' + (checksum.sum() >> (4 * place) & 15) as u8));
    let names = face.names().into_iter().filter(|name| name.name_id == name_id::POST_SCRIPT_NAME);
    let name = names.filter_map(|name| name.to_string()).next();
    format!("{}+{}", String::from_iter(tag), name.as_deref().unwrap_or("Font"))
}
