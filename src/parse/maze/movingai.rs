//! The maps of the MovingAI benchmarks.

use super::legend::{Legend, Meaning};
use crate::parse::{Likeness, Line, Lines, ReadOptions, Stream, not_modelled};
use crate::puzzle::wording::quoted;
use crate::puzzle::{Cell, Error, Loss, Maze, Position, Record, Result, Setting, limits};

/// A map as its file draws it.
pub struct Map {
    cols: usize,
    /// In upper case, and with `@` and `.` for the symbols of a legend.
    terrain: Vec<u8>,
    /// The cells that a legend marks as the start or a goal.
    ends: Vec<(Meaning, Position)>,
    remarks: Vec<Line>,
}

pub(super) fn value(line: &Line, key: &str) -> Option<String> {
    let mut words = line
        .text
        .split(|it: char| it.is_whitespace() || ",;".contains(it))
        .filter(|it| !it.is_empty());
    words.next()?.eq_ignore_ascii_case(key).then(|| words.next().unwrap_or("").to_lowercase())
}

pub fn recognise(lines: &mut Lines, _: &ReadOptions) -> Likeness {
    let mut types = (0..4).filter_map(|skip| value(lines.peek(skip)?, "type"));
    Likeness::sure_if(types.any(|kind| kind == "octile"))
}

pub fn read<'a>(lines: Lines<'a>, options: &ReadOptions) -> Stream<'a> {
    super::only_record(Map::read(lines, &Legend::of(options)).and_then(|map| map.record(options)))
}

impl Map {
    pub fn read(mut lines: Lines, legend: &Legend) -> Result<Self> {
        let (mut height, mut width, mut remarks) = (None, None, Vec::new());
        loop {
            let line = lines
                .take_content()?
                .ok_or_else(|| Error::malformed("the line `map` is missing"))?;
            let number = |key| value(&line, key).and_then(|digits| digits.parse::<u64>().ok());
            if value(&line, "map").is_some_and(|rest| rest.is_empty()) {
                break;
            } else if let Some(kind) = value(&line, "type") {
                if kind != "octile" {
                    return Err(not_modelled(&format!("maps of the type {}", quoted(&kind)))
                        .at(line.place(0)));
                }
            } else if number("height").or(number("width")).is_some() {
                (height, width) = (number("height").or(height), number("width").or(width));
            } else if remarks.len() < 100 {
                remarks.push(line);
            }
        }
        let (rows, cols) =
            height.zip(width).ok_or_else(|| Error::malformed("`height` or `width` is missing"))?;
        let (area, mut terrain, mut ends) = (limits::area(rows, cols)?, Vec::new(), Vec::new());
        let ascii: [_; 128] =
            std::array::from_fn(|byte| terrain_of(char::from(byte as u8), legend));
        while let Some(line) = lines.take_content()? {
            let row = line.text.trim();
            if row.chars().count() as u64 != cols || terrain.len() == area {
                return Err(line.error(0, format!("this row does not fit a map of {rows}×{cols}")));
            }
            for (offset, symbol) in row.char_indices() {
                let known = ascii
                    .get(symbol as usize)
                    .copied()
                    .unwrap_or_else(|| terrain_of(symbol, legend));
                let (byte, end) = known.ok_or_else(|| {
                    line.error(offset, format!("unknown terrain {}", quoted(&symbol.to_string())))
                        .advising(
                            "say what it is with {}, as in open=E or wall=E",
                            &[Setting::Legend],
                        )
                })?;
                if let Some(end) = end {
                    ends.push((end, Position::of_index(terrain.len(), cols as usize)));
                }
                terrain.push(byte);
            }
        }
        if terrain.len() != area {
            let found = terrain.len() as u64 / cols;
            return Err(Error::malformed(format!("the map ends after {found} of its {rows} rows")));
        }
        Ok(Self { cols: cols as usize, terrain, ends, remarks })
    }

    /// Ground and swamp are entered from each other, and water only from water.
    pub fn maze(&self, is_afloat: bool) -> Result<Maze> {
        let is_open =
            |byte: &u8| if is_afloat { *byte == b'W' } else { matches!(byte, b'.' | b'G' | b'S') };
        Maze::new(
            self.cols,
            self.terrain.iter().map(|byte| Cell::wall_if(!is_open(byte))).collect(),
        )
    }

    fn record(&self, options: &ReadOptions) -> Result<Record> {
        let start = options.start.filter(|at| at.col < self.cols);
        let start = start
            .and_then(|at| self.terrain.get(at.row.checked_mul(self.cols)?.checked_add(at.col)?));
        let mut maze = self.maze(start == Some(&b'W') && !options.invert)?;
        if options.invert {
            maze.invert();
        }
        for &(meaning, at) in &self.ends {
            if meaning == Meaning::Goal {
                maze.goals.push(at);
            } else if let Some(first) = maze.start.replace(at) {
                return Err(Error::malformed(format!(
                    "a second start, at {at}: the first is at {first}"
                )));
            }
        }
        let mut record = super::remarked(Ok(maze), &self.remarks)?;
        let has_terrain = memchr::memchr3(b'S', b'T', b'W', &self.terrain).is_some();
        record.unread.extend(has_terrain.then(|| Loss::unread("terrain (swamp, water or trees)")));
        Ok(record)
    }
}

/// The terrain that a symbol stands for, and the end that it marks, if any.
fn terrain_of(symbol: char, legend: &Legend) -> Option<(u8, Option<Meaning>)> {
    Some(match legend.given(symbol.encode_utf8(&mut [0; 4])) {
        Some(Meaning::Cell(Cell::Wall)) => (b'@', None),
        Some(Meaning::Cell(_)) => (b'.', None),
        Some(end) => (b'.', Some(end)),
        None => (
            u8::try_from(symbol.to_ascii_uppercase()).ok().filter(|it| b".GS@OTW".contains(it))?,
            None,
        ),
    })
}
