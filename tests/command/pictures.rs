//! SVG, PNG and the terminal.

use crate::scratch::{MAZE, MAZE_SOLVED, Run, Scratch, pipe, run};

const SUBJECTS: [&str; 4] = [
    "puzzles/maze/characters.txt",
    "puzzles/unsolvable/walled-off.txt",
    "puzzles/sudoku/four.txt",
    "puzzles/queens/four.toml",
];

#[test]
fn svg_and_the_terminal_have_snapshots() {
    let scratch = Scratch::with_samples();
    for (name, options) in [("svg", "svg"), ("term", "term"), ("colour", "term --color always")] {
        let drawn = SUBJECTS.map(|file| scratch.run(&format!("solve {file} --to {options}")).out);
        assert!(name != "svg" || drawn.iter().all(|svg| roxmltree::Document::parse(svg).is_ok()));
        insta::assert_snapshot!(name, drawn.join("\n").replace('\x1b', "␛"));
    }
}

#[test]
fn a_name_stays_text_in_svg() {
    let svg = run("solve -e 'kind=\"queens\", n=1, name=\"<script>&\\u001b\"' --to svg").clean();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let title = document.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!(title.text(), Some("<script>&\\u{1b}"));
}

#[test]
fn a_large_maze_is_a_few_shapes() {
    let svg = pipe(run("generate maze --size 201x201 --seed 1").clean(), "solve --to svg").clean();
    assert!(svg.matches('<').count() < 20 && svg.len() < 3 * 201 * 201);
}

#[test]
fn a_maze_in_png_reads_back_with_its_marks() {
    let scratch = Scratch::new(&[("m.txt", MAZE)]);
    scratch.run("solve m.txt -o m.png").clean();
    assert_eq!(scratch.run("convert m.png --to grid").clean(), MAZE_SOLVED);
    scratch.run("verify m.txt m.png").says(0, &["1 right"]);
}

#[test]
fn a_sudoku_in_png_shows_clues_and_found_values_in_two_colours() {
    let scratch = Scratch::with_samples();
    let has_colours = |command: &str| {
        scratch.run(&format!("{command} puzzles/sudoku/classic.txt -o s.png")).clean();
        let file = std::io::Cursor::new(std::fs::read(scratch.path("s.png")).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        [[0x22, 0x26, 0x2e], [0x00, 0x72, 0xb2]]
            .map(|colour| pixels.chunks(3).any(|pixel| pixel == colour))
    };
    assert_eq!((has_colours("convert"), has_colours("solve")), ([true, false], [true, true]));
}

#[test]
fn the_flag_for_colour_overrides_no_color() {
    let scratch = Scratch::new(&[]);
    for (flag, is_coloured) in [("auto", false), ("always", true)] {
        let mut command = scratch.command(&format!("solve --to term --color {flag}"));
        command.env("NO_COLOR", "1");
        assert_eq!(Run::of(command, MAZE.as_bytes()).clean().contains('\x1b'), is_coloured);
    }
}
