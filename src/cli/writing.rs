//! The options that say what is written, where, and how its pictures and pages look.

use std::io::Read;
use std::path::PathBuf;

use clap::{Args, value_parser};

use super::terminal::Terminal;
use super::values::{Result, formats};
use puzzlekit::batch::{Batch, Input, Output};
use puzzlekit::print::{Font, Paper, PerPage};
use puzzlekit::text::quoted;
use puzzlekit::{Error, Format};

/// The largest collections of Chinese, Japanese and Korean fonts take about half of this.
const MOST_FONT_BYTES: u64 = 256 << 20;

#[derive(Args)]
#[command(next_help_heading = "Writing")]
pub struct Writing {
    /// The format to write, such as json or svg; `puzzlekit formats` lists them all
    #[arg(long, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = formats(|format| format.is_written()))]
    to: Option<Format>,
    /// Write to this file, in the format that its extension names
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write one file for each input into this folder, keeping the subfolders
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    out_dir: Option<PathBuf>,
    /// Fail if the format cannot hold everything that was read
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    picture: Picture,
    #[command(flatten)]
    printing: Printing,
}

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
struct Picture {
    /// The width of an SVG or PNG picture
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u16).range(16..=8192))]
    width: Option<u16>,
    /// Add a line of text below the picture; {title} stands for the puzzle's title
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// Draw a maze's route without its dead ends
    #[arg(long)]
    no_dead_ends: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Printing")]
struct Printing {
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

impl Writing {
    /// Without `--to` or a known extension, the format is `fallback` if there is one.
    pub fn apply(
        mut self,
        mut batch: Batch,
        fallback: Option<Format>,
        terminal: &Terminal,
    ) -> Result<Batch> {
        self.output.take_if(|path| path.as_os_str() == "-");
        let to = self.format(fallback)?;
        let is_stream = self.output.is_none() && self.out_dir.is_none();
        if is_stream && to.is_binary() && terminal.shows_output {
            let cause = format!("`{to}` is not text, and would garble the terminal");
            return Err(Error::bad_option(cause).with_hint("write it with -o FILE"));
        }
        self.refuse_idle_options(to)?;
        let Self { output, out_dir, strict, picture, printing, .. } = self;
        batch.output = output.map(Output::File).or(out_dir.map(Output::Folder)).unwrap_or_default();
        (batch.to, batch.strict, batch.colour) = (to, strict, terminal.colours(is_stream));
        let look = &mut batch.writing;
        look.picture.width = picture.width;
        look.picture.caption = picture.caption;
        look.picture.no_dead_ends = picture.no_dead_ends;
        look.picture.font = printing.font.map(read_font).transpose()?;
        look.pages.font = look.picture.font.clone();
        look.pages.title = printing.title;
        look.pages.per_page = printing.per_page.unwrap_or_default();
        look.pages.paper = printing.paper.unwrap_or_default();
        look.pages.solutions = printing.solutions;
        look.pages.solutions_per_page = printing.solutions_per_page;
        Ok(batch)
    }

    fn format(&self, fallback: Option<Format>) -> Result<Format> {
        let extension = self.output.as_ref().and_then(|path| path.extension());
        let extension = extension.unwrap_or_default().to_string_lossy().to_lowercase();
        if extension == "gz" {
            return Err(Error::bad_option("a `.gz` file is read, but not written")
                .with_hint("pipe the output to gzip"));
        }
        let is_plain = matches!(&*extension, "" | "expected" | "out" | "log");
        let named = Format::of_extension(&extension).or(fallback.filter(|_| is_plain));
        self.to.or(named).ok_or_else(|| {
            let cause = match is_plain {
                true => "no format to write is given".to_owned(),
                false => format!("no format has the extension {}", quoted(&extension)),
            };
            Error::bad_option(cause).with_hint("name one with --to; `puzzlekit formats` lists them")
        })
    }

    /// Refuses an option that would do nothing in the format `to`.
    fn refuse_idle_options(&self, to: Format) -> Result<()> {
        use Format::{Pdf, Png, Svg};
        let options: [(&str, bool, &[Format]); 8] = [
            ("width", self.picture.width.is_some(), &[Svg, Png]),
            ("caption", self.picture.caption.is_some(), &[Svg, Png]),
            ("no-dead-ends", self.picture.no_dead_ends, &[Svg, Png]),
            ("title", self.printing.title.is_some(), &[Pdf]),
            ("per-page", self.printing.per_page.is_some(), &[Pdf]),
            ("paper", self.printing.paper.is_some(), &[Pdf]),
            ("solutions", self.printing.solutions, &[Pdf]),
            ("font", self.printing.font.is_some(), &[Pdf, Png]),
        ];
        for (flag, is_given, formats) in options {
            if is_given && !formats.contains(&to) {
                let names = Vec::from_iter(formats.iter().map(|it| it.name())).join("` and `");
                return Err(Error::bad_option(format!("--{flag} is for `{names}`, not `{to}`")));
            }
        }
        Ok(())
    }
}

/// The format that the names of the inputs share, if it holds several puzzles, or else text.
pub fn format_of(inputs: &[Input]) -> Format {
    let named = |input: &Input| {
        let Input::Path(path) = input else { return None };
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let format = Format::of_extension(name.trim_end_matches(".gz").rsplit_once('.')?.1)?;
        Some(format).filter(|it| it.is_read() && !it.holds_one_puzzle())
    };
    let first = inputs.first().and_then(named);
    first.filter(|_| inputs.iter().all(|input| named(input) == first)).unwrap_or(Format::Text)
}

fn read_font(path: PathBuf) -> Result<Font> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(&path)
        .and_then(|file| file.take(MOST_FONT_BYTES + 1).read_to_end(&mut bytes));
    let font = match read {
        Ok(size) if size as u64 <= MOST_FONT_BYTES => Font::new(bytes),
        Ok(_) => Err(Error::limit("this file is past the limit of 256 MiB for a font")),
        Err(error) => Err(Error::failed("read the font", &error)),
    };
    font.map_err(|error| error.in_file(&path.to_string_lossy()))
}
