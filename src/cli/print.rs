//! The options of printed pages.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use super::values::Result;
use puzzlekit::batch::Batch;
use puzzlekit::print::{Font, Paper, PerPage};
use puzzlekit::{Error, Format};

/// The largest collections of Chinese, Japanese and Korean fonts take about half of this.
const MOST_FONT_BYTES: u64 = 256 << 20;

#[derive(Args)]
#[command(next_help_heading = "Printing")]
pub struct Printing {
    /// Print this title at the top of every page of a PDF
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Print 1, 2, 4, 6, 9 or 12 puzzles on each page [default: 1]
    #[arg(long, value_name = "N")]
    per_page: Option<PerPage>,
    /// The size of the pages [default: a4]
    #[arg(long, value_name = "a4|a5|letter")]
    paper: Option<Paper>,
    /// Print the puzzles first, and their solutions at the back
    #[arg(long)]
    solutions: bool,
    /// Print 1, 2, 4, 6, 9 or 12 solutions on each page at the back [default: 6, or --per-page if more]
    #[arg(long, value_name = "N", requires = "solutions")]
    solutions_per_page: Option<PerPage>,
    /// Set the words of a PDF or PNG in this TrueType or OpenType font [default: DejaVu Sans]
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
}

impl Printing {
    pub fn apply(self, batch: &mut Batch) -> Result<()> {
        let Self { title, per_page, paper, solutions, solutions_per_page, font } = self;
        let given = [
            ("title", title.is_some()),
            ("per-page", per_page.is_some()),
            ("paper", paper.is_some()),
            ("solutions", solutions),
        ];
        if let Some((flag, _)) = given.into_iter().find(|it| it.1 && batch.to != Format::Pdf) {
            return Err(Error::bad_option(format!("--{flag} is for `pdf`, not `{}`", batch.to)));
        } else if font.is_some() && !matches!(batch.to, Format::Pdf | Format::Png) {
            return Err(Error::bad_option(format!(
                "--font is for `pdf` and `png`, not `{}`",
                batch.to
            )));
        }
        let read =
            |path: PathBuf| read_font(&path).map_err(|it| it.in_file(&path.to_string_lossy()));
        let pages = &mut batch.writing.pages;
        (pages.per_page, pages.paper) = (per_page.unwrap_or_default(), paper.unwrap_or_default());
        (pages.solutions, pages.solutions_per_page) = (solutions, solutions_per_page);
        (pages.title, pages.font) = (title, font.map(read).transpose()?);
        batch.writing.picture.font = pages.font.clone();
        Ok(())
    }
}

fn read_font(path: &Path) -> Result<Font> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MOST_FONT_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::failed("read the font", &error))?;
    if bytes.len() as u64 > MOST_FONT_BYTES {
        return Err(Error::bad_option("this file is past the limit of 256 MiB for a font"));
    }
    Font::new(bytes)
}
