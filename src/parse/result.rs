//! The JSON results that `solve` writes, read back as claims.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use super::ReadOptions;
use super::spec::plain_words;
use super::sudoku::line;
use super::tokens::Token;
use crate::puzzle::wording::quoted;
use crate::puzzle::{
    BoxShape, Cell, Claim, Conventions, Count, Decimal, Error, Extent, Item, Kind, Maze, Measure,
    OfMatch, Place, Position, Result, RowsBuilder, Shown, Statement, Status, Way,
};

#[derive(Deserialize)]
struct Fields {
    source: Option<IgnoredAny>,
    kind: Option<Kind>,
    name: Option<String>,
    status: Option<Status>,
    count: Option<Count>,
    solutions: Option<Vec<Solution>>,
    #[serde(rename = "box")]
    box_shape: Option<String>,
    grid: Option<Vec<String>>,
    start: Option<Position>,
    #[serde(default)]
    goals: Vec<Position>,
    path: Option<Vec<Position>>,
    order: Option<String>,
    part: Option<String>,
    rows: Option<u64>,
    cols: Option<u64>,
    dead_ends: Option<u64>,
    #[serde(default, deserialize_with = "present")]
    moves: Option<Option<u64>>,
    #[serde(default, deserialize_with = "present")]
    cell_moves: Option<Option<u64>>,
    #[serde(default, deserialize_with = "present")]
    cost: Option<Option<Decimal>>,
    #[serde(alias = "distance", alias = "path_length")]
    length: Option<serde_json::Value>,
    /// Those of another program, or of a later version.
    #[serde(flatten)]
    others: BTreeMap<String, serde_json::Value>,
}

