//! The pages of a file: where each puzzle goes, the words around it, and the objects that hold them.
//!
//! Lengths are in points. PDF counts them up from the bottom left of a page.

use std::collections::BTreeSet;

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::figure::{self, Figure};
use super::layout::{Pages, Paper, PerPage};
use super::stream;
use super::text::UsedLetters;
use crate::puzzle::wording::quoted;
use crate::puzzle::{Detail, Entry, Error, Result, Setting, Status};
use crate::render::picture::constraints;
use crate::render::picture::font::Fonts;
use crate::render::picture::glyph::Glyph;
use crate::render::{Collection, Out};

const GAP: f32 = 20.0;
/// The sizes of the book's title, of a puzzle's heading, and of all other text.
const TITLE: f32 = 16.0;
const HEADING: f32 = 11.0;
const SMALL: f32 = 8.5;
/// The height of a line of text, in units of its size.
const LEADING: f32 = 1.35;

pub struct Book {
    pages: Pages,
    /// The lines of the book's title.
    title: Vec<String>,
    puzzles: usize,
    /// The puzzles, and then the solutions if those are printed at the back.
    sections: Vec<Section>,
    glyphs: BTreeSet<Glyph>,
    letters: UsedLetters,
}

/// Pages that are divided in the same way.
struct Section {
    across: usize,
    down: usize,
    /// The top left corner of the first puzzle's room, and the size of each room.
    corner: [f32; 2],
    room: [f32; 2],
    /// The compressed content of each page that is finished.
    full: Vec<Vec<u8>>,
    open: Vec<Block>,
}

/// A puzzle with its words, drawn down from the top left corner of its room.
struct Block {
    drawing: Vec<u8>,
    height: f32,
}

/// The width and height of a page, and its margin.
fn measures(paper: Paper) -> [f32; 3] {
    match paper {
        Paper::A4 => [595.276, 841.89, 46.0],
        Paper::A5 => [419.528, 595.276, 38.0],
        Paper::Letter => [612.0, 792.0, 46.0],
    }
}

fn wrapped(fonts: &Fonts, text: &str, size: f32, width: f32) -> Vec<String> {
    fonts.wrapped(text, (1000.0 * width / size) as usize)
}

impl Section {
    fn new(per_page: PerPage, paper: Paper, title_height: f32) -> Self {
        let (across, down) = match per_page {
            PerPage::One => (1, 1),
            PerPage::Two => (1, 2),
            PerPage::Four => (2, 2),
            PerPage::Six => (2, 3),
            PerPage::Nine => (3, 3),
            PerPage::Twelve => (3, 4),
        };
        let [width, height, margin] = measures(paper);
        let share = |length: f32, parts: usize| (length - 2.0 * margin + GAP) / parts as f32 - GAP;
        let room = [share(width, across), share(height - title_height, down)];
        let corner = [margin, height - margin - title_height];
        Self { across, down, corner, room, full: Vec::new(), open: Vec::new() }
    }

    /// Each row is centred in its part of the page, and a lone puzzle on the whole page.
    fn end_page(&mut self) -> Result<()> {
        let (blocks, mut page) = (std::mem::take(&mut self.open), Vec::new());
        let [wide, high] = self.room.map(|length| length + GAP);
        let skipped = if blocks.len() == 1 { (self.down - 1) as f32 / 2.0 } else { 0.0 };
        for (row, blocks) in blocks.chunks(self.across).enumerate() {
            let tallest = blocks.iter().map(|block| block.height).fold(0.0, f32::max);
            let top =
                self.corner[1] - high * (skipped + row as f32) - (self.room[1] - tallest) / 2.0;
            let indent = (self.across - blocks.len()) as f32 / 2.0;
            for (col, block) in blocks.iter().enumerate() {
                let left = self.corner[0] + wide * (indent + col as f32);
                page.extend(stream::placed(&block.drawing, [1.0, 0.0, 0.0, 1.0, left, top]));
            }
        }
        self.full.push(stream::packed(&page)?);
        Ok(())
    }
}

