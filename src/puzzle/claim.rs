//! Answers as someone wrote them down: unchecked, so that a wrong one can be reported.

use std::mem::discriminant;

use super::record::Provenance;
use super::spec::Sequence;
use super::wording::quoted;
use super::{
    Answer, BoxShape, Cell, Conventions, Count, Decimal, Entry, Error, Form, Item, Kind,
    LineNumbers, Maze, Order, Position, Puzzle, Record, Rows, RowsBuilder, SolveOptions, Status,
    Sudoku, Way,
};

/// What an answer says about one puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    pub line: u64,
    pub kind: Option<Kind>,
    pub name: Option<String>,
    pub shown: Shown,
    pub statements: Vec<Statement>,
    pub extent: Extent,
    /// How it may count its positions, where its notation leaves that open.
    pub conventions: Option<Conventions>,
}

/// How much of an answer a claim is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    /// All that is said about its puzzle, as a JSON result is.
    Whole,
    /// A grid, a route or a verdict, to which the next lines may add.
    #[default]
    Part,
    /// A sentence about the answer above or below it.
    Remark,
}

/// The solutions that an answer shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Shown {
    #[default]
    Nothing,
    /// `[]` alone: no solutions, or else the empty one.
    EmptyList,
    Maze(Maze),
    Sudokus(Vec<Sudoku>),
    /// Rows of values, and the line that each stands on.
    Rows(Rows, LineNumbers),
    /// A spec that has not been solved.
    Problem(Puzzle),
    Unreadable(Error),
}

/// What an answer says beside its solutions. Judging and comparing match on these with no wildcard,
/// so that a new one does not compile until it is checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    /// The verdict, in the exact sense that it has in our results.
    Status(Status),
    NoSolution,
    /// How many solutions there are.
    Count(Count),
    /// How many were found: those that are shown, or all.
    Found(Count),
    Route(Way),
    /// A number, or `null` where there is no route.
    Measure(Measure, Option<u64>),
    /// The moves of a route, or if so marked perhaps its cells.
    Length {
        number: u64,
        may_be_cells: bool,
    },
    /// What a route costs, or `null` where there is none.
    Cost(Option<Decimal>),
    /// Numbers that are said of the matches of a sum, each after the words of its match.
    Matches(OfMatch, Vec<(Vec<String>, Vec<Decimal>)>),
    Start(Position),
    Goals(Vec<Position>),
    Order(Order),
    Box(BoxShape),
    /// That its count is of a part of the search.
    Part(super::Share),
    /// The puzzle that it answers.
    Puzzle(Box<Puzzle>),
    /// A solution that stands beside those that are shown.
    Stored(Sudoku),
    /// What a data set has in its column of answers, where that is no plain sudoku grid.
    Cell(String),
    /// The options of a spec. No answer is ever judged by them.
    Options(Box<SolveOptions>),
    /// That its grid is in another file.
    Linked,
    /// Something that cannot be checked: its name, and its text where that is known.
    Unknown(String, String),
}

/// What may be said of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OfMatch {
    Amounts,
    Total,
    Difference,
}

impl OfMatch {
    /// Its field in a JSON result.
    pub fn key(self) -> &'static str {
        ["amounts", "total", "difference"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Rows,
    Cols,
    Moves,
    CellMoves,
    DeadEnds,
}

impl Measure {
    /// Its field in a JSON result.
    pub fn key(self) -> &'static str {
        ["rows", "cols", "moves", "cell_moves", "dead_ends"][self as usize]
    }

    /// Its value for a grid and the blocks of a route.
    pub fn of(self, grid: &Maze, route: &[Position]) -> Option<u64> {
        let cells = route.iter().filter_map(|&at| super::Lattice::cell_at(at));
        let number = match self {
            Self::Rows => Some(grid.rows()),
            Self::Cols => Some(grid.cols()),
            Self::Moves => route.len().checked_sub(1),
            Self::CellMoves => (!route.is_empty()).then(|| cells.count().saturating_sub(1)),
            Self::DeadEnds => Some(grid.count(Cell::DeadEnd)),
        };
        number.map(|number| number as u64)
    }
}

impl Statement {
    /// In any order, and without the zeros that end a fraction.
    pub fn of_matches(
        of: OfMatch,
        said: impl Iterator<Item = (Vec<Item>, Vec<Decimal>)>,
    ) -> Option<Self> {
        let words = |items: Vec<Item>| items.iter().map(|item| item.text().into_owned()).collect();
        let said = said.map(|(items, numbers)| {
            (words(items), Vec::from_iter(numbers.into_iter().map(Decimal::reduced)))
        });
        let mut said: Vec<(Vec<_>, _)> = said.filter(|(_, numbers)| !numbers.is_empty()).collect();
        said.sort_by(|a, b| a.0.cmp(&b.0));
        (!said.is_empty()).then_some(Self::Matches(of, said))
    }

