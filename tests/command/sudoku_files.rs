//! What a sudoku's file says is used, carried, named as a loss, or refused by name.

use crate::scratch::{CLASSIC, SOLVED, pipe};

enum Then {
    /// It has so many solutions, and nothing is lost in JSON.
    Counts(u32),
    Loses(&'static str),
    Refused(&'static str),
}
use Then::{Counts, Loses, Refused};

fn holds(text: &str, then: &Then) {
    eprintln!("{text}");
    match then {
        Counts(count) => {
            let spec = pipe(text, "convert --to json --strict").clean();
            assert_eq!(pipe(spec, "solve --count").clean(), format!("{count}\n"));
        }
        Loses(what) => {
            pipe(text, "solve").says(0, &[]);
            pipe(text, "convert --to json --strict").says(2, &["drops", what]);
        }
        Refused(what) => assert!(!pipe(text, "solve").says(2, &[what]).out.contains('1')),
    }
}

fn ipuz(kind: &str, first: &str, keys: &str) -> String {
    let rows = format!("[[{first},0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]");
    format!(
        r#"{{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/sudoku{kind}#1"],"puzzle":{rows}{keys}}}"#
    )
}

#[test]
fn ipuz_is_read_by_an_allow_list() {
    let files = [
        ("", "0", "", Counts(288)),
        ("", "null", r#","empty":null"#, Counts(288)),
        ("/latinsquare", "0", "", Counts(576)),
        ("", "0", r#","boxes":false"#, Counts(576)),
        ("/diagonalsudoku", "0", "", Counts(48)),
        ("/hypersudoku", "0", "", Counts(168)),
        ("", "0", r#","zones":[{"rect":[1,1,2,2]}]"#, Counts(168)),
        ("", "0", r#","zones":[{"rect":[2,2,3,3]}]"#, Counts(168)),
        ("/killersudoku", "0", r#","cages":[{"value":3,"cells":[[0,0],[1,0]]}]"#, Counts(48)),
        ("/killersudoku", "0", r#","cages":[{"value":3,"cells":[[3,4],[4,4]]}]"#, Counts(48)),
        ("/killersudoku", "0", "", Refused("no `cages`")),
        ("/jigsawsudoku", "0", "", Refused("regions")),
        ("/greaterthan", "0", "", Refused("greaterthan")),
        (
            "",
            "0",
            r#","cages":[{"value":3,"operator":"*","rect":[0,0,1,0]}]"#,
            Refused("operators"),
        ),
        ("", "null", "", Refused("omitted")),
        ("", r##""#""##, "", Refused("blocked")),
        ("", r#"{"style":{"lessthan":"R"}}"#, "", Refused("lessthan")),
        ("", r#"{"style":"odd"}"#, r#","styles":{"odd":{"shapebg":"circle"}}"#, Refused("shapebg")),
        ("", "0", r#","dots":[[1,1]]"#, Refused("`dots`")),
        ("", "0", r#","com.example:antiKnight":true"#, Refused("antiknight")),
        ("", r#"{"style":{"color":"ff0000"}}"#, "", Loses("styles")),
        ("", r#""W""#, r#","charset":"WORD""#, Loses("charset `WORD`")),
        ("", "0", r#","copyright":"The Gazette""#, Loses("copyright")),
        ("", "0", r#","com.example.theme":[1]"#, Loses("theme")),
        ("", "0", r#","saved":[[1,[2,3],0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]"#, Loses("entries")),
    ];
    for (kind, first, keys, then) in &files[..] {
        holds(&ipuz(kind, first, keys), then);
    }
}

#[test]
fn the_texts_of_ipuz_are_html_and_its_dates_have_the_month_first() {
    let spec =
        format!("kind = 'sudoku'\nname = '<b> & co'\ndate = '2025-03-04'\ngrid = '{CLASSIC}'");
    let written =
        pipe(&spec, "convert --to ipuz").says(0, &["&lt;b&gt; &amp; co", "03/04/2025"]).out;
    pipe(written, "convert --to json").says(0, &["\"<b> & co\"", "2025-03-04"]);
    pipe(spec.replace("2025-03-04", "3/4/2025"), "convert --to ipuz --strict")
        .says(2, &["the date"]);
    let styled = ipuz("", "0", r#","title":"<i>Caf&#233;</i>""#);
    pipe(styled, "convert --to json").says(0, &["\"Café\"", "drops the styles"]);
}

#[test]
fn the_keys_of_other_programs_are_judged_by_their_values() {
    let keys = [
        (r#""diagonal":false,"cages":[]"#, Counts(1)),
        (r#""region":"EU""#, Loses("`region`")),
        (r#""id":7,"isValid":true,"tags":["daily"],"type":"classic""#, Loses("`id`")),
        (r#""rules":"Normal sudoku rules apply.""#, Loses("`rules`")),
        (r#""regions":[[0,0,1,1],[0,0,1,1]]"#, Refused("`regions`")),
        (r#""antiKnight":true"#, Refused("`antiKnight`")),
        (r#""variant":"miracle""#, Refused("miracle")),
        (r#""type":"Killer""#, Refused("killer")),
        (r#""meta":{"sudokuX":1}"#, Refused("`sudokuX`")),
        (r#""lines":[[0,1,2]]"#, Refused("`lines`")),
        (r#""entropic":true"#, Refused("`entropic`")),
    ];
    for (keys, then) in &keys {
        holds(&format!(r#"{{{keys},"puzzle":"{CLASSIC}"}}"#), then);
    }
    pipe(r#"{"diagonal":true,"grid":"................"}"#, "solve --count --rules diagonal")
        .says(0, &["48"]);
}

#[test]
fn every_other_format_is_read_by_an_allow_list() {
    let digits = CLASSIC.replace('.', "0");
    let rows: String = (0..9).map(|row| format!("{}\n", &CLASSIC[9 * row..][..9])).collect();
    let cells = |marks: &str| -> String {
        digits.chars().map(|it| format!("{it}|{marks}{}|", u8::from(it == '0'))).collect()
    };
    let export = |version, marks| {
        let game = format!(
            "<game state='1' time='0' cells_data='version: {version}&#10;{}'/>",
            cells(marks)
        );
        format!(
            "<!-- a -->\n<opensudoku version='3'><folder folder_name='A'>{game}</folder></opensudoku>"
        )
    };
    let game = |more: &str| format!("<opensudoku><game data='{digits}' {more}/></opensudoku>");
    let files = [
        (export(4, "0|0|"), Counts(1)),
        (export(5, "0|0|0|"), Counts(1)),
        (export(5, "0|6|0|"), Loses("entries")),
        (export(6, "0|"), Refused("version `6`")),
        (game("hint_usage='2'"), Loses("record of play")),
        (game("setter='A'"), Loses("`setter`")),
        (game("variant='x'"), Refused("`variant`")),
        ("Daily\nhttps://puzzles.example/solo.html#2x2%3A1o".into(), Counts(72)),
        ("2x2r2db:1o".into(), Counts(72)),
        ("https://puzzles.example/keen.html#4:1o".into(), Refused("another puzzle")),
        ("2x2w:2o".into(), Refused("`w`")),
        ("2x2:2o,abc".into(), Refused("more parts")),
        (format!("[Puzzle]\n{rows}\n[State]\n{}", rows.replacen('.', "4", 1)), Loses("entries")),
        (format!("[Puzzle]\n{rows}\n[Groups]\n{rows}"), Refused("`Groups`")),
        (format!("{rows}\nI024\nE03002\n"), Loses("entries")),
        (format!("puzzle,region\n{CLASSIC},EU\n"), Loses("other columns")),
        (format!("puzzle,variant\n{CLASSIC},diagonal\n"), Refused("`variant`")),
        (format!("puzzle,regions\n{CLASSIC},{SOLVED}\n"), Refused("`regions`")),
        ("quizzes;solutions\n5,3E+80;5,3E+80\n".into(), Refused("spreadsheet")),
        (
            format!("quizzes,solutions\n{:0<81},{:0<81}\n", &digits[..15], &SOLVED[..15]),
            Refused("spreadsheet"),
        ),
        (format!("Ten easy ones\n{CLASSIC}\n{CLASSIC}\n"), Loses("heading")),
        (format!("{}\n{}\n", &CLASSIC[..72], &CLASSIC[72..]), Counts(1)),
        (format!("스도쿠 1\n{rows}"), Counts(1)),
        (
            rows.replace('.', "0")
                .chars()
                .map(|it| if it == '\n' { "\n".into() } else { format!("{it}.000e+00 ") })
                .collect(),
            Counts(1),
        ),
    ];
    files.iter().for_each(|(text, then)| holds(text, then));
}

#[test]
fn titles_stay_with_their_lines_and_warn_of_variants() {
    let text = format!("Easy\n{CLASSIC}\n\n# Hard one\n{CLASSIC}\n");
    pipe(text, "convert --to json --strict").says(0, &["Easy", "Hard one"]);
    for lines in [1, 2] {
        let text = format!("Sudoku-X\n{}", "................\n".repeat(lines));
        pipe(&text, "solve --count --kind sudoku").says(0, &["warning", "--rules diagonal"]);
        pipe(&text, "solve --count --kind sudoku --rules diagonal").clean();
    }
}

#[test]
fn a_solution_that_follows_its_puzzle_is_no_second_puzzle() {
    let lines = format!("{CLASSIC}\n{SOLVED}\n").repeat(200);
    let grids = pipe(format!("{CLASSIC}\n"), "convert --to boxed").clean()
        + "\n"
        + &pipe(CLASSIC, "solve --to boxed").clean()
        + "\n";
    for text in [lines, grids.repeat(200)] {
        assert_eq!(pipe(&text, "solve --to line").says(0, &["solution"]).out.lines().count(), 200);
        let table = pipe(&text, "convert --to csv").says(0, &[]).out;
        assert_eq!(
            table,
            format!("puzzle,solution\n{}", format!("{CLASSIC},{SOLVED}\n").repeat(200))
        );
    }
}

#[test]
fn a_comment_that_comes_after_the_columns_are_chosen_is_a_loss() {
    let text = format!("{}{CLASSIC} # late\n", format!("{CLASSIC}\n").repeat(1100));
    assert_eq!(
        pipe(&text, "convert --to csv").says(0, &["drops the comment"]).out.lines().count(),
        1102
    );
}

#[test]
fn brackets_round_a_row_are_a_printed_list_and_no_pencil_mark() {
    let digits = |row: &[u8]| row.iter().map(|&it| char::from(it).to_string()).collect::<Vec<_>>();
    let rows: Vec<_> = SOLVED.as_bytes().chunks(9).map(digits).collect();
    let printed = |open, between, close: &str| {
        Vec::from_iter(rows.iter().map(|row| format!("{open}{}{close}", row.join(between))))
    };
    let texts = [
        printed("[", ", ", "]").join("\n"),
        printed("(", ", ", ")").join("\n"),
        printed("{", ",", "},").join("\n"),
        format!("[{}]", printed("[", " ", "]").join("\n ")),
        format!("[{}]", printed("[", ", ", "]").join(",\n ")),
    ];
    for text in texts {
        assert_eq!(pipe(&text, "convert --to line").clean(), format!("{SOLVED}\n"), "{text}");
    }
}

#[test]
fn pencil_marks_may_be_lettered_and_may_follow_their_clues() {
    let marks = pipe(CLASSIC, "convert --to candidates").clean();
    let marked = marks.split(' ').find(|word| word.len() > 2 && word.parse::<u32>().is_ok());
    let marked = marked.unwrap();
    let lettered = marks.replace(&format!(" {marked} "), &format!(" A{marked} "));
    assert_eq!(pipe(lettered, "solve --to line").clean(), format!("{SOLVED}\n"));
    let framed = |line: &str| pipe(line, "convert --to ss").clean();
    let (clues, game) = (framed(CLASSIC), framed(&CLASSIC.replacen('.', "4", 1)));
    for copied in [format!("{clues}\n\n{marks}"), format!("{clues}\n{game}\n{marks}")] {
        let run = pipe(copied, "convert --to line").says(0, &["player's entries"]);
        assert_eq!(run.out, format!("{CLASSIC}\n"));
    }
    let other = framed(&CLASSIC.replace('5', ".").replacen('.', "1", 1));
    assert_eq!(pipe(format!("{other}\n{marks}"), "convert --to json").out.lines().count(), 2);
}

#[test]
fn a_title_without_words_may_stand_beside_rows_that_end_in_commas() {
    for blank in ["0", ""] {
        let cells: Vec<_> =
            CLASSIC.matches(|_| true).map(|it| it.replace(['.', '0'], blank)).collect();
        let rows: Vec<_> = cells.chunks(9).map(|row| row.join(",") + ",\n").collect();
        let grid = rows.concat();
        for title in ["#3", "12.", "No. 12", "(3)", "2024-01-02"] {
            for gap in ["", "\n"] {
                let text = format!("{title}\n{gap}{grid}{gap}").repeat(2);
                assert_eq!(pipe(&text, "solve --to line").clean(), format!("{SOLVED}\n").repeat(2));
            }
            pipe(format!("{title}\n{}", rows[1..].concat()), "solve").says(2, &[]);
        }
    }
}

#[test]
fn a_game_id_with_too_few_cells_says_how_many_it_has() {
    pipe("2x2:1a2b3c", "solve").says(2, &["describes 9 cells, not 16"]);
}
