//! The shell steps of the GitHub workflows, run in order as a runner would run them.
//!
//! Programs that need the network or a long build have stand-ins, which check that the files they
//! are given exist. The tests of the Python package and of the page run the real ones.

use std::fs;

use crate::scratch::Scratch;

const STAND_INS: &str = r#"
rustup() { :; }
cargo() {
    while [ $# -gt 0 ]; do
        case $1 in
            --path) test -f "$2/Cargo.toml";;
            --root) mkdir -p "$2/bin"; ln -s "$(command -v puzzlekit)" "$2/bin";;
        esac
        shift
    done
}
node() { test -f "$REPOSITORY/$2"; }
python() { [ "$1" = -c ] || test -f "${@: -1}"; }
gh() { for word in "${@:4}"; do [[ $word = --* ]] || test -f "$word"; done; echo "$@" > released; }
command -v sha256sum > /dev/null || sha256sum() { shasum -a 256 "$@"; }
"#;

/// The script of each `run` key, whether it is one line or a block.
fn steps(workflow: &str) -> Vec<String> {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
    let lines: Vec<_> = workflow.lines().collect();
    let step = |(at, line): (usize, &&str)| match line[indent(line)..].strip_prefix("run: ")? {
        "|" => {
            let below = lines[at + 1..].iter().copied();
            let block = below.take_while(|it| it.is_empty() || indent(it) > indent(line));
            Some(block.collect::<Vec<_>>().join("\n"))
        }
        script => Some(script.to_owned()),
    };
    lines.iter().enumerate().filter_map(step).collect()
}

/// Runs a workflow in a folder that has what a checkout and the other steps would leave there.
fn run_workflow(name: &str) -> Scratch {
    let scratch = Scratch::with_samples();
    for file in ["Cargo.toml", "LICENSE", "README.md"] {
        scratch.write(file, fs::read(file).unwrap());
    }
    scratch.write("dist/puzzlekit-0.whl", "");
    let steps = steps(&fs::read_to_string(format!(".github/workflows/{name}")).unwrap());
    assert!(!steps.is_empty(), "{name}");
    for step in steps {
        scratch.write("step", format!("{STAND_INS}\n{step}"));
        let run = scratch.shell(&format!(
            "REPOSITORY='{}' TARGET=target GITHUB_REF_NAME=v0 bash -eo pipefail step",
            env!("CARGO_MANIFEST_DIR")
        ));
        assert_eq!(run.status, 0, "{name}: {step}\n{run:?}");
    }
    scratch
}

#[test]
fn every_step_of_every_workflow_succeeds_and_the_release_has_its_files() {
    let mut released = String::new();
    for entry in fs::read_dir(".github/workflows").unwrap() {
        let scratch = run_workflow(entry.unwrap().file_name().to_str().unwrap());
        if scratch.path("released").exists() {
            released = scratch.read("released");
            let packed = scratch.shell("tar -tzf puzzlekit-target.tar.gz").clean();
            for file in ["puzzlekit", "puzzlekit.1", "LICENSE", "README.md"] {
                assert!(packed.contains(&format!("puzzlekit-target/{file}\n")), "{packed}");
            }
        }
    }
    assert!(released.ends_with("puzzlekit-target.tar.gz SHA256SUMS\n"), "{released}");
}
