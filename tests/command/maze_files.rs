//! Whatever a file of a maze says is used, carried, or refused by name.

use crate::scratch::{MAZE, MAZE_SOLVED, Scratch, pipe};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n";

#[test]
fn each_file_is_read_or_refused_for_its_cause() {
    let floats = "1.000000e+00 1.0 1. 1.00\n0.0e+00 0.0 0. 0.0\n1.0 1.0 1.0 1.0\n";
    let cases: &[(&str, &str, i32, &str)] = &[
        ("+--+--+\n|S    |\n+..+  +\n|G    |\n+--+--+", "solve", 2, "--legend wall=."),
        (
            "+--+--+\n|S    |\n+..+  +\n|G    |\n+--+--+",
            "solve --legend wall=. --to json",
            0,
            "\"moves\":6",
        ),
        ("+==+==+\n|S    |\n+==+  +\n|G    |\n+==+==+", "solve --to json", 0, "\"moves\":6"),
        ("Tiny\n+--+\n|S |\n+  +\n|G |\n+--+", "convert --to json", 0, "\"name\":\"Tiny\""),
        ("03/03/2025\n+--+\n|S |\n+  +\n|G |\n+--+", "solve --to json", 0, "\"moves\":2"),
        ("+--+\n|S |\n+  +\n|G |\n+--+", "solve --invert", 2, "cannot be swapped"),
        ("0 0 0 0 0 0\n0 1 0 0 0 0", "solve --to json", 0, "\"rows\":2,\"cols\":6"),
        ("S #\n  #\n# E", "solve", 2, "--legend open=space"),
        ("S #\n  #\n# E", "solve --legend open=space --to json", 0, "\"cols\":3"),
        ("# # # #\n# S   #\n#   E #\n# # # #", "solve --to json", 0, "\"cols\":4"),
        (&format!("迷路\n{MAZE}"), "convert --to json", 0, "\"name\":\"迷路\""),
        (&format!("第1題\n{MAZE}"), "solve", 0, MAZE_SOLVED),
        (
            &format!("One\nTwo words\n{MAZE}The very end"),
            "convert --to json",
            0,
            "Two words\\nThe very end",
        ),
        (&format!("미로 1번\n{MAZE}"), "solve", 0, MAZE_SOLVED),
        ("#####\n#S..#  // go right\n#.#E#\n#####", "solve", 2, "unknown symbol `/`"),
        ("01\n10", "convert --to grid", 0, "0 1\n1 0\n"),
        (floats, "solve --to json", 0, "\"moves\":3"),
        ("%%%%%%\n%P G.%\n%%%%%%", "convert --to grid --strict", 2, "ghosts"),
        (&format!("{MAP}.S.\n.W."), "convert --to grid --strict", 2, "terrain"),
        (&format!("{MAP}WWW\n.TW"), "solve --start 0,0 --to json", 0, "\"moves\":3"),
        (&format!("Arena\n{MAP}...\n.@."), "convert --to grid --strict", 2, "title"),
        (
            "# start: 1,1\n# goal: 1,3\nE,cell,W,N,S\n1,\"(1, 1)\",0,0,0\n0,\"(1, 2)\",1,0,0",
            "solve --to json",
            0,
            "\"start\":[1,1]",
        ),
        ("P1\n3 2# rows\n0 0 0\n1 1 0", "solve --to json", 0, "\"moves\":3"),
        ("P1\n2 2\n0 0\n0 0", "solve", 2, "every pixel"),
        ("Notes\n```toml\nkind = \"queens\"\nn = 4\n```\nMore notes", "solve --count", 0, "2\n"),
        ("```json\n{\"kind\": \"queens\", \"n\": 4}\n```", "solve --count", 0, "2\n"),
        ("size = 4\nlimit = 2", "solve", 2, "needs a `kind`"),
    ];
    hold(cases);
}

