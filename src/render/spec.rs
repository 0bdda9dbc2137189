//! Puzzles as specs, in TOML and JSON.

use super::sudoku::{candidates, text};
use super::{Collection, Out, maze, solution_of};
use crate::puzzle::spec::{Grid, Sequence};
use crate::puzzle::wording::escape_json_controls;
use crate::puzzle::{Entry, Error, Expect, Puzzle, Result, Spec, Status, Sudoku};

pub fn json(entry: &Entry, out: Out) -> Result<()> {
    let rows =
        |text: String| Grid::Rows(text.lines().map(|row| Sequence::Text(row.into())).collect());
    let text = serde_json::to_string(&spec(entry, rows)?).map_err(unwritable)?;
    Ok(writeln!(out, "{}", escape_json_controls(&text))?)
}

/// One spec stands alone, and several are `[[puzzle]]` tables.
#[derive(Default)]
pub struct Toml {
    first: Option<Spec>,
    tables: u64,
}

impl Collection for Toml {
    fn add(&mut self, entry: &Entry, out: Out) -> Result<()> {
        let spec = spec(entry, Grid::Text)?;
        if self.tables == 0 && self.first.is_none() {
            self.first = Some(spec);
            return Ok(());
        }
        for spec in self.first.take().into_iter().chain([spec]) {
            let keys = toml_keys(spec, "puzzle.expect")?;
            write!(out, "{}[[puzzle]]\n{keys}", if self.tables > 0 { "\n" } else { "" })?;
            self.tables += 1;
        }
        Ok(())
    }

    fn close(&mut self, out: Out) -> Result<()> {
        let Some(only) = self.first.take() else { return Ok(()) };
        Ok(out.write_all(toml_keys(only, "expect")?.as_bytes())?)
    }
}

/// A cage or a constraint takes one line, where the library would give it a table. What is expected
/// comes last, under `header`.
fn toml_keys(spec: Spec, header: &str) -> Result<String> {
    let lists = list("cages", &spec.cages)? + &list("constraints", &spec.constraints)?;
    let expected = spec.expect.as_ref().map(toml_text).transpose()?;
    let expected = expected.map(|keys| format!("\n[{header}]\n{keys}")).unwrap_or_default();
    let rest = Spec { cages: Vec::new(), constraints: Vec::new(), expect: None, ..spec };
    Ok(toml_text(&rest)? + &lists + &expected)
}

fn list(key: &str, items: &[impl serde::Serialize]) -> Result<String> {
    let mut lines = String::new();
    for item in items {
        lines += "  ";
        item.serialize(toml::ser::ValueSerializer::new(&mut lines)).map_err(unwritable)?;
        lines += ",\n";
    }
    Ok(if items.is_empty() { lines } else { format!("{key} = [\n{lines}]\n") })
}

/// TOML lets some control characters stand bare, and in a literal string they cannot be escaped.
fn toml_text(value: &impl serde::Serialize) -> Result<String> {
    let bare = toml::to_string(value).map_err(unwritable)?;
    if bare.is_ascii() {
        return Ok(bare);
    }
    let escaped = bare.split('\n').map(escape_json_controls).collect::<Vec<_>>().join("\n");
    let is_same = bare == escaped || bare.parse::<toml::Table>() == escaped.parse();
    is_same.then_some(escaped).ok_or_else(|| unwritable("it holds a control character"))
}

fn unwritable(error: impl ToString) -> Error {
    Error::new(format!("the spec cannot be written: {}", error.to_string()))
}

/// `layout` takes the text of a grid with a line for each row.
fn spec(entry: &Entry, layout: impl Fn(String) -> Grid) -> Result<Spec> {
    let (kind, options) = (entry.kind(), &entry.record.options);
    let mut spec = Spec { kind: Some(kind), expect: expectation(entry), ..Spec::default() };
    for (&detail, text) in &entry.record.details {
        *spec.detail_mut(detail) = Some(text.clone());
    }
    let drawn = |write: &dyn Fn(Out) -> std::io::Result<()>| -> Result<Grid> {
        let mut bytes = Vec::new();
        write(&mut bytes)?;
        Ok(layout(String::from_utf8_lossy(&bytes).into_owned()))
    };
    let written = |grid: &Sudoku| match entry.record.per_line {
        true => Ok(Grid::Text(grid.line())),
        false => drawn(&|out| text::grid(grid, out)),
    };
    spec.grid = match entry.puzzle() {
        Puzzle::Maze(grid) if grid.tolls.is_some() => {
            Some(drawn(&|out| maze::costs::rows(grid, out))?)
        }
        Puzzle::Maze(grid) => Some(drawn(&|out| maze::grid::rows(grid, out))?),
        Puzzle::Sudoku(clues) => Some(written(clues)?),
        _ => None,
    };
    spec.solution = solution_of(entry).map(written).transpose()?;
    entry.puzzle().model().state(&mut spec);
    if let Some(grid) = entry.puzzle().as_sudoku() {
        let is_blank = grid.values().iter().all(|&clue| clue == 0);
        let has_lists = !spec.cages.is_empty() || !spec.constraints.is_empty();
        if is_blank && has_lists && !entry.record.per_line {
            (spec.grid, spec.size) = (None, Some(grid.side()));
        }
        let has_candidates = !grid.rules().candidates.is_empty();
        spec.candidates = has_candidates.then(|| layout(candidates::text(grid, false)));
        spec.regions = spec.regions.map(|regions| layout(regions.text()));
    }
    spec.set_options(kind, options);
    Ok(spec)
}

/// A solved entry's answer goes where `check` will find it.
fn expectation(entry: &Entry) -> Option<Expect> {
    let Some(answer) = &entry.answer else { return entry.record.expect.clone() };
    let kind = entry.kind();
    let lists = entry.record.options.most_listed(kind) > 0 && answer.status() != Status::Timeout;
    let sudokus = answer.sudokus.iter().map(|grid| Sequence::Text(grid.line()));
    // A grid of costs has no place for marks.
    let has_costs = answer.maze().is_some_and(|maze| maze.tolls.is_some());
    Some(Expect {
        status: Some(answer.status()),
        count: answer.count().cloned(),
        moves: answer.route().map(|route| route.moves() as u64),
        cost: answer.route().and_then(|route| route.cost()?.to_string().parse().ok()),
        path: answer.route().filter(|_| has_costs).map(|route| route.positions().collect()),
        solutions: (lists && (kind.is_list() || answer.sudokus.len() > 1))
            .then(|| sudokus.chain(answer.rows().map(Sequence::Values)).collect()),
    })
}
