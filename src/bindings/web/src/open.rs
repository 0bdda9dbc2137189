//! All that the page shows of one puzzle, sent in parts with the quickest first.

use puzzlekit::batch::{self, Batch, Notice, Severity};
use puzzlekit::text::printable;
use puzzlekit::{
    Cell, Detail, Entry, Kind, Position, Puzzle, SolveOptions, Status, Unwatched, rate,
};
use serde::Serialize;
use serde_bytes::ByteBuf;

use crate::job::{FileFacts, Job};
use crate::note::Notes;
use crate::picture::{MOST_AS_SHAPES, Picture, solved_once};
use crate::sums::{self, MOST_MATCHES, Match, TablePreview};
use crate::write::Bounded;
use crate::{Ahead, Result, steps};

const MOST_SHOWN_BYTES: usize = 32 << 10;
const MOST_TITLE_CHARACTERS: usize = 300;

#[derive(Serialize)]
#[serde(rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Part {
    File(FileFacts),
    Table(TablePreview),
    Puzzle {
        facts: Facts,
        picture: Option<Picture>,
    },
    Solution {
        picture: Option<Picture>,
        moves: Option<usize>,
        cost: Option<String>,
        clash: Option<String>,
    },
    Matches {
        found: Vec<Match>,
        has_more: bool,
    },
    Answer {
        status: Status,
        text: String,
        is_cut_short: bool,
        notes: Notes,
    },
    Rating {
        rating: String,
        level: &'static str,
        technique: &'static str,
    },
    Unrated {
        reason: String,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts {
    kind: Kind,
    name: Option<String>,
    author: Option<String>,
    /// Its rows and columns.
    size: Option<[usize; 2]>,
    /// Where it can be edited: a sudoku's values, or 1 for each wall of a maze.
    cells: Option<ByteBuf>,
    rules: Vec<&'static str>,
    clashes: Vec<Position>,
    has_search: bool,
    has_explanation: bool,
}

pub fn open(job: &Job, ahead: &Ahead) -> Result<()> {
    let set_aside = job.set_aside();
    let send_table = || {
        let table = TablePreview::of(job, &set_aside).map(Part::Table);
        table.inspect(|table| ahead.send(table)).is_some()
    };
    // A table stays in view while an option is mistyped.
    let mut batch = job.batch_without(&set_aside).inspect_err(|_| _ = send_table())?;
    let (file, entry) = job.read(&batch)?;
    ahead.send(&Part::File(FileFacts { set_aside: set_aside.clone(), ..file }));
    let Some(entry) = entry else { return Ok(()) };
    let is_sum = entry.as_ref().is_ok_and(|entry| entry.puzzle().kind() == Kind::SubsetSum);
    if (is_sum || entry.is_err()) && send_table() {
        if !job.has_target(&set_aside) {
            // A table that has no target yet is no error: the page asks for one.
            return Ok(());
        }
        batch.reading.terms.fewest = true;
    }
    let entry = entry?;
    job.narrow(&mut batch)?;
    let facts = Facts::of(&entry, &batch.solving);
    ahead.send(&Part::Puzzle { facts, picture: Picture::of(&entry) });
    let solved = solved_once(&entry, &batch.solving);
    let answer = solved.as_ref().and_then(Entry::answer);
    let route = answer.and_then(|answer| answer.route());
    ahead.send(&Part::Solution {
        picture: solved.as_ref().and_then(Picture::of),
        moves: route.map(|route| route.moves()),
        cost: route.and_then(|route| route.cost()).map(|cost| cost.to_string()),
        clash: answer.and_then(|answer| answer.message()).map(String::from),
    });
    if is_sum {
        send_matches(&batch, ahead);
    }
    ahead.send(&answer_of(&batch, answer.map(|answer| answer.status())));
    if let Puzzle::Sudoku(sudoku) = entry.puzzle() {
        ahead.send(&match rate::rate(sudoku, &Unwatched) {
            Ok(rate::Rated { rating, technique, .. }) => Part::Rating {
                rating: rating.to_string(),
                level: rating.level().name(),
                technique: technique.name(),
            },
            Err(unrated) => Part::Unrated { reason: unrated.reason },
        });
    }
    Ok(())
}

/// The first match is sent by itself, since the search for the others may take much longer.
fn send_matches(batch: &Batch, ahead: &Ahead) {
    let wanted = batch.solving.limit.unwrap_or(u64::MAX);
    for most in [1, wanted.min(MOST_MATCHES + 1)] {
        let Some(mut found) = sums::matches(batch, most).filter(|found| !found.is_empty()) else {
            return;
        };
        let has_more = found.len() as u64 > MOST_MATCHES;
        found.truncate(MOST_MATCHES as usize);
        ahead.send(&Part::Matches { found, has_more });
    }
}

/// The beginning of what `solve` prints. A run that is cut short gives no status, but what it cuts is
/// a maze whose status is `known`, or else a list of solutions.
fn answer_of(batch: &Batch, known: Option<Status>) -> Part {
    use Status::{Clash, Error, Multiple, Solved, Unsolvable};
    let (mut out, mut notes) = (Bounded::new(MOST_SHOWN_BYTES), Notes::default());
    // The page shows several solutions, and a clash, in its own way.
    let mut notify = |notice: Notice| {
        if !matches!(notice.severity, Severity::Note | Severity::Negative) {
            notes.add(notice);
        }
    };
    let summary = batch::run(batch, &mut out, &mut notify);
    let is_cut_short = summary.was_cut_off();
    let status = if is_cut_short {
        known.unwrap_or(Solved)
    } else {
        let counted = |status: &Status| summary.count(*status) > 0;
        [Solved, Multiple, Unsolvable, Clash].into_iter().find(counted).unwrap_or(Error)
    };
    Part::Answer { status, text: String::from_utf8_lossy(&out.bytes).into(), is_cut_short, notes }
}

impl Facts {
    fn of(entry: &Entry, options: &SolveOptions) -> Self {
        let shown = |detail| {
            let text = entry.detail(detail)?.chars().take(MOST_TITLE_CHARACTERS);
            Some(printable(&String::from_iter(text).replace('\n', " ")).into())
        };
        let (mut size, mut cells, mut rules) = (None, None, Vec::new());
        let (mut clashes, mut has_explanation) = (Vec::new(), false);
        match entry.puzzle() {
            Puzzle::Maze(maze) => {
                let (rows, cols) = (maze.rows(), maze.cols());
                let is_wall = |at| maze.cell(Position::new(at / cols, at % cols)) == Cell::Wall;
                size = Some([rows, cols]);
                cells = (rows * cols <= MOST_AS_SHAPES)
                    .then(|| Vec::from_iter((0..rows * cols).map(is_wall).map(u8::from)).into());
            }
            Puzzle::Sudoku(sudoku) => {
                let own = sudoku.rules();
                (size, cells) =
                    (Some([sudoku.shape().side(); 2]), Some(sudoku.values().to_vec().into()));
                rules.extend((!own.regions.is_empty()).then_some("jigsaw"));
                rules.extend(sudoku.constraints().iter().map(|constraint| constraint.name()));
                rules.dedup();
                rules.extend((!own.candidates.is_empty()).then_some("pencil marks"));
                clashes = sudoku.clashing_cells();
                has_explanation =
                    sudoku.shape().side() == 9 && sudoku.has_classic_rules() && clashes.is_empty();
            }
            _ => {}
        }
        let (name, author) = (shown(Detail::Name), shown(Detail::Author));
        let (kind, has_search) = (entry.puzzle().kind(), steps::has_search(entry, options));
        Self { kind, name, author, size, cells, rules, clashes, has_search, has_explanation }
    }
}