/// Each file, under its command, ends with its status and says its text.
fn hold(cases: &[(&str, &str, i32, &str)]) {
    let wrong = cases.iter().filter_map(|&(file, command, status, said)| {
        let run = pipe(file, command);
        let is_right = run.status == status && (run.out.contains(said) || run.err.contains(said));
        (!is_right).then(|| format!("{file}\n{}{}", run.out, run.err))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "", "these are read otherwise");
}

#[test]
fn a_short_row_beside_floor_is_padded_only_as_the_user_says() {
    let trimmed = "#######\n#S#####\n#\n#####E#\n#######";
    let corridor = "#####\n#S# #\n# # #\n\n### #\n###E#";
    hold(&[
        (trimmed, "solve", 2, "--pad open"),
        (trimmed, "solve --pad open --to json", 0, "\"moves\":6"),
        (trimmed, "solve --pad wall --to json", 1, "unsolvable"),
        ("#S.\n#..E\n####", "solve", 2, ":1:4: error: this row has 3 of"),
        ("####\n#SE#\n#####", "solve --to json", 0, "\"cols\":5"),
        ("#,#,#\nS,,\n#,#,E", "solve --to json", 0, "\"moves\":3"),
        (corridor, "solve", 2, "--pad open"),
        (corridor, "solve --pad open --to json", 0, "\"moves\":6"),
        ("#####\n#S..#\n# oo#\n###E#", "solve", 2, "unknown symbol `o`"),
    ]);
}

#[test]
fn the_layouts_of_online_judges_are_read() {
    let open = "0 0 0 0\n0 0 0 0\n0 0 0 0";
    let square = "....\n....\n....\n....";
    let two = "3 5\n#####\n#S.E#\n#####\n1 2\nSE\n";
    let ends = |start, goal| format!("\"start\":[{start}],\"goals\":[[{goal}]]");
    hold(&[
        (&format!("2\n{two}"), "solve --to json", 0, "\"rows\":1,\"cols\":2"),
        (&format!("{two}0 0"), "solve --to json", 0, "\"rows\":1,\"cols\":2"),
        (&format!("3\n{two}"), "solve", 2, "announces 3 mazes, but the text has 2"),
        (&format!("3 4 0 1 2 2\n\n{open}"), "solve --to json", 0, &ends("0,1", "2,2")),
        (&format!("4 3\n1 0\n3 1\n{open}"), "solve --to json", 0, &ends("0,1", "1,3")),
        (&format!("3 4\n{open}\n1 1 3 4"), "solve", 2, "--origin 1"),
        (&format!("3 4\n{open}\n1 1 3 4"), "solve --to json --origin 1", 0, &ends("0,0", "2,3")),
        (&format!("3 4\n{open}\n1 1 2 2"), "solve", 2, "from 0 or from 1"),
        (&format!("3 4\n{open}\n1 1 2 2"), "solve --to json --origin 0", 0, &ends("1,1", "2,2")),
        (&format!("4 4\n0 1\n3 2\n{square}"), "solve", 2, "--axes"),
        (&format!("4 4\n0 1\n3 2\n{square}"), "solve --to json --axes x,y", 0, &ends("1,0", "2,3")),
        (&format!("3 4\n0 1 2 3\n{open}"), "solve --to json", 0, &ends("0,1", "2,3")),
        (
            &format!("3 4\n0 0 1 1\n{open}"),
            "solve",
            2,
            "the first line below this size, or the last",
        ),
        ("1 3 0 0 0 1\nS.E", "solve", 2, "not the ones that the maze marks"),
        (&format!("5 4\n{open}"), "solve", 2, "the size 5 by 4"),
        (&format!("4\n{open}"), "solve --kind maze", 2, "the size 4 by 4"),
        ("3 2\n0 0\n1 0\n0 0", "solve --to json", 0, "\"rows\":3"),
        ("2 2\n1 2\n0 2", "solve --to json", 0, "\"rows\":3"),
    ]);
}

#[test]
fn queens_are_a_size_or_a_board() {
    let (count, solve) = ("solve --kind queens --count", "solve --kind queens");
    for (text, counts) in [
        ("6", "4"),
        ("2\n6\n8", "4 92"),
        ("1\n8\n5\n0", "1 92 10"),
        ("4\n0100\n0000\n0000\n0000\n5", "1 10"),
    ] {
        assert_eq!(Vec::from_iter(pipe(text, count).clean().split_whitespace()).join(" "), counts);
    }
    hold(&[
        ("_ Q _ _\n_ _ _ _\n_ _ _ _\n_ _ _ _", solve, 0, "1 3 0 2\n"),
        ("[[0, 0, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]", solve, 0, "2 0 3 1\n"),
        ("  a b c d\n4 . Q . .\n3 . . . .\n2 . . . .\n1 . . . .", solve, 0, "1 3 0 2\n"),
        ("3\n4\n5\n6", solve, 2, "could be the count"),
        (".Q..\n....\n....", solve, 2, "3 rows of 4 squares"),
        (".*..\n....\n....\n....", solve, 2, "`*` is no queen"),
        ("111\n111\n111", solve, 2, "9 queens"),
    ]);
}

#[test]
fn a_maze_may_be_one_line() {
    let (square, solved) = ("######S  ## # ##  G######", "######Soo## #o##  G######");
    hold(&[
        (square, "solve --to json", 0, "\"rows\":5,\"cols\":5"),
        (square, "solve --shortest --order rdul --to line", 0, solved),
        (solved, "convert --to grid", 0, "1 2 2 2 1\n1 0 1 2 1\n"),
        (
            &format!("{square}\n{solved}\n"),
            "convert --to line",
            0,
            &format!("{square}\n{solved}\n"),
        ),
        ("######S G######", "solve", 2, "--shape"),
        ("######S G######", "solve --shape 3x5 --to json", 0, "\"rows\":3,\"cols\":5"),
        ("######S G######", "solve --shape 4x5", 2, "too few"),
        ("#S#..#..#E", "solve --to json", 1, "\"rows\":1"),
        (MAZE, "convert --to line --strict", 2, "shape"),
        (MAZE, "solve --shape 5x4", 2, "this maze is 4x5"),
    ]);
    let row = pipe("S.##.#..E", "convert --shape 1x9 --to ascii").clean();
    pipe(row, "solve --to json").says(1, &["\"rows\":1"]);
}

#[test]
fn a_scenario_finds_the_map_that_it_names() {
    let (open, blocked) = (format!("{MAP}...\n..."), format!("{MAP}.@.\n..."));
    let scenario = |map: &str| format!("version 1\n0\t{map}\t3\t2\t0\t0\t2\t0\t4\n");
    let scratch = Scratch::new(&[
        ("scenarios/dao/named.scen", &scenario("maps/dao/a.map")),
        ("scenarios/dao/a.map", &open),
        ("scenarios/dao/bare.scen", &scenario("b.map")),
        ("maps/dao/a.map", &blocked),
        ("maps/dao/b.map", &blocked),
        ("city-scen/c.scen", &scenario("c.map")),
        ("city-map/c.map", &format!("{MAP}.X.\n...")),
    ]);
    scratch.run("check scenarios/dao/named.scen scenarios/dao/bare.scen").says(0, &["2 passed"]);
    scratch.run("check city-scen/c.scen").says(2, &["unknown terrain `X`", "--legend"]);
    scratch.run("check city-scen/c.scen --legend wall=X").says(0, &["1 passed"]);
    let ends = "solve --legend start=a,goal=b,open=T --to json";
    pipe(format!("{MAP}bTa\n@@@"), ends).says(0, &["\"start\":[0,2]", "\"moves\":2"]);
}

/// A PNG in full colour and without notes, as an editor saves one.
fn saved(size: [usize; 2], pixel: impl Fn(usize, usize) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[1] as u32, size[0] as u32);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<_> =
        (0..size[0] * size[1]).flat_map(|at| pixel(at / size[1], at % size[1])).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn our_picture_is_read_after_an_editor_has_saved_it() {
    let scratch = Scratch::new(&[("m.txt", MAZE)]);
    scratch.run("solve m.txt --start 1,3 --goal 2,1 -o ours.png").clean();
    let mut decoder =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(scratch.path("ours.png")).unwrap()));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    let (rows, cols, pixels) = (frame.height as usize, frame.width as usize, pixels.as_chunks().0);
    for scale in [1, 3] {
        scratch.write(
            "again.png",
            saved([rows * scale, cols * scale], |row, col| {
                pixels[row / scale * cols + col / scale]
            }),
        );
        assert_eq!(
            scratch.run("convert again.png --to grid").clean(),
            scratch.run("convert ours.png --to grid").clean()
        );
    }
}