    /// What it is about, for a message.
    pub fn topic(&self) -> String {
        String::from(match self {
            Self::Status(_) | Self::NoSolution => "the status",
            Self::Count(_) | Self::Found(_) => "the count",
            Self::Route(_) => "the route",
            Self::Measure(of, _) => return format!("`{}`", of.key()),
            Self::Length { .. } => "the length",
            Self::Start(_) => "the start",
            Self::Goals(_) => "the goal",
            Self::Order(_) => "the order",
            Self::Box(_) => "the box",
            Self::Part(_) => "the part",
            Self::Cost(_) => "the cost",
            Self::Matches(of, _) => return format!("`{}`", of.key()),
            Self::Puzzle(_) | Self::Linked => "the puzzle",
            Self::Stored(_) => "the stored solution",
            Self::Cell(_) => "the stored answer",
            Self::Options(_) => "what is asked for",
            Self::Unknown(name, _) => name,
        })
    }

    /// Whether the two say something about the same thing.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Count(_) | Self::Found(_), Self::Count(_) | Self::Found(_)) => true,
            (Self::Measure(own, _), Self::Measure(other, _)) => own == other,
            (Self::Matches(own, _), Self::Matches(other, _)) => own == other,
            (Self::Route(own), Self::Route(other)) => discriminant(own) == discriminant(other),
            _ => discriminant(self) == discriminant(other),
        }
    }
}

impl Claim {
    pub fn new(line: u64, shown: Shown) -> Self {
        Self { line, shown, ..Self::default() }
    }

    pub fn unreadable(error: Error) -> Self {
        Self::new(error.line().unwrap_or(1), Shown::Unreadable(error))
    }

    pub fn of_kind(self, kind: impl Into<Option<Kind>>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    pub fn stating(line: u64, statement: Statement) -> Self {
        Self { line, statements: vec![statement], ..Self::default() }
    }

    /// A line such as `no solution`.
    pub fn placeholder(line: u64, status: Status) -> Self {
        let said =
            if status.is_trouble() { Statement::Status(status) } else { Statement::NoSolution };
        Self::stating(line, said)
    }

    pub fn like(&self, other: &Statement) -> Option<&Statement> {
        self.statements.iter().find(|own| own.is_like(other))
    }

    /// The verdict, where the answer states one.
    pub fn status(&self) -> Option<Status> {
        self.statements.iter().find_map(|statement| match statement {
            Statement::Status(status) => Some(*status),
            Statement::NoSolution => Some(Status::Unsolvable),
            _ => None,
        })
    }

    pub fn count(&self) -> Option<&Count> {
        self.statements.iter().find_map(|statement| match statement {
            Statement::Count(count) | Statement::Found(count) => Some(count),
            _ => None,
        })
    }

    pub fn ways(&self) -> impl Iterator<Item = &Way> {
        self.statements.iter().filter_map(|statement| match statement {
            Statement::Route(way) => Some(way),
            _ => None,
        })
    }

    pub fn has_cost(&self) -> bool {
        self.like(&Statement::Cost(None)).is_some()
    }

    pub fn is_spec(&self) -> bool {
        self.statements.iter().any(|said| matches!(said, Statement::Options(_)))
    }

    pub fn maze(&self) -> Option<&Maze> {
        if let Shown::Maze(grid) = &self.shown { Some(grid) } else { None }
    }

    /// The sudokus that it shows.
    pub fn grids(&self) -> &[Sudoku] {
        if let Shown::Sudokus(grids) = &self.shown { grids } else { &[] }
    }

    /// How many rows of a list it shows.
    pub fn rows(&self) -> usize {
        if let Shown::Rows(rows, _) = &self.shown { rows.len() } else { 0 }
    }

    /// The puzzle that it restates beside its solutions.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.statements.iter().find_map(|statement| match statement {
            Statement::Puzzle(puzzle) => Some(&**puzzle),
            _ => None,
        })
    }

    /// Whether it says, in any way but by silence, that there is no solution.
    pub fn denies(&self) -> bool {
        self.status().is_some_and(|status| !status.has_solution() && !status.is_trouble())
            || self.count().is_some_and(Count::is_zero)
            || self.shown == Shown::EmptyList
    }

    /// Takes in a later part of the same answer.
    pub fn join(&mut self, mut other: Self) {
        if self.extent == Extent::Remark || self.line == 0 {
            (self.line, self.extent) = (other.line, other.extent);
        }
        if self.shown == Shown::Nothing {
            self.shown = other.shown;
        }
        if !self.statements.ends_with(&other.statements) {
            self.statements.append(&mut other.statements);
        }
        self.kind = self.kind.or(other.kind);
        self.name = self.name.take().or(other.name);
        self.conventions = self.conventions.or(other.conventions);
    }

    /// Whether it shows no solution, and says nothing about there being none or how many.
    pub fn is_silent(&self) -> bool {
        let is_bare = matches!(&self.shown, Shown::Rows(rows, _) if rows.len() == 0);
        (is_bare || self.shown == Shown::Nothing) && !self.denies() && self.count().is_none()
    }
}

