//! Which of the grids, routes and sentences of a text are one answer.

use super::frame::{Frame, Next, keeps_clues};
use super::pieces::{Pieces, Reach};
use crate::puzzle::{Cell, Claim, Count, Extent, Maze, Puzzle, Shown, Statement, Sudoku, Way};

/// An answer is what it shows, after any echo of its puzzle, with the sentences around it. `given`
/// is the number of answers before it.
pub fn answer(pieces: &mut Pieces, frame: &Frame, given: u64) -> Option<Claim> {
    let (mut claim, mut echo) = (Claim::default(), None::<(Claim, usize)>);
    loop {
        let follows = |next: &Claim| echo.as_ref().is_none_or(|(echo, _)| may_follow(echo, next));
        let Some((next, lines)) = pieces.take_if(frame, Reach::ALL, follows) else { break };
        if is_header(pieces, frame, &next, given) {
            pieces.text.passed_over.add_unnamed(1);
            continue;
        } else if echo.is_none() && is_echo(pieces, frame, &next, &mut claim) {
            echo = Some((next, lines));
            continue;
        }
        let is_answer =
            frame.most == 0 && next.count().is_some() || frame.wants_cost() && next.has_cost();
        let is_remark = next.extent == Extent::Remark && !is_answer;
        claim.join(next);
        if !is_remark {
            let echoed = echo.take().map_or(0, |(_, lines)| lines as u64);
            pieces.text.passed_over.add_unnamed(echoed);
            break;
        }
    }
    echo.into_iter().for_each(|(echo, _)| claim.join(echo));
    if claim == Claim::default() {
        return None;
    } else if claim.extent != Extent::Whole {
        add_solutions(pieces, frame, &mut claim);
        while add_next(pieces, frame, &mut claim, given + 1) {}
    }
    Some(claim)
}

/// A number above the first sudoku is how many there are, and two above a maze are its size.
fn is_header(pieces: &mut Pieces, frame: &Frame, piece: &Claim, given: u64) -> bool {
    match &piece.statements[..] {
        _ if piece.extent != Extent::Part || piece.shown != Shown::Nothing => false,
        [Statement::Count(count)] if given == 0 && !count.is_zero() && !frame.counts => {
            pieces.is_next(frame, |next| matches!(next.shown, Shown::Sudokus(_)))
        }
        [Statement::Route(Way::Pairs(pairs))] if pairs.len() == 1 => {
            let sizes = [(pairs[0].row, pairs[0].col), (pairs[0].col, pairs[0].row)];
            pieces.is_next(frame, |next| {
                next.maze().is_some_and(|it| sizes.contains(&(it.rows(), it.cols())))
            })
        }
        _ => false,
    }
}

/// Whether a piece prints a puzzle back. Out of step, a sudoku is known to do so by the solution that
/// follows it, and the answer then restates that puzzle.
fn is_echo(pieces: &mut Pieces, frame: &Frame, piece: &Claim, answer: &mut Claim) -> bool {
    let is_bare = piece.statements.iter().all(|said| matches!(said, Statement::Unknown(..)));
    let Some(puzzle) = frame.puzzle.filter(|_| is_bare && piece.extent != Extent::Whole) else {
        return false;
    };
    match (&piece.shown, puzzle) {
        (Shown::Sudokus(grids), Puzzle::Sudoku(clues)) if grids.len() == 1 => {
            let solves = |grid: &Sudoku| grid.is_full() && keeps_clues(&grids[0], grid);
            let solves_it = |next: &Claim| next.grids().iter().any(solves);
            if grids[0].values() == clues.values() {
                return true;
            }
            let is_of_another = !grids[0].is_full() && pieces.is_next(frame, solves_it);
            let restated = || Statement::Puzzle(Box::new(Puzzle::Sudoku(grids[0].clone())));
            answer.statements.extend(is_of_another.then(restated));
            is_of_another
        }
        (Shown::Maze(shown), Puzzle::Maze(maze)) if !shown.has_marks() => {
            let marks_it = |next: &Maze| next.has_marks() && next.has_walls_of(shown);
            shown.has_walls_of(maze) || pieces.is_next(frame, |it| it.maze().is_some_and(marks_it))
        }
        _ => false,
    }
}

