//! `rate`, `explain`, `convert --canonical`, `filter` and `generate` by rating.

use crate::scratch::{CLASSIC, MAZE, SOLVED, Scratch, pipe, run};

const RATED: &str = include_str!("../properties/rated.txt");
const EMPTY: &str =
    ".................................................................................";

fn needing(technique: &str) -> &'static str {
    &RATED.lines().skip(1).find(|line| line[86..] == *technique).unwrap()[..81]
}

/// An equivalent puzzle.
fn transposed(line: &str) -> String {
    (0..81).map(|cell| char::from(line.as_bytes()[cell % 9 * 9 + cell / 9])).collect()
}

#[test]
fn a_puzzle_without_a_rating_keeps_its_place() {
    let clash = format!("55{}", &CLASSIC[2..]);
    let input = format!("{EMPTY}\n{CLASSIC}\n{clash}\n{SOLVED}\n");
    let wanted = format!(
        "{EMPTY} no rating: it has several solutions\n{CLASSIC} 1.2 hidden single\n\
         {clash} no rating: r1c1 and r1c2 are both 5 in one row\n{SOLVED} 0.0 none\n"
    );
    assert_eq!(pipe(&input, "rate").says(1, &[]).out, wanted);
    let json = pipe(&input, "rate --to json").says(1, &[]).out;
    let objects: Vec<serde_json::Value> =
        json.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let fields =
        |at: usize| ["status", "rating", "level", "clues"].map(|key| objects[at][key].to_string());
    assert_eq!(fields(0), ["\"multiple\"", "null", "null", "0"]);
    assert_eq!(fields(1), ["\"solved\"", "1.2", "\"easy\"", "30"]);
    let damaged =
        pipe(format!("{CLASSIC}\n{}\n{CLASSIC}\n", &CLASSIC[1..]), "rate").says(2, &["80 cells"]);
    assert_eq!(damaged.out.lines().nth(1), Some("error"));
}

#[test]
fn only_a_classic_nine_has_a_rating_or_a_canonical_form() {
    for command in
        ["rate", "explain", "convert --canonical", "filter --distinct", "filter --level easy"]
    {
        pipe("1...\n..3.\n.4..\n...2\n", command).says(2, &["only a classic 9×9 sudoku has one"]);
    }
    for command in ["rate", "explain", "convert --canonical", "filter --level easy"] {
        pipe(MAZE, command).says(2, &["maze"]);
    }
    pipe(format!("55{}\n", &CLASSIC[2..]), "convert --canonical")
        .says(2, &["no canonical form: r1c1"]);
}

#[test]
fn a_data_set_keeps_its_columns_and_gains_ours() {
    let table = format!("id;puzzle;rating\nA;{CLASSIC};9\nB;12;8\n");
    let scratch = Scratch::new(&[("a.csv", &table), ("=b.txt", CLASSIC)]);
    let wanted = format!(
        "id;puzzle;rating;rating_2;technique;level;clues;status\n\
         A;{CLASSIC};9;1.2;hidden single;easy;30;solved\nB;12;8;;;;;error\n"
    );
    assert_eq!(scratch.run("rate a.csv --to csv").says(2, &[]).out, wanted);
    let mixed = scratch.run("rate =b.txt a.csv --to csv").out;
    let own =
        format!("status,source,line,name\n{CLASSIC},1.2,hidden single,easy,30,solved,'=b.txt,1,\n");
    assert!(mixed.contains(&own) && mixed.ends_with(",,,,,error,a.csv,3,\n"), "{mixed}");
    scratch.run("rate =b.txt --to toml").says(0, &["rating = \"1.2\""]);
}

#[test]
fn a_time_limit_ends_a_rating() {
    let input = format!("{}\n", needing("dynamic chains"));
    pipe(&input, "rate --timeout 0.000001").says(2, &["no rating: the time limit was reached"]);
    pipe(&input, "filter --rating 8..9 --skip-bad --timeout 0.000001").says(2, &[]);
}

