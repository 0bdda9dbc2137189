//! A quick, seeded form of the fuzz targets: the samples, each damaged in a few places.

use std::cell::Cell;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::invariants::{self, formats};
use crate::{puzzles, seeded};

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let entries =
        walkdir::WalkDir::new("puzzles").sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| std::fs::read(entry.path()).unwrap()).collect()
});

fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let pieces =
        ["", "\n", " ", ",", "#", "|", "[", "]", "\"", "0", "2", "9", "é", "99999999999", "\r"];
    let edits = vec((any::<Index>(), 0..12_usize, select(pieces.to_vec())), 1..4);
    (any::<Index>(), edits).prop_map(|(sample, edits)| {
        let mut bytes = sample.get(&SAMPLES).clone();
        for (place, length, piece) in edits {
            let at = place.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + length * length / 20), piece.bytes());
        }
        bytes
    })
}

#[test]
fn what_is_read_survives() {
    let (cases, read) = (2000, Cell::new(0));
    let inputs = (damaged(), select(formats()), select(formats()));
    let outcome = TestRunner::new(seeded(cases)).run(&inputs, |(bytes, from, to)| {
        read.set(read.get() + u32::from(invariants::read_and_rewrite(&bytes, None, to) > 0));
        invariants::read_and_rewrite(&bytes, Some(from), to);
        Ok(())
    });
    outcome.unwrap();
    // Readers that refused everything would pass all of the above.
    assert!(read.get() > cases / 8, "only {} damaged samples were read", read.get());
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_can_be_judged(
        bytes in damaged(),
        puzzle in prop_oneof![puzzles::lists(), puzzles::block_mazes(), puzzles::sudokus(&[4, 9], 0.6)],
    ) {
        invariants::judge(&puzzle, &bytes);
    }
}
