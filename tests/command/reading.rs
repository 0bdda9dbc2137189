//! Files as people save and type them, and files that could be read in two ways.

use std::io::Write;

use crate::scratch::{CLASSIC, MAZE, MAZE_SOLVED, Scratch, pipe};

fn rows(separator: &str, blank: &str) -> Vec<String> {
    let cell = |&byte: &u8| if byte == b'.' { blank.into() } else { char::from(byte).to_string() };
    let row = |row: &[u8]| row.iter().map(cell).collect::<Vec<_>>().join(separator);
    CLASSIC.as_bytes().chunks(9).map(row).collect()
}

#[test]
fn a_sudoku_is_the_same_however_it_is_laid_out() {
    let layouts = [
        ("", "."),
        ("", "0"),
        (" ", "_"),
        (",", ""),
        (";", ""),
        ("\t", ""),
        (", ", "0"),
        (" | ", "x"),
    ];
    for (separator, blank) in layouts {
        let rows = rows(separator, blank);
        let bands = rows.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>();
        let texts = [
            rows.join("\r\n"),
            rows.join("\r"),
            format!("\u{feff}My best puzzle\n\n{}\n\n\n", rows.join("\n")),
            bands.join("\n\n"),
            bands.join("\n------+------\n"),
        ];
        for text in texts {
            assert_eq!(pipe(&text, "convert --to line").out.trim(), CLASSIC, "{text}");
        }
    }
    let framed = |row: &String| format!("| {} | {} | {} |", &row[..5], &row[6..11], &row[12..]);
    let others = [
        rows(" ", " ").iter().map(framed).collect::<Vec<_>>().join("\n"),
        rows("", " ").join("\n"),
        format!("```text\n{}\n```\n", rows(",", "").join("\n")),
        format!("{CLASSIC}\r\n\x1a"),
    ];
    for text in others {
        assert_eq!(pipe(&text, "convert --to line").clean().trim(), CLASSIC, "{text}");
    }
    let pasted = format!("int[][] board = {{\n  {{{}}}\n}};", rows(", ", "0").join("},\n  {"));
    assert_eq!(pipe(pasted, "convert --to line").clean().trim(), CLASSIC);
}

#[test]
fn a_maze_is_the_same_however_it_is_laid_out() {
    let texts = [
        "11111\n10001\n10101\n11111",
        "Level one\r\n1;1;1;1;1\r\n1;0;0;0;1\r\n1;0;1;0;1\r\n1;1;1;1;1\r\n;;;;\r\n",
        "4 5\n1 1 1 1 1\n1 0 0 0 1\n1 0 1 0 1\n1 1 1 1 1\n",
        "[[1,1,1,1,1],[1,0,0,0,1],[1,0,1,0,1],[1,1,1,1,1]]",
        "11111\n12001\n10131\n11111",
        "  █████\n  █a  █\n  █ █b█\n  █████\n",
        "# # # # #\n# S . . #\n# . # G #\n# # # # #\n",
        "{\"maze\": [\"#####\", \"#...#\", \"#.#.#\", \"#####\"], \"start\": [1, 1]}",
    ];
    for text in texts {
        assert_eq!(pipe(text, "solve").clean(), MAZE_SOLVED, "{text}");
    }
}

const TITLES: [&str; 12] = [
    "Wednesday",
    "No. 12345",
    "03/03/2025",
    "2025-03-03",
    "12.03.2025",
    "★★★",
    "Grid 07",
    "#12",
    "Page",
    "Q1",
    "98765",
    "(a)",
];

#[test]
fn a_line_above_or_below_a_whole_grid_is_a_title() {
    let drawn = "#########\n#S..#...#\n#.#...#E#\n#########";
    let digits = "111111111\n100010001\n101000101\n111111111";
    let spaced = pipe(digits, "convert --to grid").clean();
    let sudokus = [rows("", "."), rows(" ", "0"), rows(",", "0")].map(|rows| rows.join("\n"));
    for grid in sudokus.iter().map(String::as_str).chain([drawn, digits, spaced.trim()]) {
        let wanted = pipe(grid, "solve").clean();
        for title in TITLES {
            for text in [
                format!("{title}\n{grid}"),
                format!("{title}\n\n{grid}"),
                format!("{grid}\n{title}"),
            ] {
                let run = pipe(&text, "solve");
                assert_eq!((&run.out, &*run.err), (&wanted, ""), "{text}");
            }
        }
        let twice = pipe(format!("No. 12345\n{grid}\n03/03/2025\n{grid}"), "solve").clean();
        assert_eq!(twice, format!("{wanted}\n{wanted}"));
    }
}