impl Block {
    /// The figure is as large as its room allows. To make way for many words, both it and they shrink.
    fn new(
        figure: &Figure,
        [heading, notes]: [&str; 2],
        [room_width, room_height]: [f32; 2],
        fonts: &Fonts,
        letters: &mut UsedLetters,
    ) -> Result<Self> {
        let largest = room_width.min(room_height);
        for share in (40..=100_u8).rev().map(|percent| f32::from(percent) / 100.0) {
            let scale = share * (room_width / figure.size[0]).min(room_height / figure.size[1]);
            let [width, height] = figure.size.map(|length| length * scale);
            // The words line up with the figure, unless it is narrow or has shrunk to make way for them.
            let lined_up = width.max(0.5 * largest);
            let widths = [lined_up, if share < 0.75 { room_width } else { lined_up }];
            let sizes = [HEADING, SMALL].map(|size| size * (0.45 + 0.7 * share).min(1.0));
            let texts = [0, 1].map(|n| wrapped(fonts, [heading, notes][n], sizes[n], widths[n]));
            let [above, below] = [0, 1].map(|n| texts[n].len() as f32 * sizes[n] * LEADING + 3.0);
            if above + height + below > room_height {
                continue;
            }
            let mut content = Content::new();
            for (n, top) in [0.0, above + height + 3.0].into_iter().enumerate() {
                for (number, line) in texts[n].iter().enumerate() {
                    let down = top + sizes[n] * (1.0 + number as f32 * LEADING);
                    let at = [(room_width - widths[n]) / 2.0, -down];
                    letters.show(fonts, line, sizes[n], at, &mut content)?;
                }
            }
            let matrix = [scale, 0.0, 0.0, -scale, (room_width - width) / 2.0, -above];
            let drawing = [stream::placed(&figure.drawing, matrix), content.finish().to_vec()];
            return Ok(Self { drawing: drawing.concat(), height: above + height + below });
        }
        let heading = quoted(heading);
        Err(Error::limit(format!("{heading} and its words do not fit on the page"))
            .advising("shorten the titles, or print fewer to a page with {}", &[Setting::PerPage]))
    }
}

impl Book {
    pub fn new(pages: Pages) -> Self {
        let [width, _, margin] = measures(pages.paper);
        let (fonts, title) = (Fonts::with(pages.font.as_ref()), pages.title.as_deref());
        let title = wrapped(&fonts, title.unwrap_or(""), TITLE, width - 2.0 * margin);
        let height = title.len() as f32 * TITLE * LEADING;
        let back = pages.solutions_per_page.unwrap_or(pages.per_page.max(PerPage::Six));
        let per_page = [pages.per_page].into_iter().chain(pages.solutions.then_some(back));
        let sections = per_page.map(|it| Section::new(it, pages.paper, height)).collect();
        let (glyphs, letters) = Default::default();
        Self { pages, title, puzzles: 0, sections, glyphs, letters }
    }

    /// What stands in the margins of a page: the book's title, the page's number and the seed.
    fn margins(&mut self, number: usize) -> Result<Vec<u8>> {
        let [width, height, margin] = measures(self.pages.paper);
        let (fonts, mut content) = (Fonts::with(self.pages.font.as_ref()), Content::new());
        // So much of the line lies to the left of `x`: a half to centre it, or all of it.
        let mut show = |line: &str, size: f32, [x, y]: [f32; 2], share: f32| {
            let left = x - share * fonts.width(line) as f32 * size / 1000.0;
            self.letters.show(&fonts, line, size, [left, y], &mut content)
        };
        for (row, line) in self.title.iter().enumerate() {
            let y = height - margin - 2.0 - row as f32 * TITLE * LEADING;
            show(line, TITLE, [width / 2.0, y], 0.5)?;
        }
        show(&number.to_string(), SMALL, [width / 2.0, margin - 16.0], 0.5)?;
        if let Some(seed) = self.pages.seed {
            show(&format!("Seed {seed}"), SMALL, [width - margin, margin - 16.0], 1.0)?;
        }
        Ok(content.finish().to_vec())
    }
}

