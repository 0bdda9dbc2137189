//! Mazes in pictures: their margins, colours and orientation.

use crate::scratch::{MAZE, MAZE_SOLVED, Scratch, pipe};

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
fn the_margin_within_a_dark_frame_is_floor_only_if_the_user_says_so() {
    let rows: Vec<_> = BLOCKED.lines().map(str::as_bytes).collect();
    let frames: [fn(usize, usize) -> bool; 4] = [
        |row, col| !(6..48).contains(&row) || !(6..60).contains(&col),
        |row, col| !(1..53).contains(&row) || !(2..65).contains(&col),
        |row, col| !(4 + col % 3..50).contains(&row) || !(5 + row % 2..62).contains(&col),
        |row, _| row < 5,
    ];
    for is_frame in frames {
        let picture = saved([54, 66], |row, col| {
            let [down, across] = [row, col].map(|at| (at / 6).wrapping_sub(2));
            let is_wall = rows.get(down).and_then(|row| row.get(across)) == Some(&b'#');
            if is_wall || is_frame(row, col) { [0; 3] } else { [255; 3] }
        });
        pipe(&picture, "solve").says(2, &["could be floor or a margin", "--pad wall"]);
        pipe(&picture, "solve --pad wall").says(1, &[&pipe(BLOCKED, "solve").out]);
        let round = pipe(&picture, "convert --pad open --to ascii").says(0, &[]);
        assert!(round.out.lines().count() > rows.len());
    }
    let room = "#########\n#.......#\n#.###.#.#\n#.#...#.#\n#.#####.#\n#.......#\n#########";
    assert_eq!(pipe(drawn(room, 3, [0; 4]), "solve").clean(), pipe(room, "solve").clean());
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
    let scan = include_bytes!("../files/scan.jpg");
    let run = pipe(scan, "solve --shortest --to json").says(0, &["pixel by pixel"]);
    let result: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    // The straight way between its ends is 200 moves, and leads through walls.
    assert!((210..300).contains(&result["moves"].as_u64().unwrap()), "{}", result["moves"]);
    pipe(&scan[..scan.len() / 2], "solve").says(2, &["bad JPEG"]);
}