#[test]
fn a_screenshot_is_solved_from_green_to_red_and_not_round_the_outside() {
    let maze = pipe("", "generate maze --size 15x15 --seed 3 --to ascii").clean();
    let rows: Vec<_> = maze.lines().map(str::as_bytes).collect();
    let shot = |scale: usize| {
        saved([200, 210], |row, col| {
            let cell =
                |pixel: usize, margin: usize| pixel.checked_sub(margin).map(|it| it * 10 / scale);
            match cell(row, 9).zip(cell(col, 14)).and_then(|(row, col)| rows.get(row)?.get(col)) {
                Some(b'#') => [30; 3],
                Some(b'S') => [20, 180, 60],
                Some(b'E') => [230, 30, 30],
                _ => [250; 3],
            }
        })
    };
    assert_eq!(pipe(shot(110), "solve").clean(), pipe(&maze, "solve").clean());
    pipe(shot(113), "solve --to json")
        .says(0, &["pixel by pixel", "\"rows\":170,\"cols\":170", "\"solved\""]);
    pipe(saved([4, 4], |row, _| [200 + 10 * row as u8; 3]), "solve").says(2, &["every pixel"]);
}

/// A picture of some rows, at so many pixels a cell, with margins above, left, below and right.
fn drawn(rows: &str, block: usize, [top, left, below, right]: [usize; 4]) -> Vec<u8> {
    let rows: Vec<_> = rows.lines().map(str::as_bytes).collect();
    let size = [top + rows.len() * block + below, left + rows[0].len() * block + right];
    saved(size, |row, col| {
        let within = row.checked_sub(top).zip(col.checked_sub(left));
        match within.and_then(|(row, col)| rows.get(row / block)?.get(col / block)) {
            Some(b'#') => [0; 3],
            Some(b'S') => [0, 255, 0],
            Some(b'E' | b'r') => [255, 0, 0],
            Some(b'b') => [0, 0, 255],
            _ => [255; 3],
        }
    })
}

