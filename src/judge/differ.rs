//! What differs between two answers.

use std::borrow::Cow;

use super::finding::{Finding, Verdict, maze_name};
use super::puzzles::{TITLES, changed, endpoints, mazes, puzzles, sudokus};
use super::{lists, statements};
use crate::puzzle::wording::counted;
use crate::puzzle::{
    Cell, Claim, Convention, Conventions, Entry, Kind, Maze, Position, Puzzle, Shown, Statement,
    Status, Way,
};

/// Compares two entries by content: their answers if they have been solved, and else their puzzles.
pub fn diff(old: &Entry, new: &Entry) -> Finding {
    claims(&Claim::from(old.clone()), &Claim::from(new.clone()), false)
}

pub fn claims(old: &Claim, new: &Claim, unordered: bool) -> Finding {
    for (claim, title) in [old, new].into_iter().zip(TITLES) {
        if let Shown::Unreadable(error) = &claim.shown {
            return Finding {
                hint: error.advice().cloned(),
                ..Finding::error(format!("the {title} one cannot be read: {error}"))
            };
        }
    }
    if let (Some(was), Some(is)) = (old.kind, new.kind)
        && was != is
    {
        return changed("the kind", was, is);
    }
    // A puzzle that stands alone is compared with the puzzle that the other side restates.
    let alone = |claim: &Claim| match &claim.shown {
        _ if claim.puzzle().is_some() => None,
        Shown::Problem(puzzle) => Some(puzzle.clone()),
        Shown::Sudokus(grids) if grids.len() == 1 && !grids[0].is_full() => {
            Some(Puzzle::Sudoku(grids[0].clone()))
        }
        _ => None,
    };
    let are_specs = old.is_spec() && new.is_spec();
    let restated = match [old, new].map(|claim| (alone(claim), claim.puzzle().cloned())) {
        [(Some(was), _), (_, Some(is))] => Some((was, is, ["not given", "given"])),
        [(_, Some(was)), (Some(is), _)] => Some((was, is, ["given", "not given"])),
        _ => None,
    };
    if let Some((was, is, [had, has])) = restated {
        let has_place = |claim: &Claim| claim.like(&Statement::Cell(String::new())).is_some();
        let answer = if are_specs || has_place(old) || has_place(new) {
            changed("the answer", had, has)
        } else {
            Finding::unchecked("the stored answer")
        };
        return puzzles(&was, &is, are_specs).and(answer);
    }
    let has_route = |claim: &Claim| claim.ways().next().is_some() || claim.maze().is_some();
    let are_lists =
        [old, new].iter().all(|it| !has_route(it) && !matches!(it.shown, Shown::Problem(_)));
    let shown = match (&old.shown, &new.shown) {
        _ if has_route(old) && has_route(new) => routes(old, new),
        // The answer to a scenario may be its cost alone.
        _ if old.has_cost() && new.has_cost() && old.denies() == new.denies() => Finding::default(),
        _ if agree_on_no_route(old, new) || agree_on_no_route(new, old) => Finding::default(),
        (Shown::Sudokus(was), Shown::Sudokus(is)) if was.len() == 1 && is.len() == 1 => {
            sudokus(&was[0], &is[0])
        }
        (Shown::Problem(was), Shown::Problem(is)) => puzzles(was, is, true),
        _ if are_lists && !are_opposed(old, new) => lists::differences(old, new, unordered),
        _ if summary(old) == summary(new) => Finding::default(),
        _ => return changed("the answer", summary(old), summary(new)),
    };
    match statements::differences(old, new) {
        // The measures of a maze that has changed would only say so again.
        _ if has_route(old) && shown.verdict != Verdict::Pass => shown,
        stated => shown.and(stated),
    }
}

/// Whether one is a maze with only dead ends marked, and the other says that there is no route.
fn agree_on_no_route(drawn: &Claim, said: &Claim) -> bool {
    let has_no_route = |grid: &Maze| grid.has_marks() && grid.count(Cell::Route) == 0;
    drawn.maze().is_some_and(has_no_route) && said.shown == Shown::Nothing && said.denies()
}

/// Whether one says that there is no solution, and the other shows a grid or a count of some.
fn are_opposed(old: &Claim, new: &Claim) -> bool {
    let has_grid = |claim: &Claim| !claim.grids().is_empty();
    old.denies() != new.denies()
        && (has_grid(old) != has_grid(new)
            || !old.kind.or(new.kind).is_some_and(Kind::is_list) && !has_grid(old))
}

