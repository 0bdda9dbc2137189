//! How a file spells and lays out a grid, so that a grid can be written in just that way.
//!
//! Nothing is copied from the file but symbols, punctuation, a header of sizes and a few known
//! words. So no comment, solution or mark can come along.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use crate::puzzle::{Cell, Endpoints, Maze, Position, Puzzle, Sudoku, sudoku};

/// The words that may stand before a grid, since they say nothing about its answer.
const HARMLESS: [&str; 14] = [
    "grid", "board", "maze", "puzzle", "sudoku", "matrix", "case", "test", "const", "let", "var",
    "int", "char", "new",
];
const SEPARATORS: &str = " \t\n,;[](){}\"'";
/// What may stand between a sudoku's cells, unless it is the blank.
const RULES: [&str; 3] = ["|!:+=-*.", "|!:+=-*", "|!:+="];
pub const BOX_DRAWING: RangeInclusive<char> = '\u{2500}'..='\u{257f}';
/// The most cells of other things, such as a header, that are looked past.
const MOST_BEFORE: usize = 1400;

#[derive(Clone)]
pub struct Stencil {
    head: String,
    tail: String,
    body: Body,
}

#[derive(Clone)]
enum Body {
    Sudoku { symbols: Vec<String>, gaps: Vec<String> },
    Maze { symbols: [String; 4], gap: String, row_gap: String, header: Header },
}

/// What a maze's cell is to a solver.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Open,
    Wall,
    Start,
    Goal,
}

fn roles<'a>(maze: &'a Maze, ends: &'a Endpoints) -> impl Iterator<Item = Role> + 'a {
    maze.cells().iter().enumerate().map(|(at, &cell)| match Position::of_index(at, maze.cols()) {
        _ if cell == Cell::Wall => Role::Wall,
        at if at == ends.start => Role::Start,
        at if ends.goals.binary_search(&at).is_ok() => Role::Goal,
        _ => Role::Open,
    })
}

pub fn text_of<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    lines.into_iter().flat_map(|line| [line, "\n"]).collect()
}

pub fn is_harmless(text: &str) -> bool {
    let mut words = text.split(|symbol: char| !symbol.is_alphabetic()).filter(|it| !it.is_empty());
    let digits = text.chars().filter(char::is_ascii_digit).count();
    let has_word = text.contains(char::is_alphabetic);
    words.all(|word| HARMLESS.contains(&&*word.to_lowercase()))
        && digits <= if has_word { 6 } else { 0 }
        && text.chars().all(|it| it.is_ascii_alphanumeric() || is_punctuation(it, "#=:_"))
}

fn is_punctuation(symbol: char, rules: &str) -> bool {
    let is_drawn = rules.contains('|') && BOX_DRAWING.contains(&symbol);
    SEPARATORS.contains(symbol) || rules.contains(symbol) || is_drawn
}

/// One that only names the marks is of no use without them.
fn is_legend(line: &str) -> bool {
    let meanings = line.strip_prefix("# legend: ").filter(|it| !it.contains(' ')).unwrap_or("");
    ["wall=", "open=", "start=", "goal="].iter().any(|role| meanings.contains(role))
}

fn is_rule(line: &str, rules: &str) -> bool {
    !line.trim().is_empty() && line.chars().all(|symbol| is_punctuation(symbol, rules))
}

/// The symbols that are no punctuation, each alone or in runs.
fn cells_of(text: &str, rules: &str, in_runs: bool) -> Vec<Range<usize>> {
    let mut cells: Vec<Range<usize>> = Vec::new();
    for (at, symbol) in text.char_indices().filter(|&(_, it)| !is_punctuation(it, rules)) {
        match cells.last_mut() {
            Some(last) if in_runs && last.end == at => last.end += symbol.len_utf8(),
            _ => cells.push(at..at + symbol.len_utf8()),
        }
    }
    cells
}

/// The fields of a table, empty ones too.
fn fields_of(text: &str) -> Vec<Range<usize>> {
    let ends = text.match_indices([',', ';', '\t', '\n']).map(|(at, _)| at);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end)).collect()
}

impl Stencil {
    /// The ways in which `text` may hold a puzzle. `above` is what comes before it in its file.
    pub fn all(above: &str, text: &str, puzzle: &Puzzle) -> impl Iterator<Item = Self> {
        [&[][..], &["//"], &["//", "#"]].into_iter().filter_map(move |comment_marks| {
            let end = |line: &str| comment_marks.iter().filter_map(|mark| line.find(mark)).min();
            let lines = text.lines().filter(|line| end(line) != Some(0));
            let text = text_of(lines.map(|line| &line[..end(line).unwrap_or(line.len())]));
            match puzzle.as_sudoku() {
                Some(grid) => Self::of_sudoku(above, &text, grid),
                None => Self::of_maze(above, &text, puzzle.as_maze()?),
            }
        })
    }