const THROUGH: &str = "#######\n....#.#\n#.#.#.#\n#.#....\n#######";
const BLOCKED: &str = "#######\n...#..#\n#..#..#\n#..#...\n#######";

#[test]
fn the_margin_of_a_picture_is_never_floor() {
    for rows in [THROUGH, BLOCKED] {
        let wanted = pipe(rows, "solve");
        for (block, margins) in
            [(1, [1; 4]), (1, [0, 0, 3, 0]), (7, [5, 8, 10, 7]), (4, [8, 0, 4, 0])]
        {
            let found = pipe(drawn(rows, block, margins), "solve");
            assert_eq!((found.status, &found.out, &*found.err), (wanted.status, &wanted.out, ""));
        }
    }
    let (whole, chipped) =
        ("##.##\n#...#\n#.###\n#...#\n##.##", ".#.##\n#...#\n#.###\n#...#\n##.#.");
    assert_eq!(pipe(drawn(chipped, 3, [2; 4]), "solve").clean(), pipe(whole, "solve").clean());
    let field = drawn(".....\n.#.#.\n.....\n.#...\n.....", 2, [0; 4]);
    pipe(&field, "solve").says(2, &["no outer wall", "--pad open"]);
    pipe(&field, "solve --pad open --to json").says(0, &["\"rows\":5"]);
}

