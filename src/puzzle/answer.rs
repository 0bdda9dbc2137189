//! What solving finds, and the stream that carries it from a solver to a writer.

use super::{Count, Item, Maze, Order, Puzzle, Route, Rows, Status, Stopped, Sudoku, Vocabulary};

/// What is known about a puzzle once its solutions have gone to the sink.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub status: Status,
    /// The cause of a clash, a timeout or an error.
    pub message: Option<String>,
    pub count: Option<Count>,
    pub route: Option<Route>,
    /// The order that a maze search took.
    pub order: Order,
    /// A maze as the search leaves it, with its marks and its endpoints.
    pub marked: Option<Box<Puzzle>>,
}

impl Outcome {
    pub fn new(status: Status) -> Self {
        Self {
            status,
            message: None,
            count: None,
            route: None,
            order: Order::default(),
            marked: None,
        }
    }

    /// The marks of a scenario, which are not made until they are to be shown.
    pub fn drawn_on(&self, maze: &Maze, options: &super::SolveOptions) -> Option<Maze> {
        let mut marked = maze.with_route(self.route.as_ref()?.positions());
        marked.override_endpoints(options);
        Some(marked)
    }

    pub fn with_message(status: Status, message: String) -> Self {
        Self { message: Some(message), ..Self::new(status) }
    }
}

/// Rows that share a prefix and differ in their last `width` values.
pub struct Block<'a> {
    pub prefix: &'a [u32],
    /// The indices that the tails choose from.
    pub pool: &'a [u32],
    /// Each row's tail in turn, as `width` places in the pool.
    pub tails: &'a [u16],
    pub width: usize,
}

impl Block<'_> {
    /// Visits its rows one by one.
    pub fn each_row<E>(&self, mut visit: impl FnMut(&[u32]) -> Result<(), E>) -> Result<(), E> {
        let mut row = self.prefix.to_vec();
        self.tails.chunks_exact(self.width).try_for_each(|tail| {
            row.truncate(self.prefix.len());
            row.extend(tail.iter().map(|&place| self.pool[usize::from(place)]));
            visit(&row)
        })
    }
}

/// Takes solutions as a solver finds them. A row is indices into the puzzle's [`Vocabulary`].
pub trait Sink {
    fn sudoku(&mut self, solution: &Sudoku) -> Result<(), Stopped>;

    /// One row, whose first `unchanged` values are those of the row or block prefix before it.
    fn row(&mut self, row: &[u32], unchanged: usize) -> Result<(), Stopped>;

    fn block(&mut self, block: &Block) -> Result<(), Stopped> {
        block.each_row(|row| self.row(row, 0))
    }
}

/// What solving one puzzle found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) outcome: Outcome,
    pub(crate) sudokus: Vec<Sudoku>,
    pub(crate) rows: Rows,
}

impl Answer {
    /// An answer with no solutions yet, to collect them as a [`Sink`].
    pub(crate) fn new(status: Status, vocabulary: Vocabulary) -> Self {
        let rows = Rows::of(vocabulary);
        Self { outcome: Outcome::new(status), sudokus: Vec::new(), rows }
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        self.outcome.status
    }

    /// The number of solutions, if it was asked for.
    pub fn count(&self) -> Option<&Count> {
        self.outcome.count.as_ref()
    }

    /// A maze's route, if it has one.
    pub fn route(&self) -> Option<&Route> {
        self.outcome.route.as_ref()
    }

    /// A maze with its route and dead ends marked.
    pub fn maze(&self) -> Option<&Maze> {
        self.outcome.marked.as_ref()?.as_maze()
    }

    /// The cause of a clash or a timeout.
    pub fn message(&self) -> Option<&str> {
        self.outcome.message.as_deref()
    }

    /// The solutions of a sudoku that were asked for, the smallest first.
    pub fn sudokus(&self) -> &[Sudoku] {
        &self.sudokus
    }

    /// The solutions of any other kind that were asked for, in order.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Item>> + '_ {
        self.rows.iter().map(|row| self.rows.items(&row))
    }

    /// Sends the solutions to a sink, as the solver did.
    pub(crate) fn replay(&self, sink: &mut dyn Sink) -> Result<(), Stopped> {
        self.sudokus.iter().try_for_each(|solution| sink.sudoku(solution))?;
        self.rows.iter().try_for_each(|row| sink.row(&row, 0))
    }
}

impl Sink for Answer {
    fn sudoku(&mut self, solution: &Sudoku) -> Result<(), Stopped> {
        self.sudokus.push(solution.clone());
        Ok(())
    }

    fn row(&mut self, row: &[u32], _: usize) -> Result<(), Stopped> {
        self.rows.push(row);
        Ok(())
    }
}
