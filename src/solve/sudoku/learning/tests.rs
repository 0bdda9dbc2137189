//! The solver, held to trying every assignment and to counts that are known.

use proptest::prelude::*;

use super::*;
use crate::solve::Unwatched;
use crate::solve::testing::seeded;

const VARIABLES: usize = 12;

fn literals(sizes: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Literal>> {
    prop::collection::btree_map(0..VARIABLES, any::<bool>(), sizes).prop_map(|signs| {
        signs
            .into_iter()
            .map(|(at, is)| if is { !Literal::of(at) } else { Literal::of(at) })
            .collect()
    })
}

fn group() -> impl Strategy<Value = Vec<Literal>> {
    literals(1..6).prop_map(|all| all.into_iter().map(|it| Literal::of(it.variable())).collect())
}

fn solver(variables: usize, groups: &[Vec<Literal>], clauses: &[Vec<Literal>]) -> Solver {
    let mut formula = Formula { variables, clauses: clauses.to_vec(), ..Formula::default() };
    groups.iter().for_each(|group| formula.groups.push(group.iter().copied()));
    Solver::new(formula)
}

/// Every solution under the assumptions, each ruled out once it is found.
fn solutions(solver: &mut Solver, variables: usize, assumed: &[Literal]) -> Vec<Vec<bool>> {
    let mut found = Vec::new();
    while solver.solve(assumed, u64::MAX, &mut Ticker::new(&Unwatched)) == Ok(Some(true)) {
        let all = || (0..variables).map(Literal::of);
        found.push(all().map(|it| solver.holds(it)).collect());
        solver.require(all().map(|it| if solver.holds(it) { !it } else { it }).collect());
    }
    found
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn it_finds_each_solution_once_and_no_other(
        groups in prop::collection::vec(group(), 0..4),
        clauses in prop::collection::vec(literals(2..5), 8..40),
        assumed in literals(0..3),
    ) {
        let held = |values: &[bool], literals: &[Literal]| {
            literals.iter().filter(|it| values[it.variable()] != it.is_negated()).count()
        };
        let values = |bits: u32| (0..VARIABLES).map(|at| bits >> at & 1 == 1).collect::<Vec<_>>();
        let wanted = (0..1 << VARIABLES).map(values).filter(|values| {
            groups.iter().all(|group| held(values, group) == 1)
                && clauses.iter().all(|clause| held(values, clause) > 0)
        });
        let parts: (Vec<_>, _) = wanted.partition(|it| held(it, &assumed) == assumed.len());
        // What it learns under assumptions must hold without them.
        let mut solver = solver(VARIABLES, &groups, &clauses);
        for (mut wanted, assumed) in [(parts.0, &assumed[..]), (parts.1, &[])] {
            let mut found = solutions(&mut solver, VARIABLES, assumed);
            found.sort();
            wanted.sort();
            prop_assert_eq!(found, wanted);
        }
    }
}

/// Enough conflicts for many restarts, and for forgetting.
#[test]
fn it_counts_the_queens() {
    for (side, wanted) in [(3, 0), (8, 92), (9, 352)] {
        let squares = || (0..side * side).map(|at| (at / side, at % side, Literal::of(at)));
        let line = |at: usize| {
            let on_it = squares().filter(|&(row, col, _)| at == row || at == side + col);
            on_it.map(|square| square.2).collect()
        };
        let pairs = squares().flat_map(|a| squares().map(move |b| (a, b)));
        let attacks = pairs.filter(|(a, b)| a.0 < b.0 && b.0 - a.0 == a.1.abs_diff(b.1));
        let clauses: Vec<_> = attacks.map(|(a, b)| vec![!a.2, !b.2]).collect();
        let mut solver = solver(side * side, &Vec::from_iter((0..2 * side).map(line)), &clauses);
        assert_eq!(solutions(&mut solver, side * side, &[]).len(), wanted, "{side}");
    }
}
