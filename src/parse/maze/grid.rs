//! From the rows of one maze, in digits or characters, to its cells.

use super::legend::{Dialect, Meaning};
use super::notes::Notes;
use super::row::{StoredRow, height};
use super::split::Split;
use crate::parse::Line;
use crate::parse::tokens::Token;
use crate::puzzle::wording::{counted, quoted};
use crate::puzzle::{
    Cell, Entry, Error, Loss, Maze, Pad, Position, Record, Result, Setting, Shape, limits,
};

/// The maze that some rows draw. `cols` is its width, if a header gives one.
pub fn maze(rows: &[StoredRow], cols: Option<usize>, notes: &Notes) -> Result<Record> {
    let split = Split::of(rows, notes);
    if split.is_in_doubt {
        let cause = "the spaces at every second place could be floor, or only part the cells";
        let hint = "for floor give {} open=space; or else draw the floor as `.`";
        let top = &rows[0].line;
        let place = top.place(top.text.len() - top.text.trim_start().len() + 1);
        return Err(Error::ambiguous(cause).at(place).advising(hint, &[Setting::Legend]));
    }
    let cols = cols.unwrap_or_else(|| *split.widths(rows).start());
    let shape = Shape { rows: height(rows), cols };
    if let Some(given) = notes.shape.filter(|&given| given != shape) {
        let cause = format!("this maze is {shape}, and the shape given is {given}");
        let hint = "{} is for a maze whose rows are joined into one line";
        return Err(Error::new(cause).advising(hint, &[Setting::Shape]));
    }
    let mut grid = Builder::new(split, shape, notes)?;
    for row in rows {
        grid.push(row)?;
        grid.push_followers(row)?;
    }
    grid.finish(rows)
}

/// The maze whose rows are joined into one line. `o` marks its route, and `x` its dead ends.
pub fn joined(line: &StoredRow, notes: &Notes) -> Result<Record> {
    let notes = &Notes { legend: notes.legend.with_joined_marks(), ..notes.clone() };
    let (split, rows) = (Split::of_joined(line, notes), std::slice::from_ref(line));
    let ((least, most), pad) = (split.widths(rows).into_inner(), notes.options.pad);
    let side = if pad.is_some() { (most.max(1) - 1).isqrt() + 1 } else { most.isqrt() };
    let shape = notes.shape.unwrap_or(Shape { rows: side, cols: side });
    let area = limits::area(shape.rows as u64, shape.cols as u64)?;
    if area < least || area > most && pad.is_none() {
        let cells = counted(most, "cell");
        return Err(if notes.shape.is_none() {
            let hint = format!("give its size with {{}} ROWSxCOLS; one row is 1x{most}");
            Error::ambiguous(format!("this line is a whole maze, but its {cells} make no square"))
                .advising(hint, &[Setting::Shape])
        } else if area > most {
            let hint = "if spaces were lost at the end of the line, give {} open";
            Error::malformed(format!("{cells} are too few for a maze of {shape}"))
                .advising(hint, &[Setting::Pad])
        } else {
            Error::malformed(format!("{cells} are too many for a maze of {shape}"))
        });
    }
    let mut grid = Builder::new(split, shape, notes)?;
    grid.push_symbols(&line.written(), area)?;
    grid.cells.resize(area, Cell::wall_if(pad == Some(Pad::Wall)));
    let stands_alone = notes.start.is_none() && notes.goals.is_empty();
    Ok(Record { text: stands_alone.then(|| line.written().text.clone()), ..grid.finish(rows)? })
}

struct Builder<'a> {
    notes: &'a Notes<'a>,
    split: Split<'a>,
    /// The meaning of each ASCII character.
    ascii: [Option<Meaning>; 128],
    /// Whether the digits mean what they do in our own notation.
    digits_are_usual: bool,
    cols: usize,
    cells: Vec<Cell>,
    start: Option<Position>,
    goals: Vec<Position>,
    /// The last row and its number of cells, if it was short and nothing says what it lacks.
    short_row: Option<(Line, usize)>,
}

