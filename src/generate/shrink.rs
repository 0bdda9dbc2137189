//! Making a puzzle smaller for as long as a program fails on it.
//!
//! ```
//! use puzzlekit::{Puzzle, Unwatched, generate::shrink::shrink};
//!
//! let mut fails = |puzzle: &Puzzle| Ok(puzzle.solutions().count() > 2);
//! assert_eq!(shrink(&Puzzle::queens(9)?, &Unwatched, &mut fails), Puzzle::queens(5)?);
//! # Ok::<(), puzzlekit::Error>(())
//! ```

use std::ops::Range;

use crate::puzzle::{
    Cell, Decimal, Endpoints, Maze, Position, Puzzle, SolveOptions, Spec, Stopped, Sudoku, Tolls,
};
use crate::solve::Control;

/// One way to make a puzzle smaller. It is carried out only when its turn comes.
type Step<'a> = Box<dyn Fn() -> Option<Puzzle> + 'a>;

type Edit = Box<dyn Fn(&mut Spec) -> Option<()>>;

/// The most parts that anything is cut into at a time.
const MOST_PARTS: usize = 256;

/// The smallest puzzle found for which `fails` holds: one with fewer blanks, rows, columns, walls,
/// items or numbers, or a lower n. The search ends early when `fails` gives [`Stopped`].
pub fn shrink(
    puzzle: &Puzzle,
    control: &dyn Control,
    fails: &mut dyn FnMut(&Puzzle) -> Result<bool, Stopped>,
) -> Puzzle {
    let filled = puzzle.as_sudoku().map_or(Vec::new(), |grid| filled(grid, control));
    let (mut smallest, mut from) = (puzzle.clone(), 0);
    loop {
        let found = {
            let steps = match &smallest {
                Puzzle::Maze(maze) => of_maze(maze),
                Puzzle::Sudoku(grid) => of_sudoku(grid, &filled),
                _ => of_list(&smallest),
            };
            // Those before the last that worked have just been tried, so they come last.
            let first = from.min(steps.len());
            (first..steps.len()).chain(0..first).find_map(|at| {
                let smaller = steps[at]().filter(|smaller| *smaller != smallest)?;
                fails(&smaller).map(|fails| fails.then_some((smaller, at))).transpose()
            })
        };
        match found {
            Some(Ok(next)) => (smallest, from) = next,
            Some(Err(Stopped)) | None => return smallest,
        }
    }
}

/// The whole of a range, then its halves, its quarters and so on.
fn parts(whole: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let (length, end) = (whole.len(), whole.end);
    let sizes = std::iter::successors(Some(length.next_power_of_two()), |size| Some(size / 2));
    let sizes = sizes.take_while(move |&size| size > 0 && length.div_ceil(size) <= MOST_PARTS);
    sizes.flat_map(move |size| whole.clone().step_by(size).map(move |at| at..end.min(at + size)))
}

/// What the blanks are filled from: a solution, or where there is none, values that add no clash.
fn filled(grid: &Sudoku, control: &dyn Control) -> Vec<u8> {
    let mut values = vec![0; grid.values().len()];
    for (at, &clue) in grid.values().iter().enumerate().filter(|&(_, &clue)| clue != 0) {
        values[at] = clue;
        values[at] = grid.with_values(&values).clash().map_or(clue, |_| 0);
    }
    let answer = Puzzle::Sudoku(grid.with_values(&values)).solve(&SolveOptions::default(), control);
    if let Some(solution) = answer.as_ref().ok().and_then(|answer| answer.sudokus().first()) {
        return solution.values().to_vec();
    }
    for at in (0..values.len()).filter(|&at| grid.values()[at] == 0) {
        let fits = (1..=grid.side() as u8).find(|&value| {
            values[at] = value;
            grid.with_values(&values).clash().is_none()
        });
        values[at] = fits.unwrap_or(0);
    }
    values
}

fn of_sudoku<'a>(grid: &'a Sudoku, filled: &'a [u8]) -> Vec<Step<'a>> {
    let blanks: Vec<_> = (0..filled.len()).filter(|&at| grid.values()[at] == 0).collect();
    let fill = |part: Range<usize>| -> Step {
        let cells = blanks[part].to_vec();
        Box::new(move || {
            let mut values = grid.values().to_vec();
            cells.iter().for_each(|&at| values[at] = filled[at]);
            // A full grid is another sort of puzzle, on which a program may fail for another reason.
            values.contains(&0).then(|| Puzzle::Sudoku(grid.with_values(&values)))
        })
    };
    parts(0..blanks.len()).map(fill).collect()
}

fn of_maze(maze: &Maze) -> Vec<Step<'_>> {
    let (rows, cols) = (maze.rows(), maze.cols());
    // A program may rely on a wall all around, so that stays.
    let corners = [(0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1)];
    let is_framed = corners.iter().all(|&(row, col)| maze.is_wall(Position::new(row, col)));
    let frame = usize::from(is_framed && rows.min(cols) > 2);
    let inner = [frame..rows - frame, frame..cols - frame];
    let leaves_some = |axis: usize, part: &Range<usize>| part.len() < inner[axis].len();
    let cuts = |axis: usize| parts(inner[axis].clone()).filter(move |part| leaves_some(axis, part));
    // Rows and columns go together first, which keeps a square maze square.
    let both = cuts(0).filter(|part| part.end <= inner[1].end && leaves_some(1, part));
    let mut cuts: Vec<_> = (both.map(|part| [part.clone(), part]))
        .chain(cuts(0).map(|part| [part, 0..0]))
        .chain(cuts(1).map(|part| [0..0, part]))
        .collect();
    cuts.sort_by_key(|[rows, cols]| std::cmp::Reverse(rows.len().max(cols.len())));
    let cut = |parts: [Range<usize>; 2]| -> Step { Box::new(move || without(maze, &parts, frame)) };
    let is_inner = |at: &Position| inner[0].contains(&at.row) && inner[1].contains(&at.col);
    let walls: std::rc::Rc<[_]> =
        maze.positions_of(Cell::Wall).filter(|at| maze.tolls.is_none() && is_inner(at)).collect();
    let open = |part: Range<usize>| -> Step {
        let walls = walls.clone();
        Box::new(move || {
            let mut opened = maze.clone();
            opened.set_endpoints(maze.known_endpoints()?);
            walls[part.clone()].iter().for_each(|&at| opened.set(at, Cell::Open));
            Some(Puzzle::Maze(opened))
        })
    };
    cuts.into_iter().map(cut).chain(parts(0..walls.len()).map(open)).collect()
}