#[test]
fn a_hint_is_the_first_step_and_a_picture_the_last() {
    let all = pipe(needing("turbot fish"), "explain").clean();
    assert_eq!(
        pipe(needing("turbot fish"), "explain --steps 1").clean().trim_end(),
        all.lines().next().unwrap()
    );
    let steps = all.lines().position(|line| line.contains("turbot fish")).unwrap() + 1;
    let svg = pipe(needing("turbot fish"), &format!("explain --steps {steps} --to svg")).clean();
    let picture = roxmltree::Document::parse(&svg).unwrap();
    let title = picture.descendants().find(|node| node.has_tag_name("title")).unwrap();
    assert_eq!((title.text(), svg.matches("stroke-dasharray").count()), (Some("turbot fish"), 3));
    pipe(EMPTY, "explain").says(1, &["no explanation: it has several solutions"]);
    pipe(CLASSIC, "explain --to csv").says(2, &["`text` or `svg`"]);
}

#[test]
fn the_manual_shows_the_picture_that_is_drawn() {
    let command = "explain puzzles/sudoku/three.sdm --shard 1/3 --steps 20 --to svg";
    let drawn = Scratch::with_samples().run(command).clean();
    assert!(drawn == include_str!("../../docs/pictures/step.svg"), "draw it again: {command}");
}

#[test]
fn a_saved_game_is_taken_up_and_a_wrong_entry_pointed_out() {
    let rows =
        |line: &str| (0..9).map(|row| format!("{}\n", &line[9 * row..][..9])).collect::<String>();
    let explained = |state: String| {
        let game = format!("[Puzzle]\n{}[State]\n{}", rows(CLASSIC), rows(&state));
        Scratch::new(&[("a.sdk", &game)]).run("explain a.sdk")
    };
    let last = "1.0 full house: r1c3 is the last empty cell of box 1, so place 4 in r1c3\n";
    assert_eq!(explained(format!("53.{}", &SOLVED[3..])).clean(), last);
    let wrong = explained(format!("531{}", &SOLVED[3..])).says(1, &[]);
    assert_eq!(wrong.out, format!("wrong entry: r1c3 is not 1\n{last}"));
    assert_eq!(explained(SOLVED.into()).clean(), "nothing is left to do\n");
}

#[test]
fn stated_candidates_are_taken_up_and_a_lost_one_pointed_out() {
    let marks = |third: &'static str| {
        let cell = |(at, clue): (usize, char)| match (at, clue) {
            (2, _) => third.to_owned(),
            (_, '.') => "123456789".to_owned(),
            _ => ('1'..='9').map(|digit| if digit == clue { digit } else { '.' }).collect(),
        };
        CLASSIC.chars().enumerate().map(cell).collect::<String>() + "\n"
    };
    let all = pipe(marks(".2.4....."), "explain").clean();
    assert!(all.lines().count() == 51 && all.contains("place 4 in r1c3"));
    pipe(marks("12......."), "explain").says(1, &["wrong candidates: r1c3 has lost its true one"]);
}

#[test]
fn a_canonical_data_set_keeps_its_solutions_right() {
    let table = format!("id,puzzle,solution\n7,{},{SOLVED}\n", CLASSIC.replace('.', "0"));
    let turned = Scratch::new(&[("a.csv", &table)]).run("convert a.csv --canonical").clean();
    let fields: Vec<_> = turned.lines().nth(1).unwrap().split(',').collect();
    let form = pipe(transposed(CLASSIC), "convert --canonical").clean();
    assert_eq!([fields[0], fields[1]], ["7", &form.trim().replace('.', "0")]);
    assert_eq!(pipe(form, "solve").clean().trim(), fields[2]);
}