impl<'a> Builder<'a> {
    fn new(split: Split<'a>, shape: Shape, notes: &'a Notes) -> Result<Self> {
        let ascii: [_; 128] = std::array::from_fn(|byte| {
            meaning(char::from(byte as u8).encode_utf8(&mut [0; 4]), split.dialect, notes)
        });
        let is_usual =
            |digit| ascii[usize::from(digit)] == Some(Meaning::Cell(Cell::from_low_bits(digit)));
        Ok(Self {
            notes,
            split,
            ascii,
            digits_are_usual: (b'0'..=b'3').all(is_usual),
            cols: shape.cols,
            cells: Vec::with_capacity(limits::area(shape.rows as u64, shape.cols as u64)?),
            start: None,
            goals: Vec::new(),
            short_row: None,
        })
    }

    fn push(&mut self, row: &StoredRow) -> Result<()> {
        if self.digits_are_usual && self.split.is_direct(row) && row.length() == self.cols {
            row.unpack(&mut self.cells);
            return Ok(());
        }
        let (line, first) = (row.written(), self.cells.len());
        let found = self.push_symbols(&line, self.cols)?;
        if self.split.dialect == Dialect::Digits && found != self.cols {
            return Err(uneven_row(&line, found, self.cols));
        }
        let pad = self.notes.options.pad;
        self.cells.resize(first + self.cols, Cell::wall_if(pad != Some(Pad::Open)));
        if pad.is_some() { Ok(()) } else { self.require_walls_round_missing_cells(&line, found) }
    }

    /// Adds a line's cells, up to `most` of them, and says how many it has.
    fn push_symbols(&mut self, line: &Line, most: usize) -> Result<usize> {
        let (mut tokens, before) = (self.split.tokens(&line.text), self.cells.len());
        for token in tokens.by_ref().take(most) {
            let meaning = match token.text.as_bytes() {
                &[byte] => self.ascii[usize::from(byte)],
                _ => meaning(token.text, self.split.dialect, self.notes),
            };
            match meaning.ok_or_else(|| self.unknown_symbol(line, token))? {
                Meaning::Cell(cell) => self.cells.push(cell),
                marker => self.mark(marker, line, token)?,
            }
        }
        Ok(self.cells.len() - before + tokens.count())
    }

    /// Cells that a short row lacks are taken for walls where no route could reach them. Beside
    /// floor, they may be floor whose spaces an editor has removed.
    fn require_walls_round_missing_cells(&mut self, line: &Line, found: usize) -> Result<()> {
        let (before, row) = self.cells.split_at(self.cells.len() - self.cols);
        let above = &before[before.len().saturating_sub(self.cols)..];
        let has_floor =
            |cells: &[Cell], from: usize| cells.iter().skip(from).any(|&it| it != Cell::Wall);
        let doubtful = self.short_row.take().filter(|&(_, found)| has_floor(row, found));
        self.short_row = (found < self.cols).then(|| (line.clone(), found));
        let touches_floor = || has_floor(above, found) || has_floor(row, found.saturating_sub(1));
        let doubtful = doubtful.or_else(|| self.short_row.take_if(|_| touches_floor()));
        let (Some((line, found)), cols) = (doubtful, self.cols) else { return Ok(()) };
        let cause = format!(
            "this row has {found} of the maze's {cols} cells, and may have lost spaces at its end"
        );
        let hint = "say what the missing cells are with {} open or {} wall";
        let error = Error::ambiguous(cause).at(line.place(line.text.len()));
        Err(error.advising(hint, &[Setting::Pad; 2]))
    }

    /// The followers of a row have their digits where it has, so they need not be split again.
    fn push_followers(&mut self, row: &StoredRow) -> Result<()> {
        let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
        let is_direct =
            row.height() > 1 && self.digits_are_usual && digits(&row.line.text) == self.cols;
        for (text, number) in row.followers() {
            if is_direct {
                self.cells.extend(text.bytes().filter(u8::is_ascii_digit).map(Cell::from_low_bits));
            } else {
                self.push(&row.follower(text, number))?;
            }
        }
        Ok(())
    }

