//! What differs between the statements of two answers. Where only one makes a statement, it is held
//! to what the other shows.

use std::collections::HashMap;

use super::finding::{Finding, listed, maze_name};
use super::puzzles::{changed, puzzles, sudokus};
use crate::puzzle::cost::COST_SLACK;
use crate::puzzle::wording::quoted;
use crate::puzzle::{
    Cell, Claim, Extent, Form, Measure, Position, Shown, SolveOptions, Statement, Status,
};

pub(super) fn differences(old: &Claim, new: &Claim) -> Finding {
    let are_specs = is_spec(old) && is_spec(new);
    let of_old = old.statements.iter().map(|said| Pair {
        said,
        own: old,
        other: new,
        is_old: true,
        are_specs,
    });
    let of_new = new.statements.iter().map(|said| Pair {
        said,
        own: new,
        other: old,
        is_old: false,
        are_specs,
    });
    // What both say has been compared from the old side, unless the new one says it twice.
    let is_left =
        |pair: &Pair| old.like(pair.said).is_none() || new.like(pair.said) != Some(pair.said);
    of_old.chain(of_new.filter(is_left)).map(Pair::compare).fold(Finding::default(), Finding::and)
}

pub(super) fn is_spec(claim: &Claim) -> bool {
    claim.statements.iter().any(|said| matches!(said, Statement::Options(_)))
}

/// A statement of one answer, and the other answer.
struct Pair<'a> {
    said: &'a Statement,
    own: &'a Claim,
    other: &'a Claim,
    is_old: bool,
    /// Between two specs, whatever one leaves out is a difference.
    are_specs: bool,
}