fn summary(claim: &Claim) -> String {
    let said = claim.status().and_then(Status::placeholder);
    match (&claim.shown, said, claim.count()) {
        (Shown::Nothing, ..) if claim.ways().any(|way| *way != Way::Pairs(Vec::new())) => {
            "a route".into()
        }
        (Shown::Maze(..), ..) => "a maze".into(),
        (Shown::Problem(_), ..) => "a spec".into(),
        (Shown::Sudokus(grids), ..) if !grids.is_empty() => counted(grids.len(), "grid"),
        (Shown::Rows(rows, _), ..) if rows.len() > 0 => counted(rows.len(), "line"),
        (_, Some(said), _) => format!("`{said}`"),
        (.., Some(count)) if !count.is_zero() => format!("the count {count}"),
        _ => "`no solution`".into(),
    }
}

/// Two answers that each have a grid, a route in coordinates or moves, or both.
fn routes(old: &Claim, new: &Claim) -> Finding {
    let grids = [old, new].map(Claim::maze);
    let ways = [old, new].map(|claim| claim.ways().next());
    let start =
        grids.iter().flatten().find_map(|grid| grid.known_endpoints()).map(|ends| ends.start);
    let mut finding = Finding::default();
    if let [Some(was), Some(is)] = grids {
        let unmasked =
            |grid, other: &Maze| other.masked(grid, start?).filter(|_| other.has_marks());
        let (old_mask, new_mask) = (unmasked(was, is), unmasked(is, was));
        let is_mask = old_mask.is_some() || new_mask.is_some();
        let [was, is] = [(was, old_mask), (is, new_mask)].map(|(grid, mask)| match is_mask {
            true => Cow::Owned(mask.unwrap_or_else(|| without_dead_ends(grid))),
            false => Cow::Borrowed(grid),
        });
        // A grid that has no marks leaves the route to the coordinates beside it.
        let is_bare = ways.iter().any(Option::is_some)
            && was.has_marks() != is.has_marks()
            && was.has_walls_of(&is)
            && [&was, &is].iter().zip(ways).all(|(grid, way)| grid.has_marks() || way.is_some());
        finding = if is_bare { endpoints(&was, &is) } else { mazes(&was, &is) };
        if !finding.cells.is_empty() || ways == [None; 2] {
            return finding;
        }
    }
    let under = |claim: &Claim, side: usize, convention: Convention| {
        let own = claim.conventions.map_or(Convention::default(), |_| convention);
        let first = ways.iter().flatten().find_map(|way| match way {
            Way::Pairs(_) => way.blocks(Position::new(0, 0), own).first().copied(),
            Way::Moves(_) => None,
        });
        let start = start.or(first).unwrap_or(Position::new(0, 0));
        let paths: Vec<_> = claim.ways().map(|way| way.blocks(start, own)).collect();
        let marked =
            || grids[side].map_or(Vec::new(), |grid| grid.positions_of(Cell::Route).collect());
        if paths.is_empty() { vec![marked()] } else { paths }
    };
    let compare = |convention| {
        let (was, is) = (under(old, 0, convention), under(new, 1, convention));
        let pairs = was.iter().flat_map(|was| is.iter().map(move |is| (was, is)));
        let compare = if ways.contains(&None) { cell_sets } else { paths };
        pairs.map(|(was, is)| compare(was, is)).fold(Finding::default(), Finding::and)
    };
    // Where both are open to doubt, they are read alike.
    let open = old.conventions.xor(new.conventions).unwrap_or(Conventions::OURS);
    let agreed = open.iter().find(|&it| compare(it).verdict == Verdict::Pass);
    let chosen = agreed.or(open.first()).unwrap_or_default();
    let reading = ways.iter().flatten().find_map(|way| way.reading(chosen));
    let reading = reading.filter(|_| chosen != Convention::default());
    finding.and(compare(chosen).read_as(reading))
}

fn without_dead_ends(grid: &Maze) -> Maze {
    let plain = |&cell: &Cell| if cell == Cell::DeadEnd { Cell::Open } else { cell };
    grid.with_cells(grid.cells().iter().map(plain).collect())
}

/// Two routes of which one is only marked, and so has no order.
fn cell_sets(old: &[Position], new: &[Position]) -> Finding {
    let sets = [old, new].map(|route| std::collections::BTreeSet::from_iter(route.iter().copied()));
    let cells: Vec<_> = sets[0].symmetric_difference(&sets[1]).copied().collect();
    match cells[..] {
        [] if old.len() != new.len() => changed("the route's length", old.len() - 1, new.len() - 1),
        _ => Finding::of_cells("the route differs at", cells, maze_name),
    }
}

fn paths(old: &[Position], new: &[Position]) -> Finding {
    let Some(step) = (0..old.len().max(new.len())).find(|&step| old.get(step) != new.get(step))
    else {
        return Finding::default();
    };
    let text =
        |path: &[Position]| path.get(step).map_or("past the end".into(), Position::to_string);
    let cells = [old, new].iter().filter_map(|path| path.get(step).copied()).collect();
    changed(&format!("step {step} of the path"), text(old), text(new)).at(cells)
}
