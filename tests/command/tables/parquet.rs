//! Parquet. The sample has three sudokus in two row groups, beside columns of many types.

use std::fs::File;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::TypePtr;

use crate::scratch::{CLASSIC, SOLVED, Scratch, pipe};

const TYPED: &[u8] = include_bytes!("../files/typed.parquet");

/// The columns and the rows of a file, as the `parquet` crate's own reader of records gives them.
fn contents(scratch: &Scratch, name: &str) -> (Vec<TypePtr>, Vec<Vec<(String, Field)>>) {
    let file = SerializedFileReader::new(File::open(scratch.path(name)).unwrap()).unwrap();
    let rows = file.get_row_iter(None).unwrap().map(|row| row.unwrap().into_columns()).collect();
    (file.metadata().file_metadata().schema().get_fields().to_vec(), rows)
}

#[test]
fn every_type_is_read_as_its_text() {
    insta::assert_snapshot!(pipe(TYPED, "convert --to csv").clean());
}

#[test]
fn other_columns_keep_their_types_and_values() {
    let scratch = Scratch::new(&[]);
    scratch.write("in.parquet", TYPED);
    let (columns, rows) = contents(&scratch, "in.parquet");
    scratch.run("convert in.parquet -o same.parquet").clean();
    assert_eq!(contents(&scratch, "same.parquet"), (columns.clone(), rows.clone()));

    scratch.run("rate in.parquet -o rated.parquet").clean();
    let (more_columns, wider_rows) = contents(&scratch, "rated.parquet");
    assert_eq!(more_columns[..columns.len()], columns);
    assert_eq!(wider_rows.len(), 3);
    for (wider, row) in wider_rows.iter().zip(&rows) {
        assert_eq!(wider[..row.len()], *row);
        assert!(matches!(&wider[row.len()], (name, Field::Double(_)) if name == "rating"));
    }

    scratch.run("convert in.parquet --canonical -o turned.parquet").clean();
    let turned = contents(&scratch, "turned.parquet").1;
    assert_ne!(turned[0][1], rows[0][1]);
    assert_eq!(turned[0][3..], rows[0][3..]);
    scratch.run("check turned.parquet").says(0, &["3 passed"]);
}

#[test]
fn a_text_table_becomes_parquet_and_comes_back() {
    let table = format!("id,puzzle,answer\n007,{CLASSIC},{SOLVED}\n,{CLASSIC},{SOLVED}\n");
    let scratch = Scratch::new(&[("a.csv", &table)]);
    scratch.run("convert a.csv -o a.parquet").clean();
    assert_eq!(scratch.run("convert a.parquet --to csv").clean(), table);
    scratch.run("solve a.parquet -o b.parquet").clean();
    let solved = scratch.run("convert b.parquet --to csv").clean();
    assert!(solved.starts_with("id,puzzle,answer,answer_2,status\n007,"), "{solved}");
    scratch.run("filter a.parquet --clues 17 -o none.parquet");
    assert!(contents(&scratch, "none.parquet").1.is_empty());
}

#[test]
fn amounts_are_read_from_parquet() {
    assert_eq!(pipe(TYPED, "solve --target 12.45 --column price").clean(), "1 2\n");
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    for length in [4, 12, TYPED.len() / 2, TYPED.len() - 1] {
        pipe(&TYPED[..length], "solve").says(2, &["bad Parquet"]);
    }
}

#[test]
fn a_grid_that_is_a_list_of_numbers_stays_one_when_it_is_turned() {
    let scratch = Scratch::new(&[]);
    scratch.write("in.parquet", include_bytes!("../files/lists.parquet"));
    scratch.run("convert in.parquet --canonical -o out.parquet").clean();
    assert_eq!(contents(&scratch, "out.parquet").0, contents(&scratch, "in.parquet").0);
    let wanted = pipe(CLASSIC, "convert --canonical").clean();
    assert_eq!(scratch.run("convert out.parquet --to line").clean(), wanted);
}