/// An entry's answer if it has been solved, and otherwise what its record says.
impl From<Entry> for Claim {
    fn from(entry: Entry) -> Self {
        let (line, kind, name) = (entry.line(), Some(entry.kind()), entry.name().map(String::from));
        let maze = entry.puzzle().as_maze().filter(|_| entry.answer.is_some()).cloned();
        let Some(answer) = entry.answer else {
            return Self { line, kind, name, ..of_record(entry.record) };
        };
        let mut statements = vec![Statement::Status(answer.status())];
        let cost = answer.route().and_then(|route| route.cost()?.to_string().parse().ok());
        statements.extend(cost.map(|cost| Statement::Cost(Some(cost))));
        statements.extend(answer.count().cloned().map(Statement::Count));
        let shown =
            maze.map_or_else(|| Shown::of_answer(answer, entry.record.puzzle.kind()), Shown::Maze);
        Self { line, kind, name, shown, statements, extent: Extent::Whole, conventions: None }
    }
}

fn of_record(record: Record) -> Claim {
    let Record { puzzle, options, mut stored, provenance, .. } = record;
    let (expect, mut claim) = (record.expect.unwrap_or_default(), Claim::default());
    let says = &mut claim.statements;
    says.extend(expect.status.map(Statement::Status));
    says.extend(expect.count.map(Statement::Count));
    says.extend(expect.cost.map(|cost| Statement::Cost(Some(cost))));
    says.extend(expect.path.map(|path| Statement::Route(Way::Pairs(path))));
    says.extend(expect.moves.map(|moves| match puzzle.kind().form() == Form::Moves {
        true => Statement::Count(Count::new(moves, None)),
        false => Statement::Measure(Measure::Moves, Some(moves)),
    }));
    let solutions = expect.solutions.map(|all| Shown::of_sequences(&all, &puzzle));
    let solutions = solutions.or_else(|| Some(Shown::Sudokus(vec![stored.take()?])));
    claim.shown = match (&puzzle, solutions) {
        (Puzzle::Maze(maze), solutions) => {
            says.extend(solutions.map(|_| Statement::Unknown("`solutions`".into(), String::new())));
            Shown::Maze(maze.clone())
        }
        (Puzzle::Sudoku(grid), None) if says.is_empty() => Shown::Sudokus(vec![grid.clone()]),
        (_, None) if says.is_empty() => Shown::Problem(puzzle),
        (_, solutions) => {
            says.push(Statement::Puzzle(Box::new(puzzle)));
            solutions.unwrap_or_default()
        }
    };
    says.extend(stored.map(Statement::Stored));
    says.extend(record.stored_answer.map(Statement::Cell));
    says.extend(record.route.map(|route| Statement::Route(Way::Moves(route))));
    let cells = record.data_row.map(|row| row.fields.join("\t")).unwrap_or_default();
    says.extend(
        record.unread.iter().map(|loss| Statement::Unknown(loss.to_string(), cells.clone())),
    );
    says.extend((provenance == Provenance::Link).then_some(Statement::Linked));
    if provenance != Provenance::Grid {
        let options = SolveOptions { start: None, goals: vec![], ..options };
        says.push(Statement::Options(options.into()));
        claim.extent = Extent::Whole;
    }
    claim
}

impl Shown {
    /// About how many bytes it takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Maze(maze) => maze.cells().len(),
            Self::Sudokus(grids) => grids.iter().map(|grid| grid.values().len()).sum(),
            Self::Rows(rows, _) => 8 * rows.len(),
            Self::Nothing | Self::EmptyList | Self::Problem(_) | Self::Unreadable(_) => 0,
        }
    }

    pub fn of_answer(answer: Answer, kind: Kind) -> Self {
        match kind.is_list() {
            true => Self::Rows(answer.rows, LineNumbers::default()),
            false => Self::Sudokus(answer.sudokus),
        }
    }

    /// The solutions of an `[expect]`. A sudoku's is one word, as in `line`.
    pub fn of_sequences(solutions: &[Sequence], puzzle: &Puzzle) -> Self {
        let (mut rows, mut grids) = (RowsBuilder::default(), Vec::new());
        for solution in solutions {
            let items = match solution {
                Sequence::Values(values) => values.clone(),
                Sequence::Text(text) => {
                    text.split_whitespace().filter(|&it| it != "{}").map(Item::of_text).collect()
                }
            };
            let Some(clues) = puzzle.as_sudoku() else {
                rows.push(items.iter().map(Item::text), 0);
                continue;
            };
            let word: String = items.iter().map(Item::text).collect();
            let values = word.chars().map(|symbol| symbol.to_digit(36).unwrap_or(0) as u8);
            match Sudoku::new(clues.shape(), values.collect()) {
                Ok(grid) => grids.push(grid),
                Err(error) => {
                    return Self::Unreadable(error.introduced(&format!("{}: ", quoted(&word))));
                }
            }
        }
        match puzzle.kind().is_list() {
            true => Self::Rows(rows.finish().0, LineNumbers::default()),
            false => Self::Sudokus(grids),
        }
    }
}
