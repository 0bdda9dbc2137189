//! `--to pdf`

use std::collections::BTreeMap;
use std::io::Read;

use crate::scratch::{CLASSIC, MAZE, Scratch};

/// A PDF file, read as far as these tests need.
struct Book {
    file: String,
    /// The instructions that draw each page.
    pages: Vec<String>,
    /// For each font, the character that each code stands for.
    fonts: Vec<BTreeMap<u32, char>>,
}

impl Book {
    fn open(scratch: &Scratch, name: &str) -> Self {
        let bytes = std::fs::read(scratch.path(name)).unwrap();
        let file = String::from_utf8_lossy(&bytes).into_owned();
        let page = |at| {
            let from =
                |at: usize| at + memchr::memmem::find(&bytes[at..], b">>\nstream\n").unwrap() + 10;
            let mut body = String::new();
            flate2::read::ZlibDecoder::new(&bytes[from(at)..]).read_to_string(&mut body).unwrap();
            let margins = String::from_utf8_lossy(&bytes[from(from(at))..]).into_owned();
            body + margins.split("endstream").next().unwrap()
        };
        let pages = memchr::memmem::find_iter(&bytes, b"/Contents").map(page).collect();
        let pair = |line: &str| {
            let (code, symbol) = line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <")?;
            let [code, symbol] = [code, symbol].map(|hex| u32::from_str_radix(hex, 16).unwrap());
            Some((code, char::from_u32(symbol)?))
        };
        let maps =
            file.split("endcodespacerange").skip(1).flat_map(|it| it.split("endcmap").next());
        let fonts = maps.map(|map| map.lines().filter_map(pair).collect()).collect();
        Self { file, pages, fonts }
    }

    /// The lines of text that a reader copies out of a page.
    fn text(&self, page: usize) -> Vec<String> {
        let (mut lines, mut font) = (Vec::new(), 0);
        for instruction in self.pages[page].lines() {
            if instruction == "BT" {
                lines.push(String::new());
            } else if instruction.ends_with(" Tf") {
                font = usize::from(instruction.starts_with("/F2"));
            } else if let Some(string) = instruction.strip_suffix(" Tj") {
                let codes = bytes_of(string);
                let letter =
                    |code: &[u8]| self.fonts[font][&(u32::from(code[0]) << 8 | u32::from(code[1]))];
                lines.last_mut().unwrap().extend(codes.chunks(2).map(letter));
            }
        }
        lines
    }

    /// The number of digits in the grids of each page.
    fn digits(&self) -> Vec<usize> {
        self.pages.iter().map(|page| page.matches(" Do\n").count()).collect()
    }
}