    fn mark(&mut self, marker: Meaning, line: &Line, token: Token) -> Result<()> {
        let at = Position::of_index(self.cells.len(), self.cols);
        self.cells.push(Cell::Open);
        if marker == Meaning::Goal {
            self.goals.push(at);
        } else if let Some(first) = self.start.replace(at) {
            let cause = format!("a second start, {}: the first is at {first}", quoted(token.text));
            return Err(line.error(token.offset, cause).advising(LEGEND_HINT, &[Setting::Legend]));
        }
        Ok(())
    }

    fn unknown_symbol(&self, line: &Line, token: Token) -> Error {
        let cause = match token.text {
            "" => "an empty field in a maze".to_owned(),
            symbol => format!("unknown symbol {} in a maze", quoted(symbol)),
        };
        let is_digit = token.text.starts_with(|symbol: char| symbol.is_ascii_digit());
        let (error, both) = (line.error(token.offset, cause), &[Setting::Legend, Setting::Kind]);
        match is_digit && self.notes.options.kind.is_none() {
            true => error.advising(format!("{LEGEND_HINT}; for a sudoku, give {{}} sudoku"), both),
            false => error.advising(LEGEND_HINT, &both[..1]),
        }
    }

    fn finish(self, rows: &[StoredRow]) -> Result<Record> {
        let Self { notes, split, cols, cells, start, goals, .. } = self;
        let mut maze = Maze::new(cols, cells)?;
        maze.mark_covered(&Vec::from_iter(start.into_iter().chain(goals.iter().copied())));
        maze.mark_diagonal(start.as_slice());
        maze.mark_diagonal(&goals);
        maze.start = start.or(notes.start);
        maze.goals = if goals.is_empty() { notes.goals.clone() } else { goals };
        if split.dialect == Dialect::Digits {
            read_lone_mark(&mut maze, rows, notes.options.start)?;
        }
        let has_pieces = |row: &StoredRow| row.line.text.contains(['G', 'o', '1', '2', '3', '4']);
        let is_game = split.dialect == Dialect::Pacman && rows.iter().any(has_pieces);
        let unread = Vec::from_iter(is_game.then(|| Loss::unread("ghosts and capsules")));
        Ok(Record { unread, ..Entry::from(maze).record })
    }
}

fn meaning(symbol: &str, dialect: Dialect, notes: &Notes) -> Option<Meaning> {
    let symbol = if symbol.is_empty() && dialect != Dialect::Digits { " " } else { symbol };
    Some(match notes.legend.meaning(symbol, dialect)? {
        Meaning::Cell(cell) if notes.options.invert && !cell.is_mark() => {
            Meaning::Cell(Cell::wall_if(cell == Cell::Open))
        }
        meaning => meaning,
    })
}

pub fn uneven_row(line: &Line, found: usize, cols: usize) -> Error {
    let cause = format!("this row has {}, and the first has {cols}", counted(found, "cell"));
    line.error(line.text.len(), cause)
}

const LEGEND_HINT: &str = "say what the symbols mean with {}, as in wall=X,open=O";

/// One `2` is no route, unless the start is the goal: other programs mark the start with it, and
/// the goals with `3`. `given` is a start that will be given from outside the text.
fn read_lone_mark(maze: &mut Maze, rows: &[StoredRow], given: Option<Position>) -> Result<()> {
    if !maze.has_marks() || maze.count(Cell::Route) != 1 {
        return Ok(());
    }
    let Some(two) = maze.positions_of(Cell::Route).next() else { return Ok(()) };
    let threes: Vec<_> = maze.positions_of(Cell::DeadEnd).collect();
    if maze.start.is_none() && maze.goals.is_empty() && !threes.is_empty() {
        maze.clear_marks();
        (maze.start, maze.goals) = (Some(two), threes);
    } else if given.or(maze.start).or(maze.known_endpoints().map(|ends| ends.start)) != Some(two) {
        let line = rows[two.row.min(rows.len() - 1)].written();
        let cause = format!("the lone `2` at {two} is no route, and could be a start or a goal");
        let error = Error::ambiguous(cause).at(line.place(line.text.find('2').unwrap_or(0)));
        return Err(error.advising("say which with {} start=2 or {} goal=2", &[Setting::Legend; 2]));
    }
    Ok(())
}
