//! SVG, PNG and the terminal.

use std::collections::BTreeSet;

use crate::scratch::{MAZE, MAZE_SOLVED, Run, Scratch, pipe, run};

const SUBJECTS: [&str; 4] = [
    "puzzles/maze/characters.txt",
    "puzzles/unsolvable/walled-off.txt",
    "puzzles/sudoku/four.txt",
    "puzzles/queens/four.toml",
];

/// One constraint of each kind, and of each look that a kind has.
const CONSTRAINTS: &str = "\
    kind='cage', sum=12, cells=['r1c1', 'r1c2', 'r2c1']
    kind='falling-diagonal'
    kind='rising-diagonal'
    kind='extra-region', cells=['r1c1', 'r2c2', 'r2c3']
    kind='odd', cells=['r2c2']
    kind='even', cells=['r2c2']
    kind='maximum', cells=['r2c2', 'r2c3']
    kind='minimum', cells=['r2c2', 'r2c3']
    kind='difference', cells=['r2c2', 'r2c3']
    kind='difference', cells=['r2c2', 'r2c3'], difference=3
    kind='ratio', cells=['r2c2', 'r2c3']
    kind='ratio', cells=['r2c2', 'r2c3'], ratio=3
    kind='xv', cells=['r2c2', 'r2c3'], sum=10
    kind='xv', cells=['r2c2', 'r2c3'], sum=5
    kind='xv', cells=['r2c1', 'r2c4'], sum=5
    kind='quadruple', cells=['r1c1', 'r1c2', 'r2c1', 'r2c2'], values=[1, 2, 3]
    kind='clone', cells=['r1c1', 'r1c2'], copy=['r4c4', 'r4c5']
    kind='arrow', bulb=['r1c1'], cells=['r2c2', 'r2c3']
    kind='arrow', bulb=['r1c1', 'r1c2'], cells=['r2c2', 'r2c3', 'r3c4']
    kind='little-killer', start='r1c2', direction='down-right', sum=20
    kind='sandwich', start='r1c2', direction='down', sum=5
    kind='x-sum', start='r1c2', direction='down', sum=5
    kind='skyscraper', start='r1c2', direction='down', count=5
    kind='column-indexer', cells=['r2c2']
    kind='row-indexer', cells=['r2c2']
    kind='box-indexer', cells=['r2c2']
    kind='thermometer', LINE
    kind='slow-thermometer', LINE
    kind='palindrome', LINE
    kind='between-line', LINE
    kind='renban', LINE
    kind='whispers', LINE
    kind='whispers', difference=2, LINE
    kind='region-sum-line', LINE
    kind='entropic-line', LINE
    kind='modular-line', LINE
    kind='nabner', LINE
    kind='double-arrow', LINE
    kind='zipper-line', LINE
    kind='lockout', LINE
    kind='lockout', difference=2, LINE";

/// An empty 6×6 sudoku with these constraints.
fn variant(constraints: &[&str]) -> String {
    let tables = Vec::from_iter(constraints.iter().map(|keys| format!("{{{keys}}}"))).join(", ");
    let tables = tables.replace("LINE", "cells=['r2c1', 'r2c2', 'r3c3', 'r3c4']");
    format!("kind = 'sudoku'\nsize = 6\nconstraints = [{tables}]\n")
}

/// The lines of text in an SVG.
fn words(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(String::from)).collect()
}

