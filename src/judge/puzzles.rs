//! What differs between two puzzles, or between two grids.

use super::drawing;
use super::finding::{Finding, Verdict, listed, maze_name, places_where};
use crate::puzzle::wording::counted;
use crate::puzzle::{
    Cell, Constraint, Decimal, Maze, Position, Puzzle, Rule, Rules, Sudoku, Tolls,
};

pub const TITLES: [&str; 2] = ["old", "new"];

/// Only a spec can say what a sudoku's boxes are, and a grid without rules does not deny any.
pub(super) fn puzzles(old: &Puzzle, new: &Puzzle, has_boxes: bool) -> Finding {
    match (old.as_sudoku(), new.as_sudoku()) {
        (Some(was), Some(is)) if !has_boxes && was.values() == is.values() => {
            let is_silent = |grid: &Sudoku| grid.is_classic() || is_bare_square(grid);
            if is_silent(was) || is_silent(is) { Finding::default() } else { rules(was, is) }
        }
        (Some(was), Some(is)) if was.is_full() && was.values() == is.values() => rules(was, is),
        (Some(was), Some(is)) => sudokus(was, is),
        _ if old == new => Finding::default(),
        _ => Finding::fail("the two specs state different problems"),
    }
}

pub(super) fn changed(what: &str, was: impl ToString, is: impl ToString) -> Finding {
    Finding::fail(format!("{what} was {} and is {}", was.to_string(), is.to_string()))
}

pub(super) fn sudokus(old: &Sudoku, new: &Sudoku) -> Finding {
    if old.side() != new.side() {
        return changed("the side", old.side(), new.side());
    }
    let cells = places_where(old.values(), new.values(), old.side(), u8::ne);
    if cells.is_empty() {
        // A solution's text need not say what its boxes and rules were.
        return match old.is_full() {
            true => Finding::default(),
            false if old.shape() != new.shape() => changed("the box", old.shape(), new.shape()),
            false => rules(old, new),
        };
    }
    let verb = if cells.len() == 1 { "differs" } else { "differ" };
    let message = format!(
        "{} {verb}: {}",
        counted(cells.len(), "cell"),
        listed(&cells, Position::sudoku_name)
    );
    Finding {
        drawing: drawing::sudokus(TITLES, [old, new], &cells),
        ..Finding::fail(message).at(cells)
    }
    .and(if old.is_full() || new.is_full() { Finding::default() } else { rules(old, new) })
}

/// Whether a grid is a Latin square only because no box fits its side.
fn is_bare_square(grid: &Sudoku) -> bool {
    grid.shape().rows() == 1 && *grid.rules() == Rules::from_iter([Rule::Latin])
}

/// What differs between the rules of two sudokus of one side.
fn rules(old: &Sudoku, new: &Sudoku) -> Finding {
    let (was, is, side) = (old.rules(), new.rules(), old.side());
    let at = |what: &str, mut cells: Vec<Position>| {
        cells.sort_unstable();
        cells.dedup();
        match cells[..] {
            [] => Finding::default(),
            _ => {
                Finding::fail(format!("{what} differ at {}", listed(&cells, Position::sudoku_name)))
                    .at(cells)
            }
        }
    };
    let mut finding = Finding::default();
    let of_whole_grid = |grid: &Sudoku| {
        let jigsaw = (!grid.rules().regions.is_empty()).then(|| "jigsaw".to_owned());
        let all = grid.constraints().iter().filter(|it| it.cells(side).is_empty());
        let names: Vec<_> = all.map(Constraint::label).chain(jigsaw).collect();
        if names.is_empty() { "classic".to_owned() } else { names.join(", ") }
    };
    let [were, are] = [old, new].map(of_whole_grid);
    if were != are {
        finding = Finding::fail(format!("the rules were {were} and are {are}"));
    }
    finding =
        finding.and(at("the regions", places_where(&was.regions, &is.regions, side, char::ne)));
    for (what, are_cages) in [("the cages", true), ("the constraints", false)] {
        let lone = |own: &Sudoku, other: &Sudoku| -> Vec<_> {
            let lone = own.constraints().iter().filter(|it| !other.constraints().contains(it));
            let lone = lone.filter(|it| matches!(it, Constraint::Cage(_)) == are_cages);
            lone.flat_map(|it| it.cells(side)).collect()
        };
        finding = finding.and(at(what, [lone(old, new), lone(new, old)].concat()));
    }
    // Candidates follow the clues and the other rules, and would only say again that those differ.
    if finding.verdict == Verdict::Pass
        && old.values() == new.values()
        && was.candidates != is.candidates
    {
        return at(
            "the candidates",
            places_where(&old.candidates(), &new.candidates(), side, u32::ne),
        );
    }
    finding
}