#[test]
fn a_damaged_row_is_never_taken_for_a_title() {
    let (grid, below_first) = (rows("", ".").join("\n"), rows("", ".")[1..].join("\n"));
    let damaged = [
        (format!("53abc....\n{below_first}"), ":1:3"),
        (format!("53..7\n{below_first}\n\n{grid}"), ":1:6"),
        (format!("{grid}\n\n53..7.."), ":11:1"),
        ("2 1 4 3\n4 3 2 1\n3 4 1 2\n1 2 3 4\n1 2 3 4".into(), "5 rows"),
        (format!("XXXXX\n{MAZE}"), ":1:1"),
        ("#####\n#S..#\n#?\n#.#E#\n#####".into(), ":3:2"),
        ("11911\n10001\n10101\n11111".into(), ":1:3"),
        ("11111\n10001\n10101\n11111\n111".into(), ":5:4"),
    ];
    for (text, place) in damaged {
        pipe(text, "solve").says(2, &[place]);
    }
}

#[test]
fn the_labels_of_rows_and_columns_are_no_cells() {
    let labelled = |top: &str, separator: &str, label: &dyn Fn(u8) -> String| {
        let rows = (0..).zip(rows(separator, "0")).map(|(at, row)| format!("{}{row}\n", label(at)));
        format!("{top}\n{}", rows.collect::<String>())
    };
    let letter = |at| char::from(b'A' + at);
    let sudokus = [
        labelled("  1 2 3 4 5 6 7 8 9", " ", &|at| format!("{} ", letter(at))),
        labelled("  A B C D E F G H I", " ", &|at| format!("{} | ", 9 - at)),
        labelled(",0,1,2,3,4,5,6,7,8", ",", &|at| format!("{at},")),
        labelled("0,1,2,3,4,5,6,7,8", ",", &|_| String::new()),
        labelled("\tA\tB\tC\tD\tE\tF\tG\tH\tI", "\t", &|at| format!("{}\t", at + 1))
            .replace('0', ""),
        labelled("| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9", " | ", &|at| {
            format!("| {} | ", letter(at))
        })
        .replace('0', " ")
        .replace('\n', " |\n"),
        labelled("", "", &|at| format!("Row {}: ", at + 1)),
        labelled("", " ", &|at| format!("{} ", at + 1)),
        labelled("   c1 c2 c3 c4 c5 c6 c7 c8 c9", "  ", &|at| format!("r{} ", at + 1)),
    ];
    for text in sudokus {
        assert_eq!(pipe(&text, "convert --to line").clean().trim(), CLASSIC, "{text}");
    }
    let mazes = [
        " 01234\n0#####\n1#S..#\n2#.#E#\n3#####",
        "   0  1  2  3  4\n0  1  1  1  1  1\n1  1  0  0  0  1\n2  1  0  1  0  1\n3  1  1  1  1  1",
        "1: #####\n2: #S..#\n3: #.#E#\n4: #####",
    ];
    for text in mazes {
        assert_eq!(pipe(text, "solve").clean(), MAZE_SOLVED, "{text}");
    }
    // A first column that happens to count up is still a column.
    let counting: String = (1..=9).map(|at| format!("{} 0 0 0 0 0 0 0 0\n", at % 9)).collect();
    assert_eq!(pipe(&counting, "convert --to grid").clean(), counting);
}

#[test]
fn a_message_speaks_of_no_other_kind_than_the_one_given() {
    for (text, kind, other) in [
        ("1 9 1\n1 0 1", "maze", "sudoku"),
        ("1 1 1\n1 0 1", "sudoku", "maze"),
        (MAZE, "queens", "maze"),
        (CLASSIC, "queens", "sudoku"),
    ] {
        let run = pipe(text, &format!("solve --kind {kind}")).says(2, &[]);
        assert!(!run.err.contains(other), "{run:?}");
    }
}

#[test]
fn a_table_from_pyamaze_survives_a_spreadsheet() {
    let table = std::fs::read_to_string("puzzles/maze/pyamaze.csv").unwrap();
    let saved = table.replace(", ", "~").replace(',', ";").replace('~', ", ").replace('"', "");
    assert_eq!(pipe(saved, "solve").clean(), pipe(table, "solve").clean());
}

