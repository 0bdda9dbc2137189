//! Subset sums on tables of amounts.

use crate::scratch::{Scratch, pipe};

const INVOICES: &str = "Open items\n\ninvoice,customer,amount\nA1,\"Oak, Ltd\",\"$1,200.00\"\nA2,=Elm,$34.56\nA3,Ash,(100.00)\nA4,Fir,\"$1,334.56\"\n";
const ASK: &str = "--kind subset-sum --column amount --label invoice";

#[test]
fn amounts_are_read_as_books_write_them() {
    let cases = [
        ("$1,234.56|(12.00)|12.00-|-$0|7", "1217.56", ""),
        ("1.234,56 €|−0,56", "1234", ""),
        ("1 234,56|1", "1235.56", ""),
        ("1'234.50|.5", "1235", ""),
        ("12,34,567|1.5", "1234568.5", ""),
        ("1,250|0,125", "1.375", ""),
        ("1,250|1,750", "", "--decimal"),
        ("1.250|2", "", "could be 1.250 or 1250"),
        ("1.50|2,50", "", "another decimal separator"),
        ("1|n/a", "", "-:3:"),
        ("1|", "", "no amount"),
        ("1|12 CR", "", "--negative `amount=CR`"),
        ("1|1,23,4", "", "not an amount"),
        ("1|2026-01-02", "", "not an amount"),
        ("$1|€2", "", "more than one currency"),
    ];
    for (amounts, total, error) in cases {
        let rows: String = amounts
            .split('|')
            .enumerate()
            .map(|(at, amount)| format!("r{at};{amount}\n"))
            .collect();
        let run = pipe(
            format!("invoice;amount\n{rows}"),
            &format!("solve {ASK} --target {}", if total.is_empty() { "1" } else { total }),
        );
        match error {
            "" => assert_eq!(
                run.clean().lines().map(|line| line.split(' ').count()).max(),
                Some(amounts.split('|').count()),
                "{amounts}"
            ),
            _ => drop(run.says(2, &[error])),
        }
    }
}

#[test]
fn no_row_is_lost_or_added_without_a_word() {
    let solve = |table: &str| pipe(table, &format!("solve {ASK} --target 3"));
    assert_eq!(
        solve("invoice,amount\na,1\nb,2\nTotal,3").says(0, &["-:4:1: warning", "left out"]).out,
        "a b\n"
    );
    assert_eq!(solve("invoice,amount\na,1\nb,2\n,3").says(0, &["is kept"]).out, "a b\n@4\n");
    assert_eq!(solve("invoice,amount\na,1\nb,2\nc,3").clean(), "a b\nc\n");
    assert_eq!(solve("invoice,amount\nTotal Oil,3\nb,9").clean(), "\"Total Oil\"\n");
    assert_eq!(solve("invoice,amount\na,1\na,2").clean(), "a@2 a@3\n");
    solve("invoice,amount\na,1,200.00").says(2, &["3 fields", "quotes"]);
    solve("invoice,amount,Amount\na,1,2").says(2, &["two columns"]);
    solve("invoice,amuont\na,1").says(2, &["amuont"]);
}

#[test]
fn every_form_of_a_match_is_verified() {
    let spec = "kind = \"subset-sum\"\nfile = \"i.csv\"\ncolumn = \"amount\"\ntarget = 1234.57\ntolerance = 0.01";
    let scratch = Scratch::new(&[("i.csv", INVOICES), ("s.toml", spec)]);
    assert_eq!(scratch.run("solve s.toml").clean(), "A3 A4 (off by -0.01)\nA1 A2 (off by -0.01)\n");
    insta::assert_snapshot!(
        ["csv", "json", "toml"]
            .map(|to| scratch.run(&format!("solve s.toml --to {to}")).clean())
            .join("\n")
    );
    for (format, old, new) in [
        ("text", "-0.01", "-0.02"),
        ("json", "\"1234.56", "\"1234.57"),
        ("json", "\"34.56", "\"34.57"),
        ("toml", "\"A2\"]", "\"A3\"]"),
    ] {
        let answer = scratch.run(&format!("solve s.toml --to {format}")).clean();
        scratch.pipe(&answer, "verify s.toml -").says(0, &[]);
        scratch.pipe(answer.replace(old, new), "verify s.toml -").says(1, &[]);
        scratch.write("old", &answer);
        scratch.pipe(answer.replace(old, new), "diff old - --kind subset-sum").says(1, &[]);
    }
    scratch.run("check s.toml --bless").says(0, &["saved"]);
    scratch.run("check s.toml").says(0, &["1 passed"]);
}

#[test]
fn a_workbook_is_read_as_its_table() {
    let run =
        pipe(include_bytes!("files/invoices.xlsx"), &format!("solve {ASK} --target 0.3 --to csv"));
    assert_eq!(
        run.clean(),
        "solution,invoice,date,amount\n1,A1,2026-01-05,0.1\n1,A2,2026-01-06,0.2\n2,A3,2026-02-01,0.3\n"
    );
}
