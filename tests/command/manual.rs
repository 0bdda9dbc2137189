//! The commands in the README and under `docs` give the output that is shown there.
//!
//! In a `console` block, a line that begins with `$ ` is a command, and `...` stands for any lines.
//! The blocks of a page run one after the other, in a folder with a copy of the samples.

use std::fs;

use crate::scratch::Scratch;

fn matches(shown: &[&str], output: &[&str]) -> bool {
    match shown.split_first() {
        None => output.is_empty(),
        Some((&"...", rest)) => (0..=output.len()).any(|skip| matches(rest, &output[skip..])),
        Some((line, rest)) => {
            output.first().is_some_and(|first| first.trim_end() == *line)
                && matches(rest, &output[1..])
        }
    }
}

#[test]
fn every_command_gives_what_is_shown() {
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain(["README.md".into()])
    {
        let (text, scratch) = (fs::read_to_string(&page).unwrap(), Scratch::with_samples());
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let output = scratch.shell(&format!("exec 2>&1; {command}")).out;
            let [shown, lines] = [shown, &output].map(|text| text.lines().collect::<Vec<_>>());
            assert!(matches(&shown, &lines), "{}: `{command}` gives\n{output}", page.display());
            commands += 1;
        }
    }
    assert!(commands > 30);
}

#[test]
fn the_first_command_of_the_readme_succeeds() {
    let readme = fs::read_to_string("README.md").unwrap();
    let command =
        readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    Scratch::with_samples()
        .shell(&format!("puzzlekit {command}"))
        .says(0, &["==> puzzles/maze/textbook.txt <=="]);
}

#[test]
fn the_pictures_are_those_that_the_program_draws() {
    let pictures = [
        ("maze.svg", "puzzlekit generate maze --size 21x41 --seed 11 | puzzlekit solve --to svg"),
        ("queens.svg", "puzzlekit trace -e 'kind=\"queens\", n=5' --limit 2 --to svg"),
        ("search.svg", "puzzlekit trace puzzles/maze/textbook.txt --order dulr --to svg"),
    ];
    for (name, command) in pictures {
        let (path, drawn) =
            (format!("docs/pictures/{name}"), Scratch::with_samples().shell(command).clean());
        assert!(fs::read_to_string(&path).unwrap() == drawn, "draw it again: {command} > {path}");
    }
}
