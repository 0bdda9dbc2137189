//! Which options each command's help shows, and the other names that options answer to.
//!
//! The commands share their groups of options, so each accepts some that mean nothing to it. Those
//! are hidden here. The short help, `-h`, also leaves out the options that few runs need.

use clap::Arg;

/// The headings of a command's own options. All other headings are those of shared groups.
const OWN: [&str; 3] = ["", "Tests", "Scoring"];

/// The shared options that `-h` shows.
const EVERYDAY: [&str; 17] = [
    "to",
    "output",
    "out-dir",
    "all",
    "limit",
    "count",
    "unique",
    "start",
    "goal",
    "shortest",
    "from",
    "kind",
    "column",
    "answer-column",
    "target",
    "jobs",
    "timeout",
];

/// The options under other headings that `-h` leaves out.
const RARE: [&str; 7] =
    ["strict", "ignore", "ordered", "baseline", "max-output", "per-file", "times"];

/// Options, each with a name that people try for it because other programs use that name.
const ALIASES: [(&str, &str); 4] =
    [("to", "format"), ("report", "format"), ("level", "difficulty"), ("number", "count")];

/// The options and headings that a command accepts but has no use for.
fn unused_by(command: &str) -> Vec<&'static str> {
    let sums = ["target", "label", "decimal", "negative"];
    let inexact_sums = ["max-items", "tolerance", "closest", "fewest"];
    let mazes = ["Reading mazes", "no-dead-ends", "origin"];
    let variants = ["box", "rules"];
    let groups: &[&[&str]] = match command {
        "diff" => &[&inexact_sums],
        "trace" => &[&inexact_sums, &["shortest", "moves", "costs", "part", "unique"]],
        "rate" => &[&sums, &inexact_sums, &mazes, &variants, &["Pictures", "Printing"]],
        "explain" => {
            &[&sums, &inexact_sums, &mazes, &variants, &["Pictures", "Printing", "strict"]]
        }
        "filter" => &[&sums, &inexact_sums, &["no-dead-ends"]],
        "generate" => &[&["no-dead-ends"]],
        _ => &[],
    };
    groups.concat()
}

/// Fits each option of a command to what that command does.
pub fn tailored(command: &str) -> impl Fn(Arg) -> Arg {
    let unused = unused_by(command);
    move |option| {
        let Some(name) = option.get_long() else { return option };
        let heading = option.get_help_heading().unwrap_or_default();
        let is_hidden = option.is_hide_set() || unused.contains(&name) || unused.contains(&heading);
        let is_rare = RARE.contains(&name) || !OWN.contains(&heading) && !EVERYDAY.contains(&name);
        let alias = ALIASES.iter().find(|(known, _)| *known == name).map(|(_, alias)| *alias);
        option.hide(is_hidden).hide_short_help(is_rare).aliases(alias)
    }
}
