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
        ("1|12 CR", "", "--negative amount=CR"),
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
    assert_eq!(solve("invoice,amount\na,1\nb,3\n,4").says(0, &["is kept"]).out, "b\n");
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

/// Solves a table whose rows are parted by `/`, and gives its matches parted in the same way.
fn matches_of(table: &str, options: &str) -> String {
    let out = pipe(table.replace('/', "\n"), &format!("solve {options}")).clean();
    out.trim_end().replace('\n', "/")
}

#[track_caller]
fn refused(table: &str, options: &str, texts: &[&str]) {
    let run = pipe(table.replace('/', "\n"), &format!("solve {options}")).says(2, texts);
    assert_eq!(run.out, "");
}

#[test]
fn the_column_of_amounts_is_plain_or_is_asked_for() {
    let tables = [
        ("Invoice No,Amount Due/1001,120/1002,130", "1001 1002"),
        ("Open items,,//ref,order,gross/a,INV1,120/b,INV2,130", "a b"),
        ("Konto;4711/Datum;Name;Betrag/1.3.2026;a;120,-/2.3.2026;b;130,00", "1.3.2026 2.3.2026"),
        ("Acme, Inc//ref,due/a,120/b,130", "a b"),
        ("amount,items/120,250/130,1", "@2 @3"),
        ("ref,balance,Amount/a,120,120/b,250,130", "a b"),
        ("a,120/b,130", "a b"),
        ("Betrag/119,50/130,50", "@2 @3"),
        ("119,50/130,50/7", "@1 @2"),
        ("sep=;/ref;due/a,x;120/b,y;130", "a,x b,y"),
        (r#"{"ref": "a", "due": 119.99999999999999997}/{"due": 130, "ref": "b"}"#, "a b"),
    ];
    for (table, wanted) in tables {
        assert_eq!(matches_of(table, "--target 250"), wanted, "{table}");
    }
    refused("ref,paid,Balance/a,1,1/b,2,3", "--target 3", &["`paid` and `Balance`", "--column"]);
    refused("paid,items/1.50,1/2.50,3", "--target 4", &["`paid` and `items`"]);
    refused("ref,paid,items/a,1,1/b,?,3/c,?,3", "--target 4", &["`paid` and `items`"]);
    refused("No,Customer/1001,Acme", "--target 1001", &["`No` and `Customer`", "--column"]);
    refused("ref,due/a,1/b,2", "", &["--target"]);
    refused("1001,120/1002,130", "--target 250", &["--decimal ,", "--column 2"]);
    assert_eq!(matches_of("1001,120/1002,130", "--target 250 --column 2"), "1001 1002");
}

#[test]
fn the_decimal_separator_reaches_the_target() {
    let table = "ref;amount/a;1.250,00/b;1,25";
    refused(table, "--target 1.250", &["1.250 or 1250", "--decimal"]);
    refused(table, "--target 1,250", &["--decimal"]);
    assert_eq!(matches_of(table, "--target 1.250 --decimal comma"), "a");
    assert_eq!(matches_of(table, "--target 1,250 --decimal ,"), "b");
}

#[test]
fn marks_and_currencies_stop_the_run_until_they_are_settled() {
    for (debit, credit) in
        [("Debit", "Credit"), ("S", "H"), ("Af", "Bij"), ("借", "贷"), ("Debit", "")]
    {
        let table = format!("ref,x,amount/a,{credit},100/b,{debit},30");
        refused(&table, "--target 130", &["--negative", "--where"]);
        assert_eq!(matches_of(&table, &format!("--target 70 --negative x={debit}")), "a b");
        let signed = table.replace("30", "-30");
        assert_eq!(matches_of(&signed, "--target 70"), "a b");
        assert_eq!(matches_of(&signed, &format!("--target 70 --negative x={debit}")), "a b");
    }
    let table = "ref,x,y,amount/a,C,EUR,1/b,D,EUR,2/c,C,USD,4";
    refused(table, "--target 1 --negative x=D", &["`EUR` and `USD`", "--where y=EUR"]);
    refused(table, "--target 1 --negative x=Debit", &["no row has `Debit`"]);
    refused(table, "--target 1 --where z=1", &["unknown column `z`"]);
    assert_eq!(matches_of(table, "--target 3 --where y=eur --where x=C --where x=D"), "a b");
    refused("ref,x,amount/a,D,1/b,D,-2", "--target 1 --negative x=D", &["negative already"]);
    assert_eq!(matches_of("ref,amount/a,5/b,2 CR", "--target 3 --negative amount=CR"), "a b");
    assert_eq!(matches_of("ref,amount/C,1/D,2", "--target 3"), "C D");
    let marks = b"ref,x,amount\na,Cr\xe9dit,1\nb,D\xe9bit,2\n";
    pipe(marks, "solve --target 3").says(2, &["--encoding"]);
    assert_eq!(pipe(b"ref,x,amount\na,Zo\xeb,1\n", "solve --target 1").clean(), "a\n");
}

#[test]
fn marks_in_unknown_words_are_noticed_by_their_shape() {
    let table = |[heading, credit, debit]: [&str; 3]| {
        format!("ref,{heading},amount\na,{credit},100\nb,{debit},30\nc,{credit},1\n")
    };
    for words in [["Strona", "Ma", "Wn"], ["区分", "入", "出"], ["Borç/Alacak", "Alacak", "Borç"]]
    {
        pipe(table(words), "solve --target 130").says(2, &["--negative", "--where"]);
        let settled = format!("solve --target 70 --negative 2={}", words[2]);
        assert_eq!(pipe(table(words), &settled).clean(), "a b\n");
    }
    for words in [["paid", "Y", "N"], ["customer", "Oak", "Elm"], ["客户", "张三", "李四"]] {
        assert_eq!(pipe(table(words), "solve --target 130").clean(), "a b\n");
    }
}

#[test]
fn a_last_row_that_may_be_a_total_is_in_no_match() {
    let table = "ref,amount/a,1/b,2/c,4/Yhteensä,7";
    for options in ["--target 7", "--target 14", "--target 6 --tolerance 1", "--target 6 --closest"]
    {
        refused(table, options, &["-:5:1", "may be their total"]);
    }
    refused("ref,amount/a,-4/b,2/c,9/,7", "--target 3", &["may be their total"]);
    for table in ["ref,amount\na,1\nb,2\nc,4\nd,7", "ref,amount\nI1,1\nI2,2\nI3,4\nI4,7"] {
        assert_eq!(pipe(table, "solve --target 7 --count").says(0, &["is kept"]).out, "2\n");
    }
    assert_eq!(matches_of("ref,amount/a,1/b,2/d,7/c,4", "--target 14"), "a b d c");
}

#[test]
fn in_a_pair_of_columns_an_empty_cell_is_no_error() {
    let table = "ref,debit,credit/a,,100/b,30,/c,0.00,40/d,5,0.00";
    assert_eq!(matches_of(table, "--target 140 --column credit"), "a c");
    refused("ref,items,due/a,1,100/b,2,", "--target 100 --column due", &["no amount"]);
}

#[test]
fn a_total_is_known_by_its_words_and_not_by_an_empty_cell() {
    let merged = "customer,invoice,amount/Acme,I1,100/,I2,50/,I3,150/Bolt,I4,20";
    assert_eq!(matches_of(merged, "--target 320 --count"), "1");
    assert_eq!(matches_of("name,date,amount/a,May,1/Total,June,7", "--target 8"), "a Total");
    let sections = "ref,amount\na,1\nb,2\nSubtotal,3\nc,4\nTotal Bolt,4\n合计,7\n";
    let run = pipe(sections, "solve --target 7").says(0, &["-:4:1", "-:6:1", "-:7:1"]);
    assert_eq!(run.out, "a b c\n");
    let run = pipe("ref,amount\na,1\nb,2\n合计\u{ff1a},3", "solve --target 3");
    assert_eq!(run.says(0, &["is a total"]).out, "a b\n");
}

#[test]
fn a_spec_has_the_options_of_tables_as_keys() {
    let spec = "kind = \"subset-sum\"\nfile = \"b.csv\"\ntarget = 70\nencoding = \"latin1\"\n\
        where = [\"currency=EUR\"]\nnegative = [\"side=Débit\"]";
    let scratch = Scratch::new(&[("s.toml", spec)]);
    let table = b"ref,side,currency,amount\na,,EUR,100\nb,D\xe9bit,EUR,30\nc,,USD,70\n";
    scratch.write("b.csv", table);
    assert_eq!(scratch.run("solve s.toml").clean(), "a b\n");
}
