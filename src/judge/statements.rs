//! What differs between the statements of two answers. Where only one makes a statement, it is held
//! to what the other shows.

use std::collections::HashMap;

use super::finding::{Finding, listed, maze_name, or_null};
use super::puzzles::{changed, puzzles, sudokus};
use crate::puzzle::cost::COST_SLACK;
use crate::puzzle::wording::quoted;
use crate::puzzle::{
    Cell, Claim, Extent, Form, Maze, Measure, Position, Shown, SolveOptions, Statement, Status,
    Sudoku,
};

pub(super) fn differences(old: &Claim, new: &Claim) -> Finding {
    let of_old =
        old.statements.iter().map(|said| Pair { said, own: old, other: new, is_old: true });
    // What both say has been compared from the old side, unless the new one says it twice.
    let is_left = |&said: &&Statement| old.like(said).is_none() || new.like(said) != Some(said);
    let of_new = new.statements.iter().filter(is_left);
    let of_new = of_new.map(|said| Pair { said, own: new, other: old, is_old: false });
    of_old.chain(of_new).map(Pair::compare).fold(Finding::default(), Finding::and)
}

/// A statement of one answer, and the other answer.
struct Pair<'a> {
    said: &'a Statement,
    own: &'a Claim,
    other: &'a Claim,
    is_old: bool,
}

impl Pair<'_> {
    fn compare(self) -> Finding {
        let (same, are_specs) = (Finding::default(), self.own.is_spec() && self.other.is_spec());
        let have_mazes = self.own.maze().and(self.other.maze()).is_some();
        match (self.said, self.other.like(self.said)) {
            (Statement::Unknown(name, _), _) => Finding::unchecked(name),
            (said, Some(theirs)) if said == theirs => same,
            // These are compared with the solutions.
            (Statement::Route(_) | Statement::NoSolution, _) => same,
            (Statement::Start(_) | Statement::Goals(_), _) if have_mazes => same,
            (Statement::Linked, _) if shows_solution(self.own) => {
                Finding::error("an answer has to hold its own grid, and this one names a file")
            }
            (Statement::Puzzle(own), Some(Statement::Puzzle(theirs))) => {
                let [old, new] = self.in_order([own, theirs]);
                puzzles(old, new, are_specs).introduced("in the puzzle, ")
            }
            (Statement::Linked | Statement::Puzzle(_), _) => same,
            (Statement::Stored(own), Some(Statement::Stored(theirs))) => {
                let [old, new] = self.in_order([own, theirs]);
                sudokus(old, new).introduced("in the stored solution, ")
            }
            (
                Statement::Count(own) | Statement::Found(own),
                Some(Statement::Count(theirs) | Statement::Found(theirs)),
            ) if own == theirs => same,
            (Statement::Cost(Some(own)), Some(Statement::Cost(Some(theirs))))
                if own.places() != theirs.places()
                    && (own.to_f64() - theirs.to_f64()).abs()
                        <= own.rounding().max(theirs.rounding()) + COST_SLACK * own.to_f64() =>
            {
                same
            }
            (Statement::Matches(of, own), Some(Statement::Matches(_, theirs))) => {
                let theirs: HashMap<_, _> = theirs.iter().map(|it| (&it.0, &it.1)).collect();
                let unlike = own.iter().find(|it| theirs.get(&it.0).is_some_and(|&at| *at != it.1));
                unlike.map_or(same, |(words, _)| {
                    Finding::fail(format!(
                        "`{}` differs for {}",
                        of.key(),
                        quoted(&words.join(" "))
                    ))
                })
            }
            (_, Some(theirs)) => self.changed(&text(theirs)),
            // Between two specs, whatever one leaves out is a difference.
            (_, None) if are_specs => self.changed("not given"),
            (_, None) => self.alone(),
        }
    }

    /// Holds a statement that the other answer does not make to what that answer shows.
    fn alone(&self) -> Finding {
        let Self { said, own, other, .. } = *self;
        let (same, unchecked) = (Finding::default(), Finding::unchecked(said.topic()));
        let are_parts = own.extent != Extent::Whole && other.extent != Extent::Whole;
        match said {
            Statement::Status(status) => self.status(*status),
            Statement::Part(_) if other.extent == Extent::Whole => self.changed("not given"),
            Statement::Cost(None) if !shows_solution(other) => same,
            Statement::Count(count) | Statement::Found(count) => match count.to_u128() {
                // A program may close its list with the length, which says nothing more.
                Some(count) if count > 0 && count == own.rows() as u128 => same,
                _ if count.is_zero() && !shows_solution(other) => same,
                _ if are_parts && !own.grids().is_empty() => unchecked,
                _ => self.changed("not given"),
            },
            &Statement::Measure(of, number) => match (other.maze(), route_of(other)) {
                (Some(grid), Some(route)) => match of.of(grid, &route) {
                    theirs if theirs == number => same,
                    theirs => self.changed(&or_null(theirs)),
                },
                (None, Some(route))
                    if of == Measure::Moves && (route.len() as u64).checked_sub(1) != number =>
                {
                    self.changed(&route.len().saturating_sub(1).to_string())
                }
                _ => unchecked,
            },
            &Statement::Length { number, may_be_cells } => {
                match route_of(other).map(|it| it.len() as u64) {
                    Some(cells)
                        if cells == number.wrapping_add(1) || may_be_cells && cells == number =>
                    {
                        same
                    }
                    Some(cells) => self.changed(&cells.saturating_sub(1).to_string()),
                    None => unchecked,
                }
            }
            Statement::Stored(grid)
                if other.grids().iter().any(|it| it.values() == grid.values()) =>
            {
                same
            }
            Statement::Cell(cell) if cell.trim().is_empty() => same,
            Statement::Cell(_) if other.grids().iter().any(Sudoku::is_full) => {
                self.changed("a grid")
            }
            Statement::Options(options)
                if **options != SolveOptions::default() && own.status().is_none() =>
            {
                Finding::unchecked("the options")
            }
            // These say how the answer was found, and only our results have a place for them.
            Statement::Options(_) | Statement::Order(_) | Statement::Box(_) => same,
            Statement::Start(_) | Statement::Goals(_) => same,
            Statement::Part(_) | Statement::Cost(_) | Statement::Matches(..) => unchecked,
            Statement::Stored(_) | Statement::Cell(_) | Statement::Unknown(..) => unchecked,
            Statement::Route(_)
            | Statement::NoSolution
            | Statement::Linked
            | Statement::Puzzle(_) => same,
        }
    }

    /// Text says less than JSON does: it has no word for `multiple` or `clash`.
    fn status(&self, own: Status) -> Finding {
        let other = self.other;
        let is_empty =
            matches!(&other.shown, Shown::Rows(..)) || other.maze().is_some_and(Maze::has_marks);
        let theirs = if shows_solution(other) || other.count().is_some_and(|it| !it.is_zero()) {
            Status::Solved
        } else if other.denies() || is_empty {
            // A tower of no disks is solved by no moves.
            Status::solved_if(self.own.kind.is_some_and(|kind| kind.form() == Form::Moves))
        } else if own.is_trouble() {
            return self.changed("not given");
        } else {
            return Finding::unchecked("the status");
        };
        let is_same = !own.is_trouble() && own.has_solution() == theirs.has_solution();
        if is_same { Finding::default() } else { self.changed(theirs.name()) }
    }

    fn in_order<T>(&self, [own, theirs]: [T; 2]) -> [T; 2] {
        if self.is_old { [own, theirs] } else { [theirs, own] }
    }

    fn changed(&self, theirs: &str) -> Finding {
        let [was, is] = self.in_order([text(self.said), theirs.to_owned()]);
        changed(&self.said.topic(), was, is)
    }
}