struct Png {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Png {
    fn open(scratch: &Scratch, name: &str) -> Self {
        let file = std::io::Cursor::new(std::fs::read(scratch.path(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, pixels: bytes.as_chunks().0.to_vec() }
    }
}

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
        let pixels = Png::open(&scratch, "s.png").pixels;
        [[0x22, 0x26, 0x2e], [0x00, 0x72, 0xb2]].map(|colour| pixels.contains(&colour))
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

#[test]
fn every_constraint_has_a_drawing_of_its_own_and_a_sentence() {
    let (scratch, mut drawings) = (Scratch::new(&[]), BTreeSet::new());
    for constraint in CONSTRAINTS.lines() {
        scratch.write("s.toml", variant(&[constraint]));
        let rules = words(&scratch.run("convert s.toml --to svg").clean()).join(" ");
        assert!(rules.contains("the digits 1 to 6. "), "{constraint}: {rules}");
        scratch.run("convert s.toml -o s.png").clean();
        let Png { width, mut pixels } = Png::open(&scratch, "s.png");
        pixels.truncate(width * width);
        assert!(drawings.insert(pixels), "{constraint} looks like another");
    }
}

#[test]
fn pictures_and_pages_have_the_same_bytes_on_every_machine() {
    let scratch = Scratch::new(&[("s.toml", &variant(&Vec::from_iter(CONSTRAINTS.lines())))]);
    let outputs = [("s.svg", ""), ("s.png", "--caption Łódź"), ("s.pdf", "--title Łódź")];
    let checksums = outputs.map(|(name, options)| {
        scratch.run(&format!("convert s.toml -o {name} {options}")).clean();
        let mut checksum = flate2::Crc::new();
        checksum.update(&std::fs::read(scratch.path(name)).unwrap());
        format!("{name} {:08x}", checksum.sum())
    });
    insta::assert_snapshot!("checksums", checksums.join("\n"));
}

#[test]
fn cells_that_clones_make_equal_share_one_number() {
    let clones = [
        "kind='clone', cells=['r1c1'], copy=['r3c3']",
        "kind='clone', cells=['r3c3'], copy=['r5c5']",
    ];
    let svg = pipe(variant(&clones), "convert --to svg").clean();
    assert!(svg.contains("\"#d1\"") && !svg.contains("\"#d2\""), "{svg}");
}

#[test]
fn outside_clues_get_a_margin_that_the_svg_states() {
    let sandwich = "kind='sandwich', start='r1c2', direction='down', sum=5";
    let x_sum = "kind='x-sum', start='r1c2', direction='down', sum=5";
    for (constraints, grid) in
        [(&[][..], "8 8 48"), (&[sandwich], "56 56 48"), (&[sandwich, x_sum], "104 104 48")]
    {
        let svg = pipe(variant(constraints), "convert --to svg").clean();
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(document.root_element().attribute("data-grid"), Some(grid));
    }
}

#[test]
fn the_terminal_lists_what_it_cannot_draw() {
    let cage = "kind='cage', sum=3, cells=['r1c1', 'r1c2']";
    let others = ["kind='no-xv'", "kind='arrow', bulb=['r1c1'], cells=['r2c2', 'r2c3']", cage];
    let drawn = pipe(variant(&others), "convert --to term").clean();
    assert!(
        drawn.starts_with("┏3━")
            && drawn.ends_with("┛\nno-xv\narrow: bulb r1c1, cells r2c2 r2c3\n")
    );
    let overlapping = variant(&[cage, "kind='cage', cells=['r1c2', 'r2c2']"]);
    let drawn = pipe(overlapping, "convert --to term").clean();
    assert!(drawn.ends_with("┛\ncage: cells r1c1 r1c2, sum 3\ncage: cells r1c2 r2c2\n"), "{drawn}");
}

#[test]
fn a_picture_takes_a_width_and_a_caption() {
    let spec = "kind = 'sudoku'\nname = '<b>'\nsize = 4";
    let svg = pipe(spec, "convert --to svg --width 100 --caption 'No. 1: {title}'").clean();
    assert!(words(&svg) == ["No. 1: <b>"] && svg.contains(" width=\"100\""));
    let scratch = Scratch::with_samples();
    let killer = "solve puzzles/variants/killer.toml";
    for width in [16, 333] {
        scratch.run(&format!("{killer} --width {width} --caption Łódź -o k.png")).clean();
        assert_eq!(Png::open(&scratch, "k.png").width, width);
    }
    scratch.run(&format!("{killer} --caption 数独 -o k.png")).says(2, &["`数`", "--font"]);
    scratch.run(&format!("{killer} --caption 数独 --to svg")).says(0, &[">数独<"]);
    scratch.run(&format!("{killer} --width 99")).says(2, &["--width"]);
}

#[test]
fn a_maze_with_a_caption_reads_back() {
    let scratch = Scratch::new(&[("m.txt", MAZE)]);
    scratch
        .run("solve m.txt -o m.png --caption 'Лабиринт, with a caption of several lines'")
        .clean();
    assert_eq!(scratch.run("convert m.png --to grid").clean(), MAZE_SOLVED);
}