    fn around(above: &str, [before, after]: [&str; 2], rules: &str, body: Body) -> Self {
        let side = if let Body::Sudoku { symbols, .. } = &body { symbols.len() - 1 } else { 0 };
        let is_side = |number: &str| side > 0 && number.parse() == Ok(side);
        let is_kept = |line: &&str| {
            is_rule(line, rules)
                || is_numbers(line) && numbers(line).all(is_side)
                || is_legend(line)
                || line.contains(char::is_alphabetic) && is_harmless(line)
        };
        let (header, opening) = before.rsplit_once('\n').unwrap_or(("", before));
        let mut lines: Vec<_> = above.lines().rev().take(4).take_while(is_kept).collect();
        lines.reverse();
        lines.extend(header.lines().filter(|line| is_kept(line) || is_numbers(line)));
        let opening = if is_rule(opening, rules) || is_harmless(opening) { opening } else { "" };
        let head = text_of(lines) + opening;
        let (closing, below) = after.split_once('\n').unwrap_or((after, ""));
        let closing = match closing.find(|symbol| !is_punctuation(symbol, rules)) {
            Some(end) => closing[..end].trim_end_matches(|symbol| !"])}".contains(symbol)),
            None => closing,
        };
        let below = below.lines().take_while(|line| is_rule(line, rules)).take(3);
        Self { head, tail: text_of([closing].into_iter().chain(below)), body }
    }

    /// The same, with nothing before or after the cells.
    pub fn bare(self) -> Self {
        Self { head: String::new(), tail: "\n".into(), ..self }
    }

    /// Whether a maze's start has a symbol to itself.
    pub fn has_letters(&self) -> bool {
        matches!(&self.body, Body::Maze { symbols: [floor, _, start, _], .. } if floor != start)
    }

    fn of_sudoku(above: &str, text: &str, grid: &Sudoku) -> Option<Self> {
        let learn = |rules: &str, in_runs: bool, cells: &[Range<usize>]| {
            let mut known = vec![None; grid.side() + 1];
            for (cell, &value) in cells.iter().zip(grid.values()) {
                let symbol = Some(&text[cell.clone()]);
                if known[usize::from(value)].is_none() && !known.contains(&symbol) {
                    known[usize::from(value)] = symbol;
                }
                (known[usize::from(value)] == symbol).then_some(())?;
            }
            let spelled = |(known, value): (Option<&str>, u8)| match known {
                Some(symbol) => symbol.into(),
                None if in_runs => value.to_string(),
                None => char::from(sudoku::symbol(value)).into(),
            };
            let symbols = known.into_iter().zip(0..).map(spelled).collect();
            let gaps = cells.windows(2).map(|two| text[two[0].end..two[1].start].into()).collect();
            let ends = [&text[..cells[0].start], &text[cells.last()?.end..]];
            Some(Self::around(above, ends, rules, Body::Sudoku { symbols, gaps }))
        };
        let ways = [false, true].into_iter().flat_map(|runs| RULES.map(|rules| (rules, runs)));
        ways.chain([("", true)]).find_map(|(rules, in_runs)| {
            let cells =
                if rules.is_empty() { fields_of(text) } else { cells_of(text, rules, in_runs) };
            let mut windows = cells.windows(grid.values().len()).take(MOST_BEFORE);
            windows.find_map(|cells| learn(rules, in_runs, cells))
        })
    }

    fn of_maze(above: &str, text: &str, maze: &Maze) -> Option<Self> {
        let (ends, cols) = (maze.known_endpoints(), maze.cols());
        // Where the file gives no ends, no cell has their roles.
        let ends = ends.unwrap_or(Endpoints { start: Position::new(0, cols), goals: Vec::new() });
        let stencil = |around: [&str; 2], symbols, gap: &str, row_gap: &str| {
            let (gap, row_gap, header) = (gap.into(), row_gap.into(), Header::of(around[0], maze));
            Self::around(above, around, "", Body::Maze { symbols, gap, row_gap, header })
        };
        let cells = cells_of(text, "", false);
        let separated = cells.windows(maze.cells().len()).take(MOST_BEFORE).find_map(|cells| {
            let gap =
                |after: usize| cells.get(after + 1).map(|it| &text[cells[after].end..it.start]);
            let breaks = |after: usize| gap(after).is_none_or(|gap| gap.contains(['\n', ']', '}']));
            let around = [&text[..cells[0].start], &text[cells.last()?.end..]];
            let is_aligned = (0..cells.len()).all(|at| breaks(at) == ((at + 1) % cols == 0));
            is_aligned.then_some(())?;
            let symbols = symbols_of(cells.iter().map(|it| &text[it.clone()]), maze, &ends)?;
            let inner = gap(0).filter(|_| cols > 1).unwrap_or(" ");
            Some(stencil(around, symbols, inner, gap(cols - 1).unwrap_or("\n")))
        });
        // Or else every character is a cell or half of one, spaces too.
        let lines: Vec<_> = text.lines().collect();
        let drawn = |(first, width): (usize, usize)| {
            let cells = lines.get(first..first + maze.rows())?.iter().flat_map(|line| {
                let edges = line.char_indices().map(|(at, _)| at).chain([line.len()]);
                let edges: Vec<_> = edges.step_by(width).collect();
                (0..cols)
                    .map(move |col| edges.get(col..col + 2).map_or("", |it| &line[it[0]..it[1]]))
            });
            let header = text_of(lines[..first].iter().copied());
            Some(stencil([&header, ""], symbols_of(cells, maze, &ends)?, "", "\n"))
        };
        separated.or_else(|| (0..8).flat_map(|first| [(first, 1), (first, 2)]).find_map(drawn))
    }

