//! What is known of an answer before it is read, and whether a claim looks like that answer.

use crate::kind::{self, Judge};
use crate::puzzle::{
    Cell, Claim, Conventions, Form, Item, Kind, Maze, Puzzle, Record, Rows, Shown, Statement,
    Status, Sudoku,
};

/// What follows an answer in its text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Next {
    #[default]
    Nothing,
    /// A grid of the same kind, which may follow without an empty line.
    Alike,
    /// Something else, after an empty line.
    Other,
}

/// Each answer is framed by its own puzzle, or else by the answer that it is compared with.
#[derive(Clone, Copy, Default)]
pub struct Frame<'a> {
    pub kind: Option<Kind>,
    pub puzzle: Option<&'a Puzzle>,
    /// The answer that it should be the same as.
    pub known: Option<&'a Claim>,
    /// How many solutions it may list.
    pub most: u64,
    pub counts: bool,
    pub follows_another: bool,
    pub next: Next,
}

impl<'a> Frame<'a> {
    pub fn of(record: &'a Record) -> Self {
        let (kind, options) = (record.puzzle.kind(), &record.options);
        let (most, counts) = (options.most_listed(kind), options.counts());
        Self { puzzle: Some(&record.puzzle), most, counts, ..Self::of_kind(Some(kind)) }
    }

    /// The frame of an answer whose puzzle is not at hand.
    pub fn of_kind(kind: Option<Kind>) -> Self {
        Self { kind, most: 1, ..Self::default() }
    }

    pub fn like(known: &'a Claim) -> Self {
        let counts = known.count().is_some();
        let most = match &known.shown {
            Shown::Sudokus(grids) if !grids.is_empty() => grids.len() as u64,
            Shown::Sudokus(_) | Shown::Nothing if counts => 0,
            _ => 1,
        };
        Self { known: Some(known), most, counts, ..Self::of_kind(known.kind) }
    }

    /// The same, for a text that holds no other answer.
    pub fn alone(&self) -> Self {
        Self { follows_another: false, next: Next::Nothing, ..*self }
    }

    pub fn form(&self) -> Option<Form> {
        self.kind.map(Kind::form)
    }

    pub fn is_list(&self) -> bool {
        self.kind.is_some_and(Kind::is_list)
    }

    pub fn maze(&self) -> Option<&'a Maze> {
        self.puzzle.map_or_else(|| self.known?.maze(), Puzzle::as_maze)
    }

    pub fn sudoku(&self) -> Option<&'a Sudoku> {
        self.puzzle.map_or_else(|| self.known?.grids().first(), Puzzle::as_sudoku)
    }

    /// The rows and the columns of its grid.
    pub fn size(&self) -> Option<(usize, usize)> {
        let of_maze = self.maze().map(|maze| (maze.rows(), maze.cols()));
        of_maze.or(self.sudoku().map(|grid| (grid.side(), grid.side())))
    }

    /// Whether the answer is a bare cost, as a scenario's is.
    pub fn wants_cost(&self) -> bool {
        match (self.puzzle, self.known) {
            (None, Some(known)) => known.has_cost() && self.maze().is_none_or(|it| it.is_scenario),
            _ => self.maze().is_some_and(|maze| maze.is_scenario),
        }
    }

    /// Whether a claim looks as if it were meant for this frame. That only chooses what is compared
    /// with what, and never gives a verdict.
    pub fn fits(&self, claim: &Claim) -> bool {
        match (self.known, self.puzzle) {
            (Some(known), _) => resembles(known, claim),
            (None, Some(puzzle)) => answers(puzzle, claim),
            (None, None) => claim.status() == Some(Status::Error),
        }
    }
}

pub fn keeps_clues(clues: &Sudoku, grid: &Sudoku) -> bool {
    let mut cells = clues.values().iter().zip(grid.values());
    clues.side() == grid.side() && cells.all(|(&clue, &value)| clue == 0 || clue == value)
}

fn first_row(rows: &Rows) -> Option<Vec<Item>> {
    rows.iter().next().map(|row| rows.items(&row))
}

fn resembles(known: &Claim, claim: &Claim) -> bool {
    let cost = |claim: &Claim| match claim.like(&Statement::Cost(None))? {
        Statement::Cost(cost) => cost.map(|cost| cost.to_f64()),
        _ => None,
    };
    match (&known.shown, &claim.shown) {
        (Shown::Maze(was), Shown::Maze(is)) => was.cells() == is.cells(),
        (Shown::Sudokus(was), Shown::Sudokus(is)) if !was.is_empty() => {
            is.first().is_some_and(|is| is.values() == was[0].values())
        }
        (Shown::Rows(was, _), Shown::Rows(is, _)) if was.len() > 0 => {
            let texts =
                |rows| first_row(rows).map(|it| Vec::from_iter(it.iter().map(Item::to_string)));
            texts(was) == texts(is)
        }
        (Shown::Problem(was), Shown::Problem(is)) => was == is,
        (Shown::Unreadable(was), Shown::Unreadable(is)) => was.message() == is.message(),
        _ => match (cost(known).zip(cost(claim)), known.count(), known.ways().next()) {
            (Some((was, is)), ..) => (was - is).abs() <= 1e-4 * was,
            (_, Some(count), _) => claim.count() == Some(count),
            _ if known.denies() => claim.denies(),
            (.., Some(way)) => claim.ways().next() == Some(way),
            _ => false,
        },
    }
}

fn answers(puzzle: &Puzzle, claim: &Claim) -> bool {
    if let Some((clues, restated)) = puzzle.as_sudoku().zip(claim.puzzle()) {
        return restated.as_sudoku().is_some_and(|grid| grid.values() == clues.values());
    }
    match (kind::of(puzzle).judge(puzzle.kind()), &claim.shown) {
        (Judge::Grids(clues), _) => claim.grids().first().is_some_and(|it| keeps_clues(clues, it)),
        (Judge::Route(maze), shown) => maze.known_endpoints().is_some_and(|ends| match shown {
            Shown::Maze(grid) => grid.has_walls_of(maze) && grid.cell(ends.start) != Cell::Open,
            _ => claim.ways().any(|way| {
                claim.conventions.unwrap_or(Conventions::OURS).iter().any(|convention| {
                    let path = way.blocks(ends.start, convention);
                    path.first() == Some(&ends.start)
                        && path.last().is_some_and(|at| ends.goals.contains(at))
                        && !path.iter().any(|&at| maze.is_wall(at))
                })
            }),
        }),
        (Judge::Rows(rules), Shown::Rows(rows, _)) => first_row(rows).is_some_and(|row| {
            let values: Result<Vec<_>, _> = row.iter().map(|item| rules.value(item)).collect();
            values.is_ok_and(|mut values| {
                if !rules.is_ordered() {
                    values.sort_unstable();
                }
                rules.check(&values).is_ok()
            })
        }),
        (Judge::Moves(tower), Shown::Rows(rows, _)) => first_row(rows).is_some_and(|row| {
            matches!(&row[..], [Item::Integer(1), from, _] if from.text() == tower.pegs()[0].text())
        }),
        (Judge::Rows(_) | Judge::Moves(_), _) => false,
    }
}
