//! The files that each release wrote open whole: the same puzzles, details and answers.

use std::fs;
use std::path::{Path, PathBuf};

use puzzlekit::batch::Input;
use serde::Deserialize;
use serde_json::{Map, Value};

/// The folder of each release, and how many results it has.
const RELEASES: [(&str, usize); 2] = [("tests/released/v1", 19), ("tests/released/v2", 28)];

/// What the release made of one file, as JSON.
#[derive(Deserialize)]
struct Opened {
    file: PathBuf,
    converted: Vec<Map<String, Value>>,
    solved: Option<Vec<Map<String, Value>>>,
}

fn opened(folder: &str) -> Vec<Opened> {
    let lines = fs::read_to_string(Path::new(folder).join("opened.jsonl")).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The files of a subfolder, as `subfolder/name`.
fn files(folder: &str, subfolder: &str) -> Vec<String> {
    let entries = fs::read_dir(Path::new(folder).join(subfolder)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| !name.ends_with(".expected")).map(|n| format!("{subfolder}/{n}")).collect()
}

/// Every key that the release printed has the value that it had. Keys may have been added.
fn assert_as_released(folder: &str, file: &Path, convert: bool, released: &[Map<String, Value>]) {
    let (printed, notices, _) =
        crate::batch::run(Input::Path(Path::new(folder).join(file)), |job| {
            (job.convert, job.to) = (convert, puzzlekit::Format::Json);
        });
    let today: Vec<Value> = printed.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(today.len(), released.len(), "{file:?}: {notices:?}");
    for (today, released) in today.iter().zip(released) {
        // In a result, `source` is the path by which the file was reached.
        for (key, value) in released.iter().filter(|(key, _)| convert || *key != "source") {
            assert_eq!(&today[key], value, "`{key}` of {file:?}");
        }
    }
}

#[test]
fn each_file_gives_the_same_puzzles_details_options_and_expectations() {
    for (folder, _) in RELEASES {
        opened(folder)
            .iter()
            .for_each(|each| assert_as_released(folder, &each.file, true, &each.converted));
    }
}

#[test]
fn each_puzzle_has_the_same_answer() {
    for (folder, _) in RELEASES {
        let solved: Vec<_> =
            opened(folder).into_iter().filter_map(|o| Some((o.file, o.solved?))).collect();
        assert_eq!(solved.len(), files(folder, "puzzles").len());
        solved
            .iter()
            .for_each(|(file, released)| assert_as_released(folder, file, false, released));
    }
}

#[cfg(feature = "cli")]
fn assert_passes(folder: &str, arguments: &[&str]) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_puzzlekit"));
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    let said = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&said));
}

#[cfg(feature = "cli")]
#[test]
fn saved_answers_and_results_still_pass() {
    for (folder, count) in RELEASES {
        assert_passes(folder, &["check", "puzzles"]);
        let results = files(folder, "results");
        assert_eq!(results.len(), count);
        for result in &results {
            let stem = result["results/".len()..].split('.').next().unwrap();
            if result.ends_with(".toml") {
                assert_passes(folder, &["check", result]);
            } else {
                assert_passes(folder, &["verify", &format!("puzzles/{stem}.toml"), result]);
                assert_passes(folder, &["diff", result, &format!("results/{stem}.json")]);
            }
        }
    }
}
