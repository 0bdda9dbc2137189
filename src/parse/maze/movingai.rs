//! The maps of the MovingAI benchmarks.

use super::legend::{Legend, Meaning, WALL};
use super::notes::Notes;
use crate::parse::{Likeness, Line, Lines, ReadOptions, Stream, not_modelled, one_maze};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Cell, Error, Loss, Maze, Position, Record, Result, Setting, limits};

/// A map as its file draws it.
pub struct Map {
    cols: usize,
    /// In upper case. The symbols of a legend are `@`, `.`, `START` or `GOAL`.
    terrain: Vec<u8>,
    remarks: Vec<Line>,
}

const START: u8 = b's';
const GOAL: u8 = b'g';

/// The word after `key` in lower case, if the line begins with that.
pub(super) fn value(line: &Line, key: &str) -> Option<String> {
    let words = line.text.split(|it: char| it.is_whitespace() || ",;".contains(it));
    let mut words = words.filter(|word| !word.is_empty());
    words.next()?.eq_ignore_ascii_case(key).then(|| words.next().unwrap_or("").to_lowercase())
}

pub fn recognise(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    let mut types = (0..4).filter_map(|skip| value(lines.peek(skip)?, "type"));
    Likeness::sure_if(types.any(|kind| kind == "octile"))
}

pub fn read<'a>(lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    one_maze(Map::read(lines, &options.whole_legend()).and_then(|map| map.record(options)))
}

impl Map {
    pub fn read(mut lines: Lines, legend: &Legend) -> Result<Self> {
        let (mut height, mut width, mut remarks) = (None, None, Vec::new());
        loop {
            let missing = || Error::malformed("the line `map` is missing");
            let line = lines.take_content()?.ok_or_else(missing)?;
            let number = |key| value(&line, key).and_then(|digits| digits.parse::<u64>().ok());
            if value(&line, "map").is_some_and(|rest| rest.is_empty()) {
                break;
            } else if let Some(kind) = value(&line, "type") {
                if kind != "octile" {
                    let maps = format!("maps of the type {}", quoted(&kind));
                    return Err(not_modelled(&maps).at(line.place(0)));
                }
            } else if number("height").or(number("width")).is_some() {
                (height, width) = (number("height").or(height), number("width").or(width));
            } else if remarks.len() < 100 {
                remarks.push(line);
            }
        }
        let (rows, cols) =
            height.zip(width).ok_or_else(|| Error::malformed("`height` or `width` is missing"))?;
        let (area, mut terrain) = (limits::area(rows, cols)?, Vec::new());
        let ascii: [_; 128] =
            std::array::from_fn(|byte| terrain_of(char::from(byte as u8), legend));
        while let Some(line) = lines.take_content()? {
            let row = line.text.trim();
            if row.chars().count() as u64 != cols || terrain.len() == area {
                return Err(line.error(0, format!("this row does not fit a map of {rows}×{cols}")));
            }
            for (offset, symbol) in row.char_indices() {
                let known = ascii.get(symbol as usize).copied();
                let Some(byte) = known.unwrap_or_else(|| terrain_of(symbol, legend)) else {
                    let cause = format!("unknown terrain {}", quoted(&symbol.to_string()));
                    let hint = "say what it is with {}, as in open=E or wall=E";
                    return Err(line.error(offset, cause).advising(hint, &[Setting::Legend]));
                };
                terrain.push(byte);
            }
        }
        if terrain.len() != area {
            let found = terrain.len() as u64 / cols;
            return Err(Error::malformed(format!("the map ends after {found} of its {rows} rows")));
        }
        Ok(Self { cols: cols as usize, terrain, remarks })
    }

    /// Ground and swamp are entered from each other, and water only from water.
    pub fn maze(&self, is_afloat: bool, invert: bool) -> Result<Maze> {
        let is_open = |byte| match is_afloat && !invert {
            true => byte == b'W',
            false => matches!(byte, b'.' | b'G' | b'S' | START | GOAL) != invert,
        };
        Maze::new(self.cols, self.terrain.iter().map(|&it| Cell::wall_if(!is_open(it))).collect())
    }

    fn record(&self, options: &ReadOptions) -> Result<Record> {
        let all = |byte| {
            memchr::memchr_iter(byte, &self.terrain).map(|at| Position::of_index(at, self.cols))
        };
        let is_afloat = options.start.is_some_and(|start| all(b'W').any(|at| at == start));
        let mut maze = self.maze(is_afloat, options.invert)?;
        (maze.start, maze.goals) = (all(START).next(), all(GOAL).collect());
        if let Some((first, at)) = maze.start.zip(all(START).nth(1)) {
            return Err(Error::new(format!("a second start, at {at}: the first is at {first}")));
        }
        let mut record = Notes::of(options).with_remarks(&self.remarks)?.record(maze);
        let has_terrain = memchr::memchr3(b'S', b'T', b'W', &self.terrain).is_some();
        record.unread.extend(has_terrain.then(|| Loss::unread("terrain (swamp, water or trees)")));
        Ok(record)
    }
}

fn terrain_of(symbol: char, legend: &Legend) -> Option<u8> {
    match legend.given(symbol.encode_utf8(&mut [0; 4])) {
        Some(WALL) => Some(b'@'),
        Some(Meaning::Cell(_)) => Some(b'.'),
        Some(Meaning::Start) => Some(START),
        Some(Meaning::Goal) => Some(GOAL),
        None => u8::try_from(symbol.to_ascii_uppercase()).ok().filter(|it| b".GS@OTW".contains(it)),
    }
}