#[test]
fn utf16_and_gzip_are_unpacked() {
    let utf16: Vec<_> =
        format!("\u{feff}{MAZE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&utf16).unwrap();
    for bytes in [utf16, gzip.finish().unwrap()] {
        assert_eq!(pipe(bytes, "solve").clean(), MAZE_SOLVED);
    }
}

#[test]
fn two_readings_are_an_error_that_names_the_option() {
    for grid in ["1000\n0020\n0300\n0000\n", "0100\n0000\n0000\n0000\n", "1111\n1041\n1001\n1111\n"]
    {
        assert_eq!(pipe(grid, "solve").says(2, &["--kind", "--legend"]).out, "");
    }
    pipe("0100\n0000\n0000\n0000\n", "solve --kind maze").says(0, &["2 1 0 0"]);
    pipe("00000\n01210\n00000\n", "solve").says(2, &["lone `2`", "--legend"]);
    pipe(format!("a,b\n{CLASSIC},{CLASSIC}\n"), "solve").says(2, &["--column"]);
}

#[test]
fn what_is_not_modelled_is_refused_by_name() {
    let calcudoku =
        r#"{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/sudoku/calcudoku#1"]}"#;
    pipe(calcudoku, "solve").says(2, &["calcudoku"]);
    pipe("3x3q:a1_2", "solve").says(2, &["`q`"]);
    pipe(b"\xff\xd8\xff\xe0", "solve").says(2, &["JPEG"]);
    pipe("", "solve").says(2, &["no puzzle"]);
}

#[test]
fn a_fault_in_a_linked_file_is_shown_there() {
    let scratch = Scratch::new(&[
        ("d/m.toml", "kind = \"maze\"\nfile = \"m.txt\""),
        ("d/m.txt", "####\n#S?#\n####"),
    ]);
    scratch.run("solve d/m.toml").says(2, &["d/m.txt:2:3", "`?`", "--legend"]);
}

#[test]
fn a_maze_of_one_column_has_no_size_header() {
    assert_eq!(pipe("1\n1\n", "convert --to grid").clean(), "1\n1\n");
}

#[test]
fn a_name_that_looks_like_a_puzzle_stays_a_name() {
    let table = format!("puzzle,name\n{CLASSIC},{CLASSIC}\n");
    assert_eq!(pipe(table.clone(), "convert --to csv").clean(), table);
}

#[test]
fn a_row_of_thin_walls_may_be_open_from_side_to_side() {
    let drawing = "o---o---o\n|   |   |\no   o---o\n         \no---o   o\n|       |\no---o---o\n";
    let grid = "1 1 1 1 1\n1 0 1 0 1\n1 0 1 1 1\n0 0 0 0 0\n1 1 1 0 1\n1 0 0 0 1\n1 1 1 1 1\n";
    assert_eq!(pipe(drawing, "convert --to grid").clean(), grid);
    assert_eq!(pipe("+--+\n    \n+--+\n", "convert --to grid").clean(), "1 1 1\n0 0 0\n1 1 1\n");
    let trimmed = drawing.replace("\n         \n", "\n\n");
    pipe(trimmed, "solve").says(2, &[":5:1", "within a maze or between two"]);
    let through = "o   o---o\n|       |\no---o   o\n";
    let two = pipe(format!("{through}\n{through}"), "convert --to json").clean();
    assert_eq!(two.lines().count(), 2);
}

#[test]
fn a_digit_maze_six_wide_is_told_from_a_list_of_cells() {
    let by_chance = "1 0 0 1 1 1\n0 0 0 0 0 1\n";
    assert_eq!(pipe(by_chance, "convert --to grid").clean(), by_chance);
    let in_order = "0 0 0 0 0 1\n1 0 0 1 1 1\n";
    pipe(in_order, "solve").says(2, &["no east wall", "--from grid"]);
    assert_eq!(pipe(in_order, "convert --from grid --to grid").clean(), in_order);
    let one_cell = Scratch::new(&[("cell.num", "0 0 0 1 0 1\n")]);
    assert_eq!(one_cell.run("convert cell.num --to grid").clean(), "1 0 1\n1 0 1\n1 0 1\n");
}