impl Collection for Book {
    fn add(&mut self, entry: &Entry, _: Out) -> Result<()> {
        super::fit::check(entry.puzzle())?;
        if self.puzzles == 0 {
            // A title that cannot be set is refused before a long book has been made.
            self.margins(1)?;
        }
        self.puzzles += 1;
        let (number, fonts) = (self.puzzles, Fonts::with(self.pages.font.as_ref()));
        for (section, is_back) in self.sections.iter_mut().zip([false, true]) {
            let figure = Figure::of(entry, is_back || !self.pages.solutions, &mut self.glyphs)?;
            let heading = match (is_back, entry.name()) {
                (true, Some(name)) => format!("Solution {number}. {name}"),
                (true, None) => format!("Solution {number}"),
                (false, Some(name)) => format!("{number}. {name}"),
                (false, None) => format!("Puzzle {number}"),
            };
            let notes = notes(entry, is_back);
            let mut block = |heading: &str| {
                Block::new(&figure, [heading, &notes], section.room, &fonts, &mut self.letters)
            };
            section.open.push(match block(&heading) {
                // A title that is too long for a solution's small room still stands above its puzzle.
                Err(_) if is_back => block(&format!("Solution {number}"))?,
                block => block?,
            });
            if section.open.len() == section.across * section.down {
                section.end_page()?;
            }
        }
        Ok(())
    }

    fn close(&mut self, out: Out) -> Result<()> {
        let mut bodies = Vec::new();
        for section in &mut self.sections {
            // Readers refuse a file without a page.
            if !section.open.is_empty() || (bodies.is_empty() && section.full.is_empty()) {
                section.end_page()?;
            }
            bodies.append(&mut section.full);
        }
        let (mut pdf, mut next, mut kids) = (Pdf::new(), Ref::new(1), Vec::new());
        let [catalog, tree] = [(); 2].map(|()| next.bump());
        for (bytes, number) in bodies.iter().zip(1..) {
            let [page, body, margins] = [(); 3].map(|()| next.bump());
            pdf.page(page).parent(tree).contents_array([body, margins]);
            stream::write(&mut pdf, body, bytes);
            pdf.stream(margins, &self.margins(number)?);
            kids.push(page);
        }
        let glyphs = Vec::from_iter(self.glyphs.iter().map(|&glyph| {
            let (id, bounds) = (next.bump(), Rect::new(-100.0, -100.0, 100.0, 100.0));
            pdf.form_xobject(id, &figure::strokes(glyph)).bbox(bounds);
            (glyph.id(), id)
        }));
        let fonts =
            self.letters.embed(&Fonts::with(self.pages.font.as_ref()), &mut pdf, &mut next)?;
        if let Some(title) = &self.pages.title {
            pdf.document_info(next.bump()).title(TextStr(title));
        }
        pdf.catalog(catalog).pages(tree);
        let ([width, height, _], mut pages) = (measures(self.pages.paper), pdf.pages(tree));
        pages.count(kids.len() as i32).kids(kids).media_box(Rect::new(0.0, 0.0, width, height));
        let mut resources = pages.resources();
        resources.fonts().pairs(fonts);
        resources.x_objects().pairs(glyphs.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        resources.finish();
        pages.finish();
        Ok(out.write_all(&pdf.finish())?)
    }
}

/// The words below a puzzle: its level, a verdict that a solver would want to know, and its rules. A
/// solution at the back has only the verdict.
fn notes(entry: &Entry, is_back: bool) -> String {
    let verdict = entry.answer().and_then(|answer| match answer.status() {
        Status::Multiple => Some("several solutions"),
        status => status.placeholder(),
    });
    if is_back {
        return verdict.unwrap_or("").to_owned();
    }
    let facts = Vec::from_iter(entry.detail(Detail::Rating).into_iter().chain(verdict));
    let rules = entry.puzzle().as_sudoku().map(constraints::in_words);
    format!("{}\n{}", facts.join(" · "), rules.unwrap_or_default())
}
