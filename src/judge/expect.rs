//! A spec's `[expect]` table, and the solution that a file stores beside its sudoku.

use super::case::solved;
use super::finding::{Finding, Ruling};
use super::lists;
use super::rules::judge;
use crate::puzzle::cost::COST_SLACK;
use crate::puzzle::{Answer, Claim, Expect, Form, Puzzle, Record, Shown, SolveOptions};
use crate::solve::Control;

/// The finding on what a puzzle's own file expects of it, if it expects anything.
pub fn expectation(record: &Record, control: &dyn Control) -> Option<Finding> {
    let stored = record.stored.as_ref().map(|grid| {
        let claim = Claim::new(record.place.line, Shown::Sudokus(vec![grid.clone()]));
        let options = SolveOptions { unique: record.options.unique, ..SolveOptions::default() };
        judge(&record.puzzle, &options, &claim, control)
            .introduced("the stored solution is wrong: ")
    });
    let expect = record.expect.as_ref().filter(|&expect| *expect != Expect::default());
    let expected = expect.map(|expect| match solve_for(expect, record, control) {
        Ok(answer) => against(expect, &record.puzzle, answer),
        Err(finding) => *finding,
    });
    stored.into_iter().chain(expected).reduce(Finding::and)
}

/// Solves no further than the table asks.
fn solve_for(expect: &Expect, record: &Record, control: &dyn Control) -> Ruling<Answer> {
    let (mut options, kind) = (record.options.clone(), record.puzzle.kind());
    let most = match &expect.solutions {
        Some(solutions) if options.lists_several() || kind.is_list() || solutions.len() > 1 => {
            options.limit.unwrap_or(u64::MAX).min(solutions.len() as u64 + 100)
        }
        _ => 1,
    };
    options.limit = Some(most).filter(|_| options.part.is_none());
    let counts_moves = kind.form() == Form::Moves && expect.moves.is_some();
    if let Some(count) = expect.count.as_ref().filter(|count| count.or_more) {
        options.count_max = u64::try_from(&count.number).ok();
    }
    options.count = expect.count.is_some() || counts_moves || options.part.is_some();
    solved(&record.puzzle, &options, control)
}

fn against(expect: &Expect, puzzle: &Puzzle, answer: Answer) -> Finding {
    let path: Vec<_> = answer.route().iter().flat_map(|route| route.positions()).collect();
    let cost = answer.maze().filter(|_| !path.is_empty()).map(|maze| maze.cost_of(&path));
    let wrong_cost =
        expect.cost.filter(|&wanted| !cost.is_some_and(|it| it.is_written(wanted, COST_SLACK)));
    let moves = match puzzle.kind().form() {
        Form::Moves => answer.count().map(ToString::to_string),
        _ => answer.route().map(|route| route.moves().to_string()),
    };
    let is_other_path = expect.path.as_ref().is_some_and(|wanted| *wanted != path);
    let findings = [
        unlike("status", expect.status, Some(answer.status())),
        unlike("count", expect.count.as_ref(), answer.count()),
        unlike("moves", expect.moves, moves),
        unlike("cost", wrong_cost, cost),
        is_other_path.then(|| Finding::fail("`path` is not as expected")),
        expect.solutions.as_ref().map(|wanted| {
            let wanted = Claim::new(1, Shown::of_sequences(wanted, puzzle)).of_kind(puzzle.kind());
            if let Shown::Unreadable(error) = &wanted.shown {
                return Finding::fail(format!("`solutions` cannot be read: {}", error.message()));
            }
            let found = Claim::new(1, Shown::of_answer(answer, puzzle.kind()));
            lists::differences(&wanted, &found, false)
                .introduced("`solutions` are not as expected: ")
        }),
    ];
    findings.into_iter().flatten().fold(Finding::default(), Finding::and)
}

/// The fault that a key is given, and is not written as what was found.
fn unlike(
    key: &str,
    wanted: Option<impl ToString>,
    found: Option<impl ToString>,
) -> Option<Finding> {
    let (wanted, found) = (wanted?.to_string(), found.map_or("none".into(), |it| it.to_string()));
    (wanted != found)
        .then(|| Finding::fail(format!("`{key}` is expected to be {wanted}, but is {found}")))
}
