//! Seeded properties of the library, through its public interface.

mod damage;
mod full_grids;
mod invariants;
mod judged;
mod notations;
mod plain_searches;
mod puzzles;
mod rating;
mod round_trip;
mod statements;
mod variants;
mod verdicts;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Config::default()
    }
}
