//! Diagonal moves, costs and scenarios.

use crate::scratch::{Scratch, pipe};

const MAP: &str = "type octile\nheight 4\nwidth 6\nmap\n....WW\n.@S.WW\n.T..@@\n....@.\n";
const COSTS: &str = "1163\n1#81\n2136\n";

fn scenarios(lines: &[&str]) -> String {
    lines.iter().fold("version 1\n".into(), |all, line| {
        all + &format!("0\tmaps/x/m.map\t6\t4\t{}\n", line.replace(' ', "\t"))
    })
}

#[test]
fn scenarios_are_solved_checked_and_compared() {
    let all =
        scenarios(&["0 0 3 3 5.41421", "0 0 2 0 2", "4 0 5 1 1.41421", "0 0 5 3 0", "0 0 5 0 0"]);
    let scratch = Scratch::new(&[("d/m.map", MAP), ("d/m.scen", &all)]);
    let costs = "5.41421356\n2\n1.41421356\nno solution\nno solution\n";
    assert_eq!(scratch.run("solve d/m.scen").says(1, &[]).out, costs);
    scratch.run("check d/m.scen").says(0, &["5 passed"]);
    scratch.run("check d/m.scen --bless").says(0, &["saved"]);
    scratch.run("check d/m.scen").says(0, &["5 passed"]);
    scratch.run("solve d/m.scen -o a.json").says(1, &[]);
    scratch.write("b.txt", costs.replace("5.41421356", "5.82842712"));
    for (command, status) in [
        ("verify d/m.scen a.json d/m.scen.expected", 0),
        ("diff a.json d/m.scen.expected", 0),
        ("verify d/m.scen b.txt", 1),
        ("diff a.json b.txt", 1),
        ("diff d/m.scen.expected b.txt", 1),
    ] {
        scratch.run(command).says(status, &[]);
    }
}

#[test]
fn a_published_length_is_as_precise_as_its_file() {
    for (lengths, status) in [
        (["5.41", "2.41"], 0),
        (["5.42", "2.41"], 1),
        (["5.41421", "2"], 1),
        // A length that was summed with a single-precision √2 is off by up to 2 parts in 10⁸.
        (["5.41421356", "2.41421354"], 0),
        (["5.41421356", "2.41421365"], 1),
    ] {
        let all =
            scenarios(&[&format!("0 0 3 3 {}", lengths[0]), &format!("2 0 3 2 {}", lengths[1])]);
        Scratch::new(&[("m.map", MAP), ("m.scen", &all)]).run("check m.scen").says(status, &[]);
    }
}

#[test]
fn a_scenario_that_does_not_fit_its_map_keeps_its_place() {
    let all =
        scenarios(&["0 0 1 0 1", "0 0 1", "1 1 0 0 1", "0 0 2 0 2"]) + "0 m.map 60 40 0 0 1 0 1";
    let run = Scratch::new(&[("m.map", MAP), ("m.scen", &all)]).run("solve m.scen");
    assert_eq!(
        run.says(2, &["m.scen:3", "on a wall", "not scaled"]).out,
        "1\nerror\nerror\n2\nerror\n"
    );
}

#[test]
fn a_route_is_held_to_its_cost() {
    let scratch = Scratch::new(&[("c", COSTS), ("m", "000\n010\n000\n000\n")]);
    let cases = [
        ("c --costs", "DDRRR", 0),
        ("c --costs", "DDRRR\nTotal cost: 13", 0),
        ("c --costs", "DDRRR\nTotal cost: 14", 1),
        ("c --costs", "RRRDD", 1),
        ("c --costs", "2000\n2100\n2222", 0),
        ("m --moves 8", "(0,0) (1,0) (2,0) (3,1) (3,2)\nLength: 4.414", 0),
        ("m --moves 8", "(0,0) (1,0) (2,0) (3,1) (3,2)\nLength: 4.5", 1),
        ("m --moves 8", "200\n210\n200\n022", 0),
        ("m --moves 8", "(0,0) (1,0) (2,1) (3,2)", 1),
        ("m --moves 8", "DDDRR", 1),
        ("m", "(0,0) (1,0) (2,0) (3,1) (3,2)", 1),
    ];
    for (puzzle, answer, status) in cases {
        scratch.pipe(answer, &format!("verify {puzzle} -")).says(status, &[]);
    }
}

#[test]
fn costs_survive_every_format_that_takes_them() {
    let scratch =
        Scratch::new(&[("c", "Hills\n0.5, 10, 1\n2, #, 1\n"), ("other", "0.5 10 1\n3 # 1")]);
    for format in ["costs", "toml", "json"] {
        scratch.run(&format!("convert c --costs --to {format} -o kept")).says(0, &[]);
        scratch.run("solve kept --to json").says(0, &["\"cost\":\"12\""]);
        scratch.run("diff kept other --costs").says(1, &["the costs differ at 1,0"]);
    }
    scratch.run("convert c --costs --to grid").says(2, &["cannot hold the costs"]);
    scratch.run("solve c --costs -o answer.toml").clean();
    scratch.run("check answer.toml").says(0, &[]);
    scratch.run("verify c answer.toml --costs").says(0, &[]);
    pipe("1 2\n-3 4", "solve --costs").says(2, &["-:2:1", "no cost"]);
    pipe("12\n345", "solve --costs").says(2, &["-:2", "3 cells"]);
}

#[test]
fn a_picture_shades_dearer_cells_darker() {
    let picture = pipe(COSTS, "solve --costs --to svg").clean();
    let shade = |cells: &str| {
        let (before, _) = picture.split_once(&format!("d=\"\n{cells}\"")).unwrap();
        before.rsplit_once("stroke=\"#").unwrap().1[..6].to_owned()
    };
    let [two, six, eight] = ["M0 2.5h1", "M0 0.5m2 0h1\nM0 2.5m3 0h1", "M0 1.5m2 0h1"].map(shade);
    assert!(two > six && six > eight, "{picture}");
}