/// A maze without some rows and columns. An end that lay in them moves to the nearest cell left.
fn without(maze: &Maze, parts: &[Range<usize>; 2], frame: usize) -> Option<Puzzle> {
    let is_kept = |&index: &usize| {
        let at = Position::of_index(index, maze.cols());
        !parts[0].contains(&at.row) && !parts[1].contains(&at.col)
    };
    let kept = || (0..maze.cells().len()).filter(is_kept);
    let cells = kept().map(|index| maze.cells()[index]).collect();
    let mut smaller = Maze::new(maze.cols() - parts[1].len(), cells).ok()?;
    smaller.is_scenario = maze.is_scenario;
    smaller.tolls = maze.tolls.as_ref().map(|all| {
        Tolls { units: kept().map(|index| all.units[index]).collect(), places: all.places }.into()
    });
    let moved = |at: usize, part: &Range<usize>, length: usize| match at {
        _ if at < part.start => at,
        _ if at >= part.end => at - part.len(),
        _ => part.start.min(length - 1 - frame),
    };
    let (rows, cols) = (smaller.rows(), smaller.cols());
    let moved = |at: Position| {
        Position::new(moved(at.row, &parts[0], rows), moved(at.col, &parts[1], cols))
    };
    let old = maze.known_endpoints()?;
    let mut goals: Vec<_> = old.goals.iter().copied().map(moved).collect();
    goals.sort_unstable();
    goals.dedup();
    let ends = Endpoints { start: moved(old.start), goals };
    (ends.goals.contains(&ends.start) == old.goals.contains(&old.start)).then_some(())?;
    // A wall has no cost that it could be entered for.
    (maze.tolls.is_none() || ends.all().all(|at| !smaller.is_wall(at))).then_some(())?;
    ends.all().for_each(|at| smaller.set(at, Cell::Open));
    smaller.set_endpoints(ends);
    smaller.thin_walls = maze.thin_walls && rows % 2 == 1 && cols % 2 == 1;
    Some(Puzzle::Maze(smaller))
}

/// Some of the numbers from 1 that are below one, the lowest first.
fn below(number: u64) -> impl Iterator<Item = u64> {
    let far = [number / 2, number - number / 4, number.saturating_sub(1)];
    (1..=16).chain(far.into_iter().filter(|&it| it > 16)).filter(move |&it| it < number)
}

/// These kinds are made smaller by the keys of their specs.
fn of_list(puzzle: &Puzzle) -> Vec<Step<'static>> {
    let kind = puzzle.kind();
    let mut spec = Spec { kind: Some(kind), ..Spec::default() };
    puzzle.model().state(&mut spec);
    let (spec, mut steps) = (std::rc::Rc::new(spec), Vec::<Step>::new());
    let length = |spec: &Spec| spec.n.or(spec.items.as_ref().map(|items| items.len() as u64));
    let mut add = |edit: Edit| {
        let spec = spec.clone();
        steps.push(Box::new(move || {
            let mut smaller = Spec::clone(&spec);
            edit(&mut smaller)?;
            if spec.k <= length(&spec) {
                smaller.k = smaller.k.min(length(&smaller));
            }
            Puzzle::of_keys(kind, &smaller)?.ok()
        }));
    };
    let sizes: [fn(&mut Spec) -> &mut Option<u64>; 3] =
        [|spec| &mut spec.n, |spec| &mut spec.disks, |spec| &mut spec.k];
    for key in sizes {
        for size in below(key(&mut Spec::clone(&spec)).unwrap_or(0)) {
            add(Box::new(move |spec| key(spec).replace(size).map(drop)));
        }
    }
    let some_of = |length: usize| parts(0..length).filter(move |part| part.len() < length);
    for part in some_of(spec.items.as_ref().map_or(0, Vec::len)) {
        add(Box::new(move |spec| spec.items.as_mut().map(|items| drop(items.drain(part.clone())))));
    }
    let Some((target, numbers)) = spec.target.zip(spec.numbers.as_ref()) else { return steps };
    let (places, units) = (target.places(), target.scaled(target.places()).unwrap_or(0));
    // A number goes alone, or takes its share of the target along.
    for (part, pays) in some_of(numbers.len()).flat_map(|it| [(it.clone(), false), (it, true)]) {
        add(Box::new(move |spec| {
            spec.labels.iter_mut().for_each(|labels| drop(labels.drain(part.clone())));
            let mut gone = spec.numbers.as_mut()?.drain(part.clone()).filter(|_| pays);
            let left =
                gone.try_fold(units, |left, it| left.checked_sub(it.scaled(places).ok()?))?;
            (left.signum() == units.signum())
                .then(|| spec.target = Some(Decimal::new(left, places)))
        }));
    }
    for lower in below(units.unsigned_abs()) {
        let lower = Decimal::new(lower as i64 * units.signum(), places);
        add(Box::new(move |spec| spec.target.replace(lower).map(drop)));
    }
    steps
}
