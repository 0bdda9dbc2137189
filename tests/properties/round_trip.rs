//! Every format that is read and written gives back the same puzzle.

use proptest::prelude::*;
use puzzlekit::{Entry, Format, SolveOptions, Verdict};
use serde_json::json;

use crate::invariants::{formats, survives};
use crate::{puzzles, seeded};

/// The names of the formats that hold an entry, each of which gave it back.
fn holders(entry: &Entry) -> String {
    let names =
        formats().into_iter().filter(|&format| survives(entry, format)).map(|f| f.to_string());
    names.collect::<Vec<_>>().join(" ")
}

fn through(entry: &Entry, format: Format) -> Option<Entry> {
    let mut bytes = Vec::new();
    puzzlekit::write([entry], format, &mut bytes).ok().filter(Vec::is_empty)?;
    puzzlekit::read(&bytes[..]).next()?.ok()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_nine_by_nine_survives(entry in puzzles::sudokus(&[9], 0.35)) {
        prop_assert_eq!(holders(&entry), "text toml json grid line sdm boxed csv sdk ss opensudoku ipuz solo fpuzzles parquet candidates sdx");
    }

    #[test]
    fn other_sudokus_survive(entry in puzzles::sudokus(&[4, 6, 8, 10, 12, 15, 16, 20, 25], 0.5)) {
        prop_assert_eq!(holders(&entry), "text toml json grid line boxed csv ipuz solo fpuzzles parquet candidates");
    }

    #[test]
    fn a_thin_maze_survives(entry in puzzles::thin_mazes()) {
        prop_assert_eq!(holders(&entry).replace(" maz ", " "), "text toml json grid line csv ascii walls num hex pyamaze movingai costs parquet pbm png");
    }

    #[test]
    fn a_maze_survives_with_its_marks(mut entry in puzzles::block_mazes()) {
        prop_assert!(holders(&entry).replace(" csv", "").replace(" line", "").starts_with("text toml json grid ascii"));
        entry.solve(&SolveOptions::default()).unwrap();
        let marked = Entry::from(entry.puzzle().clone());
        prop_assert!(holders(&marked).ends_with("pbm png"));
    }

    #[test]
    fn a_spec_survives(entry in puzzles::lists()) {
        prop_assert_eq!(holders(&entry), "toml json");
    }

    #[test]
    fn two_formats_of_one_puzzle_never_differ(
        entry in prop_oneof![puzzles::sudokus(&[6, 9, 16], 0.4), puzzles::thin_mazes(), puzzles::lists()]
    ) {
        let copies: Vec<_> = formats().into_iter().filter(|&format| format != Format::Costs).filter_map(|format| through(&entry, format)).collect();
        prop_assert!(copies.len() >= 2);
        for pair in copies.windows(2) {
            let finding = puzzlekit::diff(&pair[0], &pair[1]);
            prop_assert_eq!(finding.verdict, Verdict::Pass, "{}", finding.message);
        }
    }

    #[test]
    fn a_title_travels_as_text(title in "[=<&\"a-zé][ -~é]{0,12}[a-z]") {
        let entry = puzzles::of_spec(json!({"kind": "sudoku", "name": title, "grid": format!("{:.<81}", 5)}));
        for format in [Format::Toml, Format::Json, Format::Csv, Format::Sdk, Format::OpenSudoku, Format::Ipuz] {
            let again = through(&entry, format).unwrap();
            prop_assert_eq!(again.name(), Some(&*title), "{}", format);
        }
    }
}
