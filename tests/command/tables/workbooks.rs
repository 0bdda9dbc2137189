//! Workbooks, which are read as their sheets show them.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::scratch::{Run, pipe};

const STYLES: &str = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[$$-409]0.00"/>
<numFmt numFmtId="165" formatCode="0.00\ &quot;&#8364;&quot;"/></numFmts><cellXfs><xf numFmtId="0"/>
<xf numFmtId="4"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs></styleSheet>"#;

/// A cell that begins with `<` is the XML after the cell's name. A row whose first cell is `hidden` is so.
pub fn book(sheets: &[(&str, &[&[&str]])], settings: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |path: &str, text: &str| {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    };
    let link = |id: &str, sort: &str, path: &str| {
        format!(r#"<Relationship Id="{id}" Type="x/{sort}" Target="{path}"/>"#)
    };
    let cell = |text: &&str| match text.strip_prefix('<') {
        Some(xml) => format!("<c {xml}</c>"),
        None => format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |cells: &&[&str]| {
        let hidden = u8::from(cells[0] == "hidden");
        format!(r#"<row hidden="{hidden}">{}</row>"#, String::from_iter(cells.iter().map(cell)))
    };
    let (mut links, mut names) = (link("s", "styles", "styles.xml"), String::new());
    for (name, rows) in sheets {
        links += &link(name, "worksheet", &format!("/xl/{name}.xml"));
        names += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        let rows = String::from_iter(rows.iter().map(row));
        add(&format!("xl/{name}.xml"), &format!("<sheetData>{rows}</sheetData>"));
    }
    add("_rels/.rels", &link("w", "officeDocument", "xl/workbook.xml"));
    add("xl/_rels/workbook.xml.rels", &links);
    add("xl/workbook.xml", &format!("<workbook>{names}{settings}</workbook>"));
    add("xl/styles.xml", STYLES);
    zip.finish().unwrap().into_inner()
}

fn solve(rows: &[&[&str]], options: &str) -> Run {
    let rows = [&[&["invoice", "amount"][..]], rows].concat();
    pipe(book(&[("Open", &rows)], ""), &format!("solve {options}"))
}

#[test]
fn a_formula_is_rounded_as_its_cell_shows_it_and_a_typed_number_is_not() {
    let rows: &[&[&str]] = &[
        &["cents", r#"<s="1"><f>x</f><v>23.7881</v>"#],
        &["half", r#"<s="1"><f>x</f><v>-1.0049999999999999</v>"#],
        &["general", "<><f>x</f><v>0.10000000000002274</v>"],
        &["typed", r#"<s="1"><v>1.004</v>"#],
    ];
    assert_eq!(solve(rows, "--target 23.884").clean(), "cents half general typed\n");
}

#[test]
fn a_formula_without_a_result_is_refused() {
    solve(&[&["a", "<><f>C2*2</f><v/>"]], "--target 0").says(2, &["`=C2*2`", "never calculated"]);
    let rows: &[&[&str]] = &[&["invoice", "amount"], &["a", "<><f>C2*2</f><v>0</v>"]];
    let with = |settings| pipe(book(&[("Open", rows)], settings), "solve --target 0");
    with(r#"<calcPr fullCalcOnLoad="1"/>"#).says(2, &["never calculated"]);
    assert_eq!(with("").clean(), "a\n");
}

#[test]
fn currencies_hidden_rows_and_sums_count() {
    let mixed: &[&[&str]] = &[&["a", r#"<s="2"><v>1</v>"#], &["b", r#"<s="3"><v>1</v>"#]];
    solve(mixed, "--target 1").says(2, &["`$` and `€`", "--where"]);
    assert_eq!(solve(mixed, "--target 1 --where amount=€").clean(), "b\n");
    let rows: &[&[&str]] = &[
        &["hidden", "<><v>3</v>"],
        &["b", "<><v>3</v>"],
        &["", "<><f>SUBTOTAL(9,B2:B3)</f><v>3</v>"],
    ];
    assert_eq!(solve(rows, "--target 3").says(0, &["hides 1 row", "is a total"]).out, "b\n");
}

#[test]
fn of_several_sheets_with_numbers_one_has_to_be_named() {
    let sheets: &[(&str, &[&[&str]])] = &[
        ("Notes", &[&["Ask Bo"]]),
        ("Open", &[&["invoice", "due"], &["a", "5"]]),
        ("Summary", &[&["customer", "amount"], &["Acme", "5"]]),
    ];
    let solve = |options: &str| pipe(book(sheets, ""), &format!("solve --target 5 {options}"));
    solve("").says(2, &["`Open` and `Summary`", "--sheet"]);
    for options in ["--sheet open", "--sheet 2", "--column due"] {
        assert_eq!(solve(options).clean(), "a\n");
    }
    solve("--sheet Closed").says(2, &["unknown sheet", "`Notes`"]);
    assert_eq!(pipe(book(&sheets[..2], ""), "solve --target 5").clean(), "a\n");
    pipe(book(&sheets[..2], ""), "solve").says(2, &["--target"]);
}

#[test]
fn the_empty_cells_before_a_far_one_count_towards_the_limit() {
    let rows = vec![&["a", r#"<r="XFD1"><v>1</v>"#][..]; 500];
    solve(&rows, "--target 1").says(2, &["past the limit"]);
}
