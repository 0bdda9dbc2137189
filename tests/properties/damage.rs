//! A quick, seeded form of the fuzz targets: the samples, each damaged in a few places.

use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::invariants::{self, FORMATS};
use crate::{puzzles, seeded};

static SAMPLES: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let entries = walkdir::WalkDir::new("puzzles").sort_by_file_name().into_iter().flatten();
    entries.filter_map(|entry| std::fs::read(entry.path()).ok()).collect()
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

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn what_is_read_survives(bytes in damaged(), from in select(&FORMATS[..]), to in select(&FORMATS[..])) {
        invariants::read_and_rewrite(&bytes, None, to);
        invariants::read_and_rewrite(&bytes, Some(from), to);
    }

    #[test]
    fn any_text_can_be_judged(
        bytes in damaged(),
        puzzle in prop_oneof![puzzles::lists(), puzzles::block_mazes(), puzzles::sudokus(&[4, 9], 0.6)],
    ) {
        invariants::judge(&puzzle, &bytes);
    }
}
