//! A table of amounts as the page shows it, and the first matches of a subset sum.

use js_sys::JSON;
use puzzlekit::batch::{self, Batch};
use puzzlekit::text::printable;
use puzzlekit::{Format, Item, Kind, ReadOptions, Setting};
use serde::{Deserialize, Serialize};

use crate::job::Job;
use crate::write::Bounded;

const MOST_ROWS: usize = 200;
const MOST_COLUMNS: usize = 100;
const MOST_CELL_CHARACTERS: usize = 100;
pub const MOST_MATCHES: u64 = 50;
const MOST_BYTES: usize = 16 << 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TablePreview {
    sheets: Vec<String>,
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
    row_count: usize,
    amounts: Option<usize>,
    labels: Option<usize>,
}

impl TablePreview {
    /// Returns `None` if the file is no table of amounts. The target itself may be missing or mistyped.
    pub fn of(job: &Job, set_aside: &[String]) -> Option<Self> {
        let amounts = [Setting::Target, Setting::Tolerance].map(|it| it.key().to_owned());
        let mut reading = job.batch_without(&[set_aside, &amounts].concat()).ok()?.reading;
        let preview = |reading: &ReadOptions, rows| {
            puzzlekit::preview(&job.file.name, &job.file.bytes, reading, rows).ok()
        };
        if !job.has_target(set_aside) {
            // Without a target, a chosen column would make any table a data set of puzzles.
            let mut unchosen = reading.clone();
            unchosen.column = None;
            preview(&unchosen, 0)?;
        }
        reading.kind = Some(Kind::SubsetSum);
        let table = preview(&reading, MOST_ROWS)?;
        let cell = |text: &String| printable(text).chars().take(MOST_CELL_CHARACTERS).collect();
        let row = |cells: &Vec<String>| cells.iter().take(MOST_COLUMNS).map(cell).collect();
        Some(Self {
            rows: table.rows.iter().map(row).collect(),
            row_count: table.row_count,
            amounts: table.amounts,
            labels: table.labels,
            sheets: table.sheets,
            columns: table.columns.into_iter().take(MOST_COLUMNS).collect(),
        })
    }
}

/// The part of a JSON result that the page shows.
#[derive(Deserialize)]
struct JsonResult {
    solutions: Vec<Match>,
}

#[derive(Deserialize, Serialize)]
pub struct Match {
    labels: Option<Vec<Item>>,
    amounts: Vec<String>,
    total: String,
    difference: String,
}

/// Finds up to `most` matches, those with the fewest amounts first.
pub fn matches(batch: &Batch, most: u64) -> Option<Vec<Match>> {
    let (mut batch, mut out) = (batch.clone(), Bounded::new(MOST_BYTES));
    (batch.to, batch.reading.terms.fewest) = (Format::Json, true);
    batch.solving.limit = Some(most);
    (batch.solving.count, batch.solving.count_max) = (false, None);
    batch::run(&batch, &mut out, &mut drop);
    let json = JSON::parse(str::from_utf8(&out.bytes).ok()?).ok()?;
    serde_wasm_bindgen::from_value(json).ok().map(|result: JsonResult| result.solutions)
}