/// Whether what comes after the echo of a puzzle can be its answer. A full grid is its own.
fn may_follow(echo: &Claim, next: &Claim) -> bool {
    match (&echo.shown, &next.shown) {
        (Shown::Maze(echo), Shown::Maze(next)) => next.has_marks() || next.has_size_of(echo),
        (Shown::Sudokus(echo), Shown::Sudokus(next)) if !echo[0].is_full() => {
            next.first().is_some_and(Sudoku::is_full)
        }
        (Shown::Sudokus(echo), _) => !echo[0].is_full(),
        _ => true,
    }
}

fn add_solutions(pieces: &mut Pieces, frame: &Frame, claim: &mut Claim) {
    let reach = Reach { crosses_gaps: frame.next == Next::Nothing, ..Reach::FILE };
    while let Shown::Sudokus(grids) = &mut claim.shown
        && (1..frame.most).contains(&(grids.len() as u64))
    {
        let belongs = |next: &Claim| match (&next.shown, frame.puzzle.and_then(Puzzle::as_sudoku)) {
            (Shown::Sudokus(next), Some(clues)) => {
                next.first().is_some_and(|next| keeps_clues(clues, next) && *next != grids[0])
            }
            (shown, _) => matches!(shown, Shown::Sudokus(_)),
        };
        let more = pieces.take_if(frame, reach, belongs);
        let Some((more, _)) = more.or_else(|| pieces.take_after_gap_if(frame, belongs)) else {
            break;
        };
        grids.extend_from_slice(more.grids());
        claim.statements.extend(more.statements);
    }
}

/// Adds the next piece if it says something new about the same puzzle.
fn add_next(pieces: &mut Pieces, frame: &Frame, claim: &mut Claim, given: u64) -> bool {
    let takes_grids =
        claim.shown == Shown::Nothing && !frame.wants_cost() && frame.sudoku().is_none();
    let reach = Reach { crosses_gaps: frame.next != Next::Other, takes_grids, ..Reach::FILE };
    let is_wanted = |next: &Claim| next.extent == Extent::Remark || belongs(frame, claim, next);
    let Some((next, _)) = pieces.take_if(frame, reach, is_wanted) else { return false };
    if next.extent == Extent::Remark {
        let is_last = frame.next != Next::Other && pieces.is_at_end(frame);
        let counts_answers = next.statements == [Statement::Found(Count::new(given, None))];
        if is_last && given > 1 && counts_answers {
            pieces.text.passed_over.add_unnamed(1);
            return false;
        } else if !(is_last || frame.next == Next::Other || is_new(claim, &next)) {
            pieces.put_back(next);
            return false;
        }
    }
    claim.join(next);
    true
}

fn is_new(claim: &Claim, next: &Claim) -> bool {
    next.statements.iter().all(|said| claim.like(said).is_none())
}

fn shows_route(claim: &Claim) -> bool {
    claim.ways().next().is_some() || claim.maze().is_some_and(|it| it.count(Cell::Route) > 0)
}

/// Whether a grid, a route or a verdict is a further part of an answer.
fn belongs(frame: &Frame, claim: &Claim, next: &Claim) -> bool {
    let is_new = is_new(claim, next);
    match (&claim.shown, &next.shown) {
        _ if next.extent != Extent::Part => false,
        (_, Shown::Nothing) if next.has_cost() => is_new && shows_route(claim),
        (Shown::Nothing, _) if claim.has_cost() && !shows_route(claim) => shows_route(next),
        (_, Shown::Nothing) if next.count().is_some() => {
            is_new && if claim.denies() { next.denies() } else { frame.counts }
        }
        (Shown::Maze(_), Shown::Nothing) if !shows_route(claim) => {
            let is_spelt_out = frame.puzzle.is_none() && shows_route(next);
            is_new && !claim.denies() && (next.denies() || is_spelt_out)
        }
        (Shown::Maze(_) | Shown::Nothing, Shown::Nothing) => {
            is_new && shows_route(claim) && shows_route(next)
        }
        (Shown::Nothing, Shown::Maze(grid)) if claim.denies() => {
            !shows_route(next) && frame.maze().is_none_or(|maze| grid.has_walls_of(maze))
        }
        (Shown::Nothing, Shown::Maze(_)) => shows_route(claim) && shows_route(next),
        _ => false,
    }
}