fn shows_solution(claim: &Claim) -> bool {
    match &claim.shown {
        Shown::Maze(grid) if grid.count(Cell::Route) > 0 => true,
        Shown::Sudokus(grids) => grids.iter().any(|grid| grid.is_full()),
        Shown::Rows(rows, _) => rows.len() > 0,
        _ => {
            route_of(claim).is_some_and(|route| !route.is_empty())
                || claim.statements.iter().any(|said| matches!(said, Statement::Cost(Some(_))))
        }
    }
}

/// The blocks of a claim's route, in any order, for their number.
fn route_of(claim: &Claim) -> Option<Vec<Position>> {
    match (&claim.shown, claim.ways().next()) {
        (Shown::Maze(grid), _) if grid.has_marks() => {
            Some(grid.positions_of(Cell::Route).collect())
        }
        (_, way) => way.map(|way| way.blocks(Position::new(1, 1), Default::default())),
    }
}

fn text(statement: &Statement) -> String {
    match statement {
        Statement::Status(status) => status.to_string(),
        Statement::Count(count) | Statement::Found(count) => count.to_string(),
        Statement::Measure(_, number) => or_null(*number),
        Statement::Length { number, .. } => number.to_string(),
        Statement::Start(at) => at.to_string(),
        Statement::Goals(goals) => listed(goals, maze_name),
        Statement::Order(order) => order.to_string(),
        Statement::Box(shape) => shape.to_string(),
        Statement::Part(part) => part.to_string(),
        Statement::Cost(cost) => or_null(*cost),
        Statement::Stored(grid) => grid.line(),
        Statement::Cell(cell) => quoted(cell),
        Statement::Options(options) => options.worded(),
        Statement::NoSolution
        | Statement::Route(_)
        | Statement::Puzzle(_)
        | Statement::Linked
        | Statement::Matches(..)
        | Statement::Unknown(..) => "given".into(),
    }
}