#[test]
fn a_filter_keeps_what_passes_with_what_it_carries() {
    let kept = |options: &str| {
        let lines = pipe(RATED.split_once('\n').unwrap().1, &format!("filter {options}")).clean();
        assert!(lines.lines().all(|line| RATED.contains(line) && line.len() > 81));
        Vec::from_iter(lines.lines().map(|line| line[82..85].to_owned())).join(" ")
    };
    assert_eq!(kept("--rating 4.2..4.6"), "4.2 4.4 4.5 4.6");
    assert_eq!(kept("--rating 8.3.."), "8.3 8.8 9.0");
    assert_eq!(kept("--level easy,medium --minimal"), "1.2 1.7 2.0 2.3");
    assert_eq!(kept("--level diabolical --rating ..5.6"), "5.0 5.6");
    let line = format!("a7\t{} #Easy\n", CLASSIC.replace('.', "0"));
    assert_eq!(pipe(&line, "filter --unique").clean(), line);
    let input = format!("{EMPTY}\n{CLASSIC}\n{SOLVED}\n");
    assert_eq!(pipe(&input, "filter --unique").clean(), input[82..]);
    assert_eq!(pipe(&input, "filter --clues ..30").clean(), input[..164]);
    assert_eq!(pipe(&input, "filter --minimal").clean(), "");
    pipe(&input, "filter --rating 7..4").says(2, &["the lower end must come first"]);
}

#[test]
fn equivalent_puzzles_are_met_across_files() {
    let (other, twin) = (needing("pointing"), transposed(CLASSIC));
    let [test, train] = [format!("{CLASSIC}\n{other}\n"), format!("id,quiz\n1,{twin}\n")];
    let damaged = format!("{other}\n{}\n", &twin[1..]);
    let scratch = Scratch::new(&[
        ("test.txt", &test),
        ("train.csv", &train),
        ("twin.txt", &twin),
        ("bad.txt", &damaged),
    ]);
    assert_eq!(scratch.run("filter test.txt twin.txt --distinct").clean(), test);
    assert_eq!(scratch.run("filter test.txt --not-in train.csv").clean(), test[82..]);
    assert_eq!(scratch.run("filter train.csv --distinct").clean(), train);
    assert_eq!(
        scratch.run("filter test.txt --not-in bad.txt").says(2, &["nothing was filtered"]).out,
        ""
    );
    let skipping =
        scratch.run("filter test.txt --not-in bad.txt --skip-bad").says(0, &["left out 1 record"]);
    assert_eq!(skipping.out, test[..82]);
    assert_eq!(
        scratch.run("filter test.txt --not-in absent.txt --skip-bad").says(2, &["absent.txt"]).out,
        ""
    );
    assert_eq!(scratch.run("filter bad.txt").says(2, &["bad.txt:2"]).out, damaged[..82]);
    scratch.run("filter absent.txt --skip-bad").says(2, &["absent.txt"]);
    scratch.run("filter test.txt --not-in twin.txt -o twin.txt").says(2, &[]);
    assert_eq!(scratch.read("twin.txt"), twin);
}

#[test]
fn a_sample_is_in_order_and_depends_on_its_seed_alone() {
    let all = run("generate sudoku -n 600 --seed 1").clean();
    let sample = pipe(&all, "filter --sample 50 --seed 2 -j 1").clean();
    let places: Vec<_> = sample.lines().map(|line| all.find(line).unwrap() / 82).collect();
    assert!(places.len() == 50 && places.is_sorted() && places[0] < 100 && places[49] > 500);
    assert_eq!(pipe(&all, "filter --sample 50 --seed 2 -j 3").clean(), sample);
    assert_ne!(pipe(&all, "filter --sample 50 --seed 3").clean(), sample);
    assert_eq!(pipe(all.repeat(2), "filter --distinct").clean(), all);
    assert_eq!(pipe(&all, "filter --sample 601 --seed 2").clean(), all);
}

#[test]
fn generated_puzzles_have_the_rating_that_was_asked_for() {
    for wanted in ["--rating 4..6", "--level easy", "--level diabolical", "--rating 8.."] {
        let made = run(&format!("generate sudoku {wanted} -n 5 --seed 3 -j 1")).clean();
        assert_eq!(
            run(&format!("generate sudoku {wanted} -n 3 --seed 3 -j 3")).clean(),
            made[..246]
        );
        assert_eq!(pipe(&made, &format!("filter {wanted} --minimal --distinct")).clean(), made);
    }
    run("generate sudoku --rating 1.3..1.4").says(2, &["no sudoku with such a rating"]);
    run("generate sudoku --size 6 --level easy").says(2, &["only a classic 9×9"]);
}