impl Pair<'_> {
    fn compare(self) -> Finding {
        let (other, same) = (self.other, Finding::default());
        let theirs = other.like(self.said);
        let grid = if let Shown::Maze(grid) = &other.shown { Some(grid) } else { None };
        let route = || {
            route_of(other)
                .filter(|_| grid.is_none_or(|it| it.has_marks()) || other.ways().next().is_some())
        };
        match (self.said, theirs) {
            (Statement::Unknown(name), _) => Finding::unchecked(name),
            (said, Some(theirs)) if said == theirs => same,
            // These are compared with the solutions.
            (Statement::Route(_) | Statement::NoSolution, _) => same,
            (Statement::Start(_) | Statement::Goals(_), _)
                if grid.is_some() && matches!(self.own.shown, Shown::Maze(_)) =>
            {
                same
            }
            (Statement::Linked, _) if shows_solution(self.own) => {
                Finding::error("an answer has to hold its own grid, and this one names a file")
            }
            (Statement::Linked, _) => same,
            (Statement::Puzzle(own), Some(Statement::Puzzle(theirs))) => {
                let [old, new] = self.in_order([own, theirs]);
                puzzles(old, new, self.are_specs).introduced("in the puzzle, ")
            }
            (Statement::Puzzle(_), _) => same,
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
                let theirs: HashMap<_, _> =
                    theirs.iter().map(|(words, numbers)| (words, numbers)).collect();
                match own.iter().find(|(words, own)| theirs.get(words).is_some_and(|&it| it != own))
                {
                    Some((words, _)) => Finding::fail(format!(
                        "`{}` differs for {}",
                        of.key(),
                        quoted(&words.join(" "))
                    )),
                    None => same,
                }
            }
            (_, Some(theirs)) => self.changed(&text(theirs)),
            (_, None) if self.are_specs => self.changed("not given"),
            (Statement::Status(status), None) => self.status(*status),
            (Statement::Part(_), None) if other.extent == Extent::Whole => {
                self.changed("not given")
            }
            (Statement::Part(_), None) => Finding::unchecked("the part"),
            (Statement::Cost(None), None) if !shows_solution(other) => same,
            (Statement::Cost(_) | Statement::Matches(..), None) => {
                Finding::unchecked(topic(self.said))
            }
            (Statement::Count(count) | Statement::Found(count), None) => match &self.own.shown {
                // A program may close its list with the length, which says nothing more.
                Shown::Rows(rows, _)
                    if rows.len() > 0 && count.to_u128() == Some(rows.len() as u128) =>
                {
                    same
                }
                _ if count.is_zero() && !shows_solution(other) => same,
                Shown::Sudokus(grids)
                    if !grids.is_empty()
                        && self.own.extent != Extent::Whole
                        && other.extent != Extent::Whole =>
                {
                    Finding::unchecked("the count")
                }
                _ => self.changed("not given"),
            },
            (&Statement::Measure(of, own), None) => match (grid, route()) {
                (Some(grid), Some(route)) if of.of(grid, &route) != own => {
                    self.changed(&text(&Statement::Measure(of, of.of(grid, &route))))
                }
                (Some(_), Some(_)) => same,
                (None, Some(route))
                    if of == Measure::Moves
                        && route.len().checked_sub(1).map(|it| it as u64) != own =>
                {
                    self.changed(&route.len().saturating_sub(1).to_string())
                }
                _ => Finding::unchecked(topic(self.said)),
            },
            (&Statement::Length { number, may_be_cells }, None) => {
                match route().map(|it| it.len() as u64) {
                    Some(cells) if cells == number + 1 || may_be_cells && cells == number => same,
                    Some(cells) => self.changed(&cells.saturating_sub(1).to_string()),
                    None => Finding::unchecked("the length"),
                }
            }
            (Statement::Stored(own), None) => match &other.shown {
                Shown::Sudokus(grids) if grids.iter().any(|grid| grid.values() == own.values()) => {
                    same
                }
                _ => Finding::unchecked("the stored solution"),
            },
            (Statement::Cell(own), None) if own.trim().is_empty() => same,
            (Statement::Cell(_), None) => Finding::unchecked(topic(self.said)),
            (Statement::Options(own), None)
                if **own != SolveOptions::default() && self.own.status().is_none() =>
            {
                Finding::unchecked("the options")
            }
            // These say how the answer was found, and only our results have a place for them.
            (Statement::Options(_) | Statement::Order(_) | Statement::Box(_), None) => same,
            (Statement::Start(_) | Statement::Goals(_), None) => same,
        }
    }

    /// Text says less than JSON does: it has no word for `multiple` or `clash`.
    fn status(&self, own: Status) -> Finding {
        let is_empty = matches!(&self.other.shown, Shown::Rows(rows, _) if rows.len() == 0)
            || matches!(&self.other.shown, Shown::Maze(grid) if grid.has_marks());
        let is_solved =
            shows_solution(self.other) || self.other.count().is_some_and(|it| !it.is_zero());
        let is_trivial = self.own.kind.is_some_and(|kind| kind.form() == Form::Moves);
        let theirs = match () {
            () if is_solved => Status::Solved,
            () if self.other.denies() || is_empty => {
                if is_trivial {
                    Status::Solved
                } else {
                    Status::Unsolvable
                }
            }
            () if own.is_trouble() => return self.changed("not given"),
            () => return Finding::unchecked("the status"),
        };
        let is_same = !own.is_trouble() && own.has_solution() == theirs.has_solution();
        if is_same { Finding::default() } else { self.changed(theirs.name()) }
    }

    fn in_order<T>(&self, [own, theirs]: [T; 2]) -> [T; 2] {
        if self.is_old { [own, theirs] } else { [theirs, own] }
    }

    fn changed(&self, theirs: &str) -> Finding {
        let [was, is] = self.in_order([text(self.said), theirs.to_owned()]);
        changed(&topic(self.said), was, is)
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

fn topic(statement: &Statement) -> String {
    String::from(match statement {
        Statement::Status(_) | Statement::NoSolution => "the status",
        Statement::Count(_) | Statement::Found(_) => "the count",
        Statement::Route(_) => "the route",
        Statement::Measure(of, _) => return format!("`{}`", of.key()),
        Statement::Length { .. } => "the length",
        Statement::Start(_) => "the start",
        Statement::Goals(_) => "the goal",
        Statement::Order(_) => "the order",
        Statement::Box(_) => "the box",
        Statement::Part(_) => "the part",
        Statement::Cost(_) => "the cost",
        Statement::Matches(of, _) => return format!("`{}`", of.key()),
        Statement::Puzzle(_) | Statement::Linked => "the puzzle",
        Statement::Stored(_) => "the stored solution",
        Statement::Cell(_) => "the stored answer",
        Statement::Options(_) => "what is asked for",
        Statement::Unknown(name) => name,
    })
}

fn text(statement: &Statement) -> String {
    match statement {
        Statement::Status(status) => status.to_string(),
        Statement::Count(count) | Statement::Found(count) => count.to_string(),
        Statement::Measure(_, number) => number.map_or("null".into(), |number| number.to_string()),
        Statement::Length { number, .. } => number.to_string(),
        Statement::Start(at) => at.to_string(),
        Statement::Goals(goals) => listed(goals, maze_name),
        Statement::Order(order) => order.to_string(),
        Statement::Box(shape) => shape.to_string(),
        Statement::Part(part) => part.to_string(),
        Statement::Cost(cost) => cost.map_or("null".into(), |cost| cost.to_string()),
        Statement::Stored(grid) => grid.line(),
        Statement::Cell(cell) => quoted(cell),
        Statement::Options(options) => options.worded(),
        Statement::NoSolution
        | Statement::Route(_)
        | Statement::Puzzle(_)
        | Statement::Linked
        | Statement::Matches(..)
        | Statement::Unknown(_) => "given".into(),
    }
}