    /// Nothing, if the header cannot be brought into line with the puzzle.
    pub fn write(&self, puzzle: &Puzzle) -> Option<String> {
        let mut text = self.head.clone();
        match &self.body {
            Body::Sudoku { symbols, gaps } => {
                for (at, &value) in puzzle.as_sudoku()?.values().iter().enumerate() {
                    text += symbols.get(usize::from(value))?;
                    text += gaps.get(at).map_or("", String::as_str);
                }
            }
            Body::Maze { symbols, gap, row_gap, header } => {
                let maze = puzzle.as_maze()?;
                text = header.restated(&text, maze)?;
                for (at, role) in roles(maze, &maze.known_endpoints()?).enumerate() {
                    let before = if at % maze.cols() == 0 { row_gap } else { gap };
                    text.extend([if at == 0 { "" } else { before }, &symbols[role as usize]]);
                }
            }
        }
        Some(text + &self.tail)
    }
}

/// The commonest symbol of each role, if no symbol is both wall and floor. Marks have no role.
fn symbols_of<'a>(
    cells: impl Iterator<Item = &'a str>,
    maze: &Maze,
    ends: &Endpoints,
) -> Option<[String; 4]> {
    let mut uses: HashMap<&str, [usize; 5]> = HashMap::new();
    for ((symbol, role), cell) in cells.zip(roles(maze, ends)).zip(maze.cells()) {
        let is_mark =
            cell.is_mark() && (role == Role::Open || !symbol.contains(char::is_alphabetic));
        let counts = uses.entry(symbol).or_default();
        counts[if is_mark { 4 } else { role as usize }] += 1;
        let walls = counts[Role::Wall as usize];
        (symbol.is_empty() || walls == 0 || walls == counts.iter().sum::<usize>()).then_some(())?;
    }
    uses.remove("");
    let commonest = |role: Role| {
        let used = uses.iter().map(|(symbol, counts)| (counts[role as usize], *symbol));
        used.filter(|&(count, _)| count > 0).max().map(|(_, symbol)| symbol)
    };
    let is_digits = uses.keys().all(|symbol| symbol.starts_with(|it: char| it.is_ascii_digit()));
    let (floor, wall) = if is_digits { ("0", "1") } else { (".", "#") };
    let floor = commonest(Role::Open).unwrap_or(floor);
    let [start, goal] = [Role::Start, Role::Goal].map(|role| commonest(role).unwrap_or(floor));
    Some([floor, commonest(Role::Wall).unwrap_or(wall), start, goal].map(String::from))
}

fn is_numbers(line: &str) -> bool {
    line.contains(|it: char| it.is_ascii_digit())
        && line.chars().all(|it| it.is_ascii_digit() || " \t,;x".contains(it))
}

fn numbers(line: &str) -> impl Iterator<Item = &str> {
    line.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty())
}

/// The numbers above a maze: its size, then perhaps its start and its goal.
#[derive(Clone)]
struct Header {
    /// Each way of writing them that fits: whether the size and the ends are turned, and the origin.
    ways: Vec<(bool, bool, usize)>,
    length: usize,
}

impl Header {
    fn of(before: &str, maze: &Maze) -> Self {
        let lines = before.lines().filter(|line| is_numbers(line));
        let said: Vec<usize> = lines.flat_map(numbers).flat_map(str::parse).collect();
        let ways = (0..8).map(|bits| (bits & 1 == 1, bits & 2 == 2, bits >> 2));
        let ways = ways.filter(|&way| Self::numbers(way, maze).starts_with(&said)).collect();
        Self { ways, length: said.len() }
    }

    fn numbers((size, ends, origin): (bool, bool, usize), maze: &Maze) -> Vec<usize> {
        let pair = |is_turned, row, col| if is_turned { [col, row] } else { [row, col] };
        let points = Vec::from_iter(maze.known_endpoints().iter().flat_map(Endpoints::all));
        let points = points.iter().flat_map(|at| pair(ends, at.row + origin, at.col + origin));
        pair(size, maze.rows(), maze.cols()).into_iter().chain(points).collect()
    }

    /// A head with the numbers of another maze, if every way that fitted agrees on them.
    fn restated(&self, head: &str, maze: &Maze) -> Option<String> {
        let mut all = self.ways.iter().map(|&way| Self::numbers(way, maze));
        let first = all.next()?;
        let first = first.get(..self.length)?;
        all.all(|other| other.starts_with(first)).then_some(())?;
        let (mut fresh, mut text) = (first.iter(), String::new());
        for line in head.split_inclusive('\n') {
            let mut rest = line;
            for old in numbers(line).filter(|_| is_numbers(line.trim_end())) {
                let (before, after) = rest.split_once(old)?;
                text += &format!("{before}{}", fresh.next()?);
                rest = after;
            }
            text += rest;
        }
        Some(text)
    }
}
