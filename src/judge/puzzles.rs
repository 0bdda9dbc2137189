//! What differs between two puzzles, or between two grids.

use super::drawing::Drawing;
use super::finding::{Finding, Verdict, listed, maze_name, places_where};
use crate::puzzle::wording::counted;
use crate::puzzle::{
    Cell, Constraint, Decimal, Maze, Position, Puzzle, Rule, Rules, Sudoku, Tolls,
};

pub const TITLES: [&str; 2] = ["old", "new"];

/// Only a spec can say what a sudoku's boxes are, and a grid without rules does not deny any.
pub(super) fn puzzles(old: &Puzzle, new: &Puzzle, has_boxes: bool) -> Finding {
    match (old, new) {
        (Puzzle::Sudoku(was), Puzzle::Sudoku(is)) if !has_boxes && was.values() == is.values() => {
            let is_silent = |grid: &Sudoku| grid.is_classic() || is_bare_square(grid);
            if is_silent(was) || is_silent(is) { Finding::default() } else { rules(was, is) }
        }
        (Puzzle::Sudoku(was), Puzzle::Sudoku(is))
            if was.is_full() && was.values() == is.values() =>
        {
            rules(was, is)
        }
        (Puzzle::Sudoku(was), Puzzle::Sudoku(is)) => sudokus(was, is),
        (Puzzle::Maze(was), Puzzle::Maze(is)) => mazes(was, is),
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
    let what = format!("{} {verb}:", counted(cells.len(), "cell"));
    Finding::of_cells(&what, cells, Position::sudoku_name)
        .drawing(|cells| Drawing::of_sudokus(TITLES, [old, new], cells))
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
        Finding::of_cells(&format!("{what} differ at"), cells, Position::sudoku_name)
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
        let cells = places_where(&old.candidates(), &new.candidates(), side, u32::ne);
        return at("the candidates", cells);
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
            let [was, is] = [was, is].map(|tolls| {
                let Tolls { units, places, .. } = &**tolls;
                Vec::from_iter(units.iter().map(|&it| Decimal::new(it.into(), *places).reduced()))
            });
            let cells = places_where(&was, &is, old.cols(), Decimal::ne);
            return Finding::fail(format!("the costs differ at {}", listed(&cells, maze_name)))
                .at(cells);
        }
        (Some(_), None) | (None, Some(_)) if !are_marked => {
            return Finding::fail("only one of the two has costs");
        }
        _ => {}
    }
    let draw = |cells: &[Position]| Drawing::of_mazes(TITLES, [old, new], cells);
    if old.cells() == new.cells() {
        return endpoints.drawing(draw);
    }
    let [was, is] = [old, new].map(|maze| {
        maze.count(Cell::Route).checked_sub(1).map_or("none".into(), |n| counted(n, "move"))
    });
    let [were, are] = [old, new].map(|maze| maze.count(Cell::DeadEnd));
    let differ = |sort: Cell, what: &str| {
        let is_changed = |&a: &Cell, &b: &Cell| (a == sort) != (b == sort);
        Finding::of_cells(
            what,
            places_where(old.cells(), new.cells(), old.cols(), is_changed),
            maze_name,
        )
    };
    differ(Cell::Wall, "the walls differ at")
        .and(differ(Cell::Route, &format!("the route (was {was}, is {is}) differs at")))
        .and(differ(Cell::DeadEnd, &format!("the dead ends (were {were}, are {are}) differ at")))
        .at(places_where(old.cells(), new.cells(), old.cols(), Cell::ne))
        .drawing(draw)
        .and(endpoints)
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