/// The bytes of a PDF string that is written in round brackets, as one is whose codes are below 128.
fn bytes_of(string: &str) -> Vec<u8> {
    let (mut rest, mut bytes) = (&string.as_bytes()[1..string.len() - 1], Vec::new());
    loop {
        let (byte, length) = match *rest {
            [] => return bytes,
            [b'\\', a @ b'0'..=b'3', b, c, ..] => {
                ((a - b'0') * 64 + (b - b'0') * 8 + (c - b'0'), 4)
            }
            [b'\\', b'b', ..] => (8, 2),
            [b'\\', b't', ..] => (9, 2),
            [b'\\', b'n', ..] => (10, 2),
            [b'\\', b'f', ..] => (12, 2),
            [b'\\', b'r', ..] => (13, 2),
            [b'\\', byte, ..] => (byte, 2),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

fn named(title: &str) -> String {
    format!("kind = 'sudoku'\nname = '{title}'\ngrid = '4......1...32...'\n")
}

#[test]
fn a_book_has_its_puzzles_and_then_their_solutions() {
    let scratch = Scratch::new(&[("s.txt", &format!("{CLASSIC}\n").repeat(7)), ("m.txt", MAZE)]);
    scratch.run("convert s.txt m.txt -o a.pdf --per-page 4 --paper letter --solutions").clean();
    let book = Book::open(&scratch, "a.pdf");
    assert!(book.file.starts_with("%PDF-") && book.file.contains("[0 0 612 792]"));
    assert_eq!(book.digits(), [4 * 30, 3 * 30, 6 * 81, 81]);
    assert_eq!(book.text(1)[4..], ["Puzzle 7", "easy", "Puzzle 8", "2"]);
    assert_eq!(book.text(3), ["Solution 7", "Solution 8", "4"]);
    scratch.run("solve s.txt m.txt -o b.pdf --per-page 4 --paper letter --solutions -j 1").clean();
    assert_eq!(Book::open(&scratch, "b.pdf").file, book.file);
}

#[test]
fn solutions_share_pages() {
    let scratch = Scratch::new(&[("s.txt", &"4......1...32...\n".repeat(24))]);
    for (options, pages) in
        [("", 24 + 4), ("--solutions-per-page 12", 24 + 2), ("--per-page 12 --paper A5", 2 + 2)]
    {
        scratch.run(&format!("convert s.txt -o a.pdf --solutions {options}")).clean();
        assert_eq!(Book::open(&scratch, "a.pdf").pages.len(), pages, "{options}");
    }
    assert!(Book::open(&scratch, "a.pdf").file.contains("[0 0 419.528 595.276]"));
}

#[test]
fn a_lone_puzzle_is_centred() {
    let scratch = Scratch::new(&[("s.txt", CLASSIC)]);
    for per_page in [1, 4, 6] {
        scratch
            .run(&format!("convert s.txt -o a.pdf --paper letter --per-page {per_page}"))
            .clean();
        let page = &Book::open(&scratch, "a.pdf").pages[0];
        let matrices = page.lines().filter(|line| line.ends_with(" cm"));
        let numbers = |line: &str| line.split(' ').flat_map(str::parse).collect::<Vec<f32>>();
        let [room, grid] = &Vec::from_iter(matrices.take(2).map(numbers))[..] else {
            panic!("{page}")
        };
        // The grid is nine cells of 48 units, and its frame three more.
        let half = grid[0] * (9.0 * 48.0 + 3.0) / 2.0;
        let [x, y] = [room[4] + grid[4] + half, room[5] + grid[5] - half];
        assert!((x - 306.0).abs() < 1.0 && (y - 396.0).abs() < 3.0, "{per_page}: {x} {y}");
    }
}

#[test]
fn titles_in_latin_greek_and_cyrillic_can_be_copied_out() {
    let scratch = Scratch::new(&[("s.toml", &named("Łódź, Ελλάδα, Київ) Tj ("))]);
    scratch.run("convert s.toml -o a.pdf --strict --title 'Ćwiczenia №1'").clean();
    let book = Book::open(&scratch, "a.pdf");
    assert_eq!(book.text(0), ["1. Łódź, Ελλάδα, Київ) Tj (", "Ćwiczenia №1", "1"]);
    assert!(book.file.contains("+DejaVuSans") && book.file.contains("/FontFile2"));
    assert!(book.file.contains("/Title"));
    assert!(std::fs::metadata(scratch.path("a.pdf")).unwrap().len() < 20_000);
}

#[test]
fn a_long_title_is_wrapped_and_kept_whole() {
    let title = ["a rather long title"; 12].join(" ");
    let scratch = Scratch::new(&[("s.toml", &named(&title)), ("t.toml", &named(&title.repeat(5)))]);
    scratch.run("convert s.toml -o a.pdf --per-page 4").clean();
    let lines = Book::open(&scratch, "a.pdf").text(0);
    assert!(lines.len() > 4 && lines.join(" ") == format!("1. {title} 1"), "{lines:?}");
    scratch.run("convert t.toml -o b.pdf --per-page 12").says(2, &["do not fit", "--per-page"]);
    scratch.run("convert t.toml -o b.pdf --solutions --solutions-per-page 12").clean();
    assert_eq!(Book::open(&scratch, "b.pdf").text(1), ["Solution 1", "2"]);
}

#[test]
fn a_letter_that_cannot_be_set_is_an_error_that_names_it() {
    let scratch = Scratch::new(&[("s.toml", &named("数独")), ("t.toml", &named("plain"))]);
    scratch.run("convert t.toml s.toml -o a.pdf").says(2, &["`数` (U+6570)", "--font"]);
    scratch.run("convert t.toml -o a.pdf --title 数独").says(2, &["`数` (U+6570)", "--font"]);
    scratch.run("convert t.toml -o a.pdf --title סודוקו").says(2, &["U+05E1", "left to right"]);
    assert_eq!(scratch.list(""), "s.toml t.toml");
}

#[test]
fn another_font_is_used_before_the_bundled_one() {
    // Only DejaVu Sans Mono has the first sign, and only DejaVu Sans the second.
    let scratch = Scratch::new(&[("s.toml", &named("⌶ ℵ"))]);
    scratch.write("mono.ttf", dejavu::sans_mono::regular());
    scratch.run("convert s.toml -o a.pdf").says(2, &["U+2336"]);
    scratch.run("convert s.toml -o a.pdf --font mono.ttf").clean();
    let book = Book::open(&scratch, "a.pdf");
    assert_eq!(book.text(0)[0], "1. ⌶ ℵ");
    assert_eq!(Vec::from_iter(book.fonts[1].values()), [&'ℵ']);
    scratch.run("convert s.toml -o a.png --caption {title} --font mono.ttf").says(0, &[]);
    scratch.run("convert s.toml -o b.pdf --font s.toml").says(2, &["s.toml", "not a TrueType"]);
    scratch.run("convert s.toml -o b.pdf --font none.ttf").says(2, &["none.ttf", "cannot read"]);
    scratch.run("convert s.toml -o b.svg --font mono.ttf").says(2, &["--font is for"]);
}

#[test]
fn the_rules_stand_below_a_puzzle_but_not_below_its_solution() {
    let scratch = Scratch::new(&[]);
    scratch.run("generate sudoku --size 6 --rules anti-king --seed 1 -o a.pdf --solutions").clean();
    let book = Book::open(&scratch, "a.pdf");
    let has_rule = [0, 1].map(|page| book.text(page).join(" ").contains("a king's move apart"));
    assert_eq!(has_rule, [true, false]);
}

#[test]
fn every_page_of_generated_puzzles_has_the_seed() {
    let scratch = Scratch::new(&[]);
    let run = scratch.run("generate maze --size 9x9 -n 2 -o a.pdf --solutions").says(0, &["seed "]);
    let (book, seed) = (Book::open(&scratch, "a.pdf"), run.err.trim().replace("seed", "Seed"));
    assert!((0..3).all(|page| book.text(page).contains(&seed)), "{seed}");
}

#[test]
fn every_command_that_writes_puzzles_prints_them() {
    let scratch = Scratch::new(&[("s.txt", CLASSIC)]);
    for command in [
        "generate sudoku --level easy --seed 1",
        "filter s.txt",
        "rate s.txt",
        "convert s.txt --canonical",
    ] {
        scratch.run(&format!("{command} -o a.pdf --solutions")).clean();
        let book = Book::open(&scratch, "a.pdf");
        assert!(book.text(0)[1].starts_with("easy") && book.digits()[1] == 81, "{command}");
    }
}

#[test]
fn what_no_page_can_show_is_refused() {
    let scratch = Scratch::new(&[("s.txt", CLASSIC)]);
    scratch.run("convert s.txt --to svg --per-page 2").says(2, &["--per-page is for `pdf`"]);
    scratch.run("convert s.txt -o a.pdf --per-page 5").says(2, &["1, 2, 4, 6, 9 or 12"]);
    scratch.run("convert s.txt -o a.pdf --solutions-per-page 4").says(2, &["--solutions"]);
    scratch.run("generate maze --size 5x1003 --seed 1 -o a.pdf").says(2, &["1001 a side"]);
    scratch
        .pipe(format!("{CLASSIC} a remark"), "convert -o a.pdf --solutions --strict")
        .says(2, &["drops the comment"]);
    assert_eq!(scratch.list(""), "s.txt");
}