/// Tells `null` from a field that is missing.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    field: D,
) -> Result<Option<Option<T>>, D::Error> {
    Option::deserialize(field).map(Some)
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a solution is a string or an array of values")]
enum Solution {
    Line(String),
    Values(Vec<Item>),
    Match(Match),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Match {
    labels: Option<Vec<Item>>,
    #[serde(default)]
    amounts: Vec<Decimal>,
    total: Option<Decimal>,
    difference: Option<Decimal>,
}

impl Match {
    fn values(&self) -> Vec<Item> {
        self.labels.clone().unwrap_or_else(|| self.amounts.iter().map(|&it| it.into()).collect())
    }
}

pub fn claim(json: &str, place: Place, options: &ReadOptions) -> Result<Claim> {
    let fields: Fields = serde_json::from_str(json).map_err(|error| {
        Error::malformed(format!("bad result: {}", plain_words(&error.to_string())))
    })?;
    let shown = shown(&fields, place.line, options)
        .unwrap_or_else(|error| Shown::Unreadable(error.at(place.clone())));
    let conventions = options.conventions().first().filter(|&it| it != Default::default());
    Ok(Claim {
        line: place.line,
        kind: fields.kind,
        name: fields.name.clone(),
        statements: statements(fields, &shown)?,
        shown,
        extent: Extent::Whole,
        conventions: conventions.map(|first| Conventions::ALL.filter(|it| it == first)),
    })
}

fn statements(fields: Fields, shown: &Shown) -> Result<Vec<Statement>> {
    let is_ours = fields.source.is_some();
    let mut says = Vec::from_iter(fields.status.map(|status| match status {
        Status::Unsolvable if !is_ours => Statement::NoSolution,
        _ => Statement::Status(status),
    }));
    says.extend(fields.count.map(Statement::Count));
    says.extend(fields.path.map(|path| Statement::Route(Way::Pairs(path))));
    let measures = [
        (Measure::Rows, fields.rows.map(Some)),
        (Measure::Cols, fields.cols.map(Some)),
        (Measure::Moves, fields.moves),
        (Measure::CellMoves, fields.cell_moves),
        (Measure::DeadEnds, fields.dead_ends.map(Some)),
    ];
    says.extend(measures.into_iter().filter_map(|(of, it)| Some(Statement::Measure(of, it?))));
    says.extend(fields.length.map(|length| {
        match (length.as_u64(), Decimal::deserialize(&length)) {
            (Some(number), _) => Statement::Length { number, may_be_cells: true },
            (None, Ok(cost)) => Statement::Cost(Some(cost)),
            (None, Err(_)) => Statement::Unknown("the length".into(), length.to_string()),
        }
    }));
    says.extend(fields.cost.map(Statement::Cost));
    for of in [OfMatch::Amounts, OfMatch::Total, OfMatch::Difference] {
        let numbers = |solution: &Solution| match (solution, of) {
            (Solution::Match(it), OfMatch::Amounts) => Some((it.values(), it.amounts.clone())),
            (Solution::Match(it), OfMatch::Total) => Some((it.values(), Vec::from_iter(it.total))),
            (Solution::Match(it), _) => Some((it.values(), Vec::from_iter(it.difference))),
            _ => None,
        };
        let matches = fields.solutions.iter().flatten().filter_map(numbers);
        says.extend(Statement::of_matches(of, matches));
    }
    says.extend(fields.start.map(Statement::Start));
    says.extend(Some(fields.goals).filter(|goals| !goals.is_empty()).map(Statement::Goals));
    says.extend(fields.order.map(|order| order.parse()).transpose()?.map(Statement::Order));
    says.extend(fields.part.map(|part| part.parse()).transpose()?.map(Statement::Part));
    let shape = match (fields.box_shape, shown) {
        (Some(shape), _) => Some(shape.parse()?),
        (None, Shown::Sudokus(grids)) if is_ours => grids.first().map(|grid| grid.shape()),
        _ => None,
    };
    says.extend(shape.map(Statement::Box));
    let others = fields.others.into_iter().filter(|(key, _)| key != "line");
    says.extend(others.map(|(key, value)| Statement::Unknown(quoted(&key), value.to_string())));
    let beside_grid = fields.grid.and(fields.solutions);
    says.extend(beside_grid.map(|_| Statement::Unknown("`solutions`".into(), String::new())));
    Ok(says)
}

fn shown(fields: &Fields, line: u64, options: &ReadOptions) -> Result<Shown> {
    if let Some(rows) = &fields.grid {
        return Ok(Shown::Maze(maze(rows, fields)?));
    }
    let Some(solutions) = &fields.solutions else { return Ok(Shown::Nothing) };
    let has_lines = matches!(solutions.first(), Some(Solution::Line(_)));
    let is_sudoku = fields.kind.map_or(has_lines, |kind| kind == Kind::Sudoku);
    let box_shape: Option<BoxShape> = fields.box_shape.as_deref().map(str::parse).transpose()?;
    let reading =
        ReadOptions { box_shape: box_shape.or(options.box_shape), ..ReadOptions::default() };
    let grid = |text| line::from_word(Token { text, offset: 0 }, &reading).map_err(|(it, _)| it);
    let is_queens = fields.kind == Some(Kind::Queens);
    let mut rows = if is_queens { RowsBuilder::counting() } else { RowsBuilder::default() };
    let mut grids = Vec::new();
    for solution in solutions {
        match (solution, is_sudoku) {
            (Solution::Line(text), true) => grids.push(grid(text)?),
            (Solution::Match(it), false) => rows.push(it.values().iter().map(Item::text), line),
            (Solution::Values(values), false) => rows.push(values.iter().map(Item::text), line),
            _ => {
                let cause = "a sudoku's solutions are strings, and the others' are arrays";
                return Err(Error::malformed(cause));
            }
        }
    }
    let (rows, lines) = rows.finish();
    Ok(if is_sudoku { Shown::Sudokus(grids) } else { Shown::Rows(rows, lines) })
}

fn maze(rows: &[String], fields: &Fields) -> Result<Maze> {
    let cols = rows.first().map_or(0, String::len);
    if rows.iter().any(|row| row.len() != cols || row.bytes().any(|digit| digit ^ b'0' > 3)) {
        return Err(Error::malformed("`grid` is not a rectangle of the digits 0 to 3"));
    }
    let cells = rows.iter().flat_map(|row| row.bytes()).map(Cell::from_low_bits);
    let mut maze = Maze::new(cols, cells.collect())?;
    (maze.start, maze.goals) = (fields.start, fields.goals.clone());
    maze.thin_walls = fields.cell_moves.is_some();
    Ok(maze)
}
