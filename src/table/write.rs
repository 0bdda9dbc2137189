//! Writing the rows of a table, as CSV or as Parquet.

use std::borrow::Cow;
use std::io::Write;

use crate::puzzle::record::Typed;
use crate::puzzle::{DataRow, Result};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Csv,
    Parquet,
}

pub enum RowWriter {
    Delimited(u8),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::Writer>),
}

// Without Parquet, nothing looks at the names and the types.
#[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
impl RowWriter {
    /// The rows get the delimiter or the types of the table that `like` came from.
    pub fn new(target: Target, names: &[String], like: Option<&DataRow>) -> Result<Self> {
        match target {
            Target::Csv => Ok(Self::Delimited(like.map_or(b',', |row| row.delimiter))),
            #[cfg(feature = "parquet")]
            Target::Parquet => {
                super::parquet::Writer::new(names, like).map(Box::new).map(Self::Parquet)
            }
            #[cfg(not(feature = "parquet"))]
            Target::Parquet => Err(super::stream::lacks_feature("parquet")),
        }
    }

    /// Writes the names as a row, in a format that has no other place for them.
    pub fn header(&mut self, names: &[String], out: &mut dyn Write) -> Result<()> {
        let names = Vec::from_iter(names.iter().map(Cow::from));
        if matches!(self, Self::Delimited(_)) { self.row(&names, None, out) } else { Ok(()) }
    }

    /// Whether a row with these types can stand among the others.
    pub fn takes(&self, typed: Option<&Typed>) -> bool {
        match self {
            Self::Delimited(_) => true,
            #[cfg(feature = "parquet")]
            Self::Parquet(writer) => writer.takes(typed),
        }
    }

    /// A user's text in the form that keeps it text in this format.
    pub fn as_text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if matches!(self, Self::Delimited(_)) { as_text(text) } else { text.into() }
    }

    pub fn row(
        &mut self,
        cells: &[Cow<str>],
        typed: Option<&Typed>,
        out: &mut dyn Write,
    ) -> Result<()> {
        match self {
            Self::Delimited(delimiter) => delimited_row(cells, *delimiter, out),
            #[cfg(feature = "parquet")]
            Self::Parquet(writer) => writer.add(cells, typed, out),
        }
    }

    pub fn close(self, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Delimited(_) => Ok(()),
            #[cfg(feature = "parquet")]
            Self::Parquet(writer) => writer.close(out),
        }
    }
}

fn delimited_row(cells: &[Cow<str>], delimiter: u8, out: &mut dyn Write) -> Result<()> {
    let cells: Vec<_> = cells.iter().map(|cell| without_controls(cell)).collect();
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.delimiter(delimiter).buffer_capacity(512).from_writer(vec![]);
    writer.write_record(cells.iter().map(|cell| cell.as_bytes())).map_err(std::io::Error::from)?;
    Ok(out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)?)
}

/// CSV has no escapes, so what would act on a terminal is spelt out.
fn without_controls(cell: &str) -> Cow<'_, str> {
    let acts = |symbol: char| symbol.is_control() && !symbol.is_ascii_whitespace();
    let spelt = |symbol: char| {
        if acts(symbol) { symbol.escape_default().to_string() } else { symbol.into() }
    };
    if cell.contains(acts) { cell.chars().map(spelt).collect() } else { cell.into() }
}

/// Text that a spreadsheet will not run as a formula.
pub fn as_text(text: &str) -> Cow<'_, str> {
    let is_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    if is_formula && text.parse::<f64>().is_err() { format!("'{text}").into() } else { text.into() }
}