pub(super) fn mazes(old: &Maze, new: &Maze) -> Finding {
    let size = |maze: &Maze| format!("{}×{}", maze.rows(), maze.cols());
    if size(old) != size(new) {
        return changed("the size", size(old), size(new));
    }
    let endpoints = endpoints(old, new);
    let are_marked = old.has_marks() || new.has_marks();
    match (&old.tolls, &new.tolls) {
        (Some(was), Some(is)) if was != is => {
            let cost = |tolls: &Tolls| {
                Vec::from_iter(
                    tolls.units.iter().map(|&it| Decimal::new(it.into(), tolls.places).reduced()),
                )
            };
            let cells = places_where(&cost(was), &cost(is), old.cols(), Decimal::ne);
            return Finding::fail(format!("the costs differ at {}", listed(&cells, maze_name)))
                .at(cells);
        }
        (Some(_), None) | (None, Some(_)) if !are_marked => {
            return Finding::fail("only one of the two has costs");
        }
        _ => {}
    }
    if old.cells() == new.cells() {
        return Finding {
            drawing: drawing::mazes(TITLES, [old, new], &endpoints.cells),
            ..endpoints
        };
    }
    let places = |sort: Cell| {
        places_where(old.cells(), new.cells(), old.cols(), |&a, &b| (a == sort) != (b == sort))
    };
    let cells = places_where(old.cells(), new.cells(), old.cols(), Cell::ne);
    let mut said = Vec::new();
    let [walls, route, dead_ends] = [Cell::Wall, Cell::Route, Cell::DeadEnd].map(places);
    if !walls.is_empty() {
        said.push(format!("the walls differ at {}", listed(&walls, maze_name)));
    }
    if !route.is_empty() {
        let length = |maze: &Maze| {
            maze.count(Cell::Route).checked_sub(1).map_or("none".into(), |n| counted(n, "move"))
        };
        let lengths = format!("was {}, is {}", length(old), length(new));
        said.push(format!("the route ({lengths}) differs at {}", listed(&route, maze_name)));
    }
    if !dead_ends.is_empty() {
        let (were, are) = (old.count(Cell::DeadEnd), new.count(Cell::DeadEnd));
        said.push(format!(
            "the dead ends (were {were}, are {are}) differ at {}",
            listed(&dead_ends, maze_name)
        ));
    }
    let drawing = drawing::mazes(TITLES, [old, new], &cells);
    Finding { drawing, ..Finding::fail(said.join("; ")).at(cells) }.and(endpoints)
}

pub(super) fn endpoints(old: &Maze, new: &Maze) -> Finding {
    let ends = |maze: &Maze| match maze.known_endpoints() {
        Some(ends) => [vec![ends.start], ends.goals],
        None => [Vec::from_iter(maze.start), maze.goals.clone()],
    };
    let text = |cells: &[Position]| {
        if cells.is_empty() { "unknown".into() } else { listed(cells, maze_name) }
    };
    let pairs = ["the start", "the goal"].into_iter().zip(ends(old).into_iter().zip(ends(new)));
    let moved: Vec<_> = pairs.filter(|(_, (was, is))| was != is).collect();
    let mut cells: Vec<_> =
        moved.iter().flat_map(|(_, (was, is))| was.iter().chain(is)).copied().collect();
    cells.sort_unstable();
    cells.dedup();
    let findings = moved.iter().map(|(what, (was, is))| changed(what, text(was), text(is)));
    findings.fold(Finding::default(), Finding::and).at(cells)
}
