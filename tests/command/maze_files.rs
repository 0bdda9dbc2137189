//! Whatever a file of a maze says is used, carried, or refused by name.

mod pictures;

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
        ("1,1,1,1\n1,Start,0,1\n1,0,0,1\n1,1,1,1", "solve", 2, "unknown symbol `Start`"),
        ("0,1,2\n0,1,0\n0,0,0", "solve --to json", 0, "\"rows\":2"),
        ("8", "solve", 2, "--kind queens"),
        ("03/03/2025\n+--+\n|S |\n+  +\n|G |\n+--+", "solve --to json", 0, "\"moves\":2"),
        ("+--+\n|S |\n+  +\n|G |\n+--+", "solve --invert", 2, "without --invert"),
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
fn an_option_that_a_format_has_no_use_for_is_refused() {
    let maze = pipe("", "generate maze --size 33x33 --seed 1 --to walls").clean();
    let scratch = Scratch::new(&[("m.txt", &maze)]);
    for (formats, option) in [
        ("png pbm maz num hex pyamaze", "--legend wall=0"),
        ("png pbm maz num hex pyamaze walls movingai costs", "--shape 3x5"),
        ("maz num hex pyamaze walls costs", "--invert"),
        ("png pbm", "--costs"),
    ] {
        for format in formats.split(' ') {
            scratch.run(&format!("convert m.txt --to {format} -o saved")).says(0, &[]);
            let run = scratch.run(&format!("solve saved --from {format} {option}"));
            run.says(2, &[&format!("has no effect on `{format}`")]);
        }
    }
    // The options of a puzzle are not held against its answer, nor against its copy.
    scratch.write("x.txt", MAZE.replace('#', "X"));
    scratch.run("solve x.txt --legend wall=X -o answer.png").clean();
    scratch.run("verify x.txt answer.png --legend wall=X").says(0, &[]);
    scratch.run("convert x.txt --legend wall=X -o copy.png").clean();
    scratch.run("diff x.txt copy.png --legend wall=X").says(0, &[]);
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
        (&format!("3 4\n{open}\n1 1 3 4"), "convert --to ascii --origin 1", 0, "S...\n....\n...E"),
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
        ("#########\n#S......#\n#.#####E#\n#########", "convert --to line", 2, "4x9 back as 6x6"),
        ("S...E", "convert --to line", 0, "S...G\n"),
        ("#.##...\n...###.\n.....#.\n.S#G...", "convert --to line", 0, "#G...\n"),
        ("S.#\n..E", "convert --to line", 2, "2x3 back as 1x6"),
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

#[test]
fn bars_may_part_the_digits_of_a_maze() {
    let drawn = pipe("1|1|1|1|1\n1|0|0|0|1\n1|1|1|1|1\n", "convert --to grid").clean();
    assert_eq!(drawn, "1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n");
}