#[test]
fn a_skewed_scan_with_a_speck_runs_from_gap_to_gap() {
    for (rows, status) in [(THROUGH, 0), (BLOCKED, 1)] {
        let rows: Vec<_> = rows.lines().map(str::as_bytes).collect();
        let scan = saved([120, 150], |row, col| {
            let (down, across) =
                ((row + col / 12).wrapping_sub(30), (col + 9 - row / 12).wrapping_sub(30));
            let is_wall = rows.get(down / 14).and_then(|row| row.get(across / 14)) == Some(&b'#');
            if is_wall || (row, col) == (2, 3) { [0; 3] } else { [255; 3] }
        });
        pipe(scan, "solve --shortest --to json").says(status, &["pixel by pixel"]);
    }
}

#[test]
fn a_route_in_any_colour_is_floor_and_other_colours_are_refused() {
    let plain = pipe(THROUGH, "convert --to grid").clean();
    for colour in ["b", "r"] {
        let solved = "#######\noooo#.#\n#.#o#.#\n#.#oooo\n#######".replace('o', colour);
        assert_eq!(pipe(drawn(&solved, 5, [3; 4]), "convert --to grid").clean(), plain);
    }
    pipe(drawn("#####\n#Sbb#\n#.#E#\n#####", 1, [0; 4]), "solve").says(0, &[MAZE_SOLVED]);
    let blue_walls = "#######\n....b.#\n#.b.b.#\n#.b....\n#######";
    pipe(drawn(blue_walls, 5, [3; 4]), "solve").says(2, &["other colours"]);
}

#[test]
fn a_picture_is_turned_as_its_exif_says() {
    let stored = "###.#\n#...#\n#.###\n#.###";
    let shown = [
        (2, "#.###\n#...#\n###.#\n###.#"),
        (3, "###.#\n###.#\n#...#\n#.###"),
        (4, "#.###\n#.###\n#...#\n###.#"),
        (5, "####\n#...\n#.##\n..##\n####"),
        (6, "####\n...#\n##.#\n##..\n####"),
        (7, "####\n##..\n##.#\n...#\n####"),
        (8, "####\n..##\n#.##\n#...\n####"),
    ];
    for (orientation, rows) in shown {
        let mut info = png::Info::with_size(5, 4);
        let entry = [0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0];
        info.exif_metadata = Some([&b"II*\0\x08\0\0\0\x01\0"[..], &entry, &[0; 4]].concat().into());
        let shades = stored.lines().flat_map(str::bytes).map(|it| if it == b'#' { 0 } else { 255 });
        let mut bytes = Vec::new();
        let encoder = png::Encoder::with_info(&mut bytes, info).unwrap();
        encoder.write_header().unwrap().write_image_data(&Vec::from_iter(shades)).unwrap();
        assert_eq!(pipe(bytes, "solve").clean(), pipe(rows, "solve").clean(), "{orientation}");
    }
}

#[test]
fn a_scan_in_jpeg_is_solved_pixel_by_pixel() {
    let scan = include_bytes!("files/scan.jpg");
    let run = pipe(scan, "solve --shortest --to json").says(0, &["pixel by pixel"]);
    let result: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    // The straight way between its ends is 200 moves, and leads through walls.
    assert!((210..300).contains(&result["moves"].as_u64().unwrap()), "{}", result["moves"]);
    pipe(&scan[..scan.len() / 2], "solve").says(2, &["bad JPEG"]);
}
