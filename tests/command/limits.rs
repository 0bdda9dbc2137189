//! Past a limit, the refusal comes at once and names it.

use crate::scratch::{pipe, run};

#[test]
fn a_spec_past_a_limit_is_refused() {
    let specs = [
        ("kind=\"queens\", n=33", "32"),
        ("kind=\"queens\", n=10000001, any=true", "10^7"),
        ("kind=\"permutations\", n=10001", "10000"),
        ("kind=\"hanoi\", disks=65", "64"),
        ("kind=\"combination-sum\", numbers=[1], target=10000001", "10^7"),
        ("kind=\"subset-sum\", numbers=[9223372036854775807, 0.5], target=1", "64 bits"),
    ];
    for (keys, limit) in specs {
        run(&format!("solve -e '{keys}'")).says(2, &[limit]);
    }
}

#[test]
fn a_claimed_size_is_refused_before_anything_is_allocated() {
    let mut png = Vec::new();
    drop(png::Encoder::new(&mut png, 100_000, 100_000).write_header().unwrap());
    let texts = [
        "P1\n99999 99999\n0",
        "type octile\nheight 99999\nwidth 99999\nmap\n.",
        "99999 99999\n0 1\n1 0",
    ];
    for bytes in texts.map(Vec::from).into_iter().chain([png]) {
        pipe(bytes, "solve").says(2, &["2^28"]);
    }
    run("generate maze --size 99999x99999").says(2, &["2^28"]);
}

#[test]
fn deep_nesting_is_an_error_and_no_overflow() {
    let nested = |open: &str| open.repeat(100_000);
    let texts = [
        nested("["),
        nested("{\"a\":"),
        format!("kind = {}", nested("[")),
        format!("<opensudoku>{}", nested("<a>")),
    ];
    for text in texts {
        pipe(text, "solve").says(2, &["error"]);
    }
}
