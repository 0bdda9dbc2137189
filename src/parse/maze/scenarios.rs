//! The scenarios of the MovingAI benchmarks: a start, a goal and a length on each line, for a map
//! in another file.

use std::collections::HashMap;

use super::movingai::{Map, value};
use super::notes::is_comment;
use crate::parse::tokens::{self, Row};
use crate::parse::{
    Likeness, Line, Lines, Opener, Parsed, ReadOptions, Stream, at_once, not_modelled,
};
use crate::puzzle::wording::quoted;
use crate::puzzle::{
    Cell, Decimal, Direction, Error, Expect, Kind, Maze, Moves, Position, Puzzle, Record, Result,
    Status,
};

struct Scenario<'a> {
    line: &'a Line,
    map: &'a str,
    size: Position,
    ends: [Position; 2],
    length: Decimal,
}

pub fn recognise(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    let is_version = |line: &Line| value(line, "version").is_some();
    let Some(version) = (0..4).find(|&skip| lines.peek(skip).is_some_and(is_version)) else {
        return Likeness::No;
    };
    let mut below = (version + 1..version + 4).map_while(|skip| lines.peek(skip).cloned());
    let first = below.find(|line| !line.is_blank());
    Likeness::sure_if(first.is_none_or(|line| line.text.to_lowercase().contains(".map")))
}

pub fn read<'a>(mut lines: Lines<'a>, opener: Opener) -> Stream<'a> {
    at_once(lines.rest().and_then(|lines| {
        let at = lines.iter().position(|line| value(line, "version").is_some());
        let at = at.ok_or_else(|| Error::malformed("the line `version 1` is missing"))?;
        if !matches!(value(&lines[at], "version").as_deref(), Some("1" | "1.0")) {
            return Err(not_modelled("scenarios of another version than 1").at(lines[at].place(0)));
        }
        let is_data = |it: &&Line| !tokens::unpadded(&it.text).is_empty() && !is_comment(&it.text);
        let read: Vec<_> = lines[at + 1..].iter().filter(is_data).map(scenario).collect();
        let precise = precision(read.iter().flatten().map(|it| it.length).collect());
        let mut maps = HashMap::new();
        let mut record = |scenario: Scenario| {
            let mazes = maps.entry(scenario.map.to_owned()).or_insert_with(|| {
                mazes_of(scenario.map, opener).map_err(|it| it.or_at(|| scenario.line.place(0)))
            });
            record(&scenario, mazes.as_ref().map_err(Error::clone)?, precise(scenario.length))
        };
        let fault = |error| Parsed::fault(error, Some(Kind::Maze), true);
        let parsed = |it: Result<_>| it.and_then(&mut record).map_or_else(fault, Parsed::from);
        Ok(read.into_iter().map(parsed).collect())
    }))
}

fn scenario(line: &Line) -> Result<Scenario<'_>> {
    let fields: Vec<_> = Row::of(&line.text).filled().collect();
    let read = || {
        let ([_bucket, name @ ..], [numbers @ .., length]) = fields.split_last_chunk::<7>()? else {
            return None;
        };
        let [width, height, x, y, to_x, to_y] = numbers.map(|it| tokens::whole_number(it.text));
        let (first, last) = (name.first()?, name.last()?);
        Some(Scenario {
            line,
            map: &line.text[first.offset..last.offset + last.text.len()],
            size: Position::stated(height?, width?),
            ends: [Position::stated(y?, x?), Position::stated(to_y?, to_x?)],
            length: length.text.parse().ok()?,
        })
    };
    let cause =
        "expected a bucket, a map, its width and height, x and y of both ends, and a length";
    read().ok_or_else(|| line.error(0, cause))
}

/// Gives each length the places that the file is precise to. One with six significant digits leaves
/// out the zeros at the end, so that its `2` means 2.00000.
fn precision(lengths: Vec<Decimal>) -> impl Fn(Decimal) -> Decimal {
    let whole_digits = |length: Decimal| length.truncated(0).unwrap_or(0).max(1).ilog10() + 1;
    let places = lengths.iter().map(|it| it.places()).max().unwrap_or(0);
    let digits = lengths.into_iter().map(|it| whole_digits(it) + it.places()).max().unwrap_or(0);
    move |length| {
        let places = digits.saturating_sub(whole_digits(length)).min(places).max(length.places());
        length.scaled(places).map_or(length, |units| Decimal::new(units, places))
    }
}

/// A map as the maze of its land, and as that of its water.
fn mazes_of(name: &str, Opener { open, options }: Opener) -> Result<[Maze; 2]> {
    let elsewhere = |error| {
        other_places(name, &options.folder).iter().find_map(|it| open(it).ok()).ok_or(error)
    };
    let (path, lines) = open(name).or_else(elsewhere)?;
    let map = Map::read(lines, &options.whole_legend()).map_err(|error| error.in_file(&path))?;
    Ok([map.maze(false, options.invert)?, map.maze(true, options.invert)?])
}

/// Where else a map is looked for, from the scenario's own `folder`. Its whole name is tried from
/// the folders above, before a map that only has the same file name.
fn other_places(name: &str, folder: &str) -> Vec<String> {
    let name = name.replace('\\', "/");
    let mut parts = name.rsplit('/');
    let (file, set) = (parts.next().unwrap_or(""), parts.next());
    let mut places = Vec::new();
    if set.is_some() {
        places.extend(["", "../", "../../", "../../../"].map(|above| format!("{above}{name}")));
        places.push(file.to_owned());
    }
    // The benchmarks keep `dao-map` beside `dao-scen`, or `maps/dao` beside `scenarios/dao`.
    let sets = set.into_iter().chain([folder.trim_end_matches("-scen")]);
    for set in sets.filter(|set| !set.is_empty()) {
        places.extend([format!("../{set}-map/{file}"), format!("../../maps/{set}/{file}")]);
    }
    places.extend(["maps", "../maps", "../mapf-map", ".."].map(|it| format!("{it}/{file}")));
    places
}

fn record(scenario: &Scenario, [land, water]: &[Maze; 2], length: Decimal) -> Result<Record> {
    let Scenario { line, ends: [start, goal], .. } = *scenario;
    if scenario.size != Position::new(land.rows(), land.cols()) {
        let (map, rows, cols) = (quoted(scenario.map), land.rows(), land.cols());
        let cause = format!("{map} is {cols} wide and {rows} high, and maps are not scaled");
        return Err(Error::unsupported(cause).at(line.place(0)));
    }
    let mut maze = if water.is_wall(start) { land } else { water }.clone();
    // No move joins land and water, so a goal in the other is an island.
    if maze.is_wall(goal) && !(land.is_wall(goal) && water.is_wall(goal)) {
        let shore = Direction::ALL.map(|side| goal.step(side));
        if shore.contains(&start) {
            let cause = "one end is on land and the other in water, and no move joins the two";
            return Err(Error::new(cause).at(line.place(0)));
        }
        shore.into_iter().for_each(|at| maze.set(at, Cell::Wall));
        maze.set(goal, Cell::Open);
    }
    (maze.start, maze.goals, maze.is_scenario) = (Some(start), vec![goal], true);
    let mut record = Record::new(Puzzle::Maze(maze), line.place(0));
    (record.per_line, record.options.moves) = (true, Some(Moves::Eight));
    // The length 0 between two cells says that there is no route.
    record.expect = Some(match start != goal && length.to_f64() == 0.0 {
        true => Expect { status: Some(Status::Unsolvable), ..Expect::default() },
        false => Expect { cost: Some(length), ..Expect::default() },
    });
    Ok(record)
}
