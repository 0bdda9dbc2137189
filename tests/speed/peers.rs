//! What one would write without puzzlekit.

use std::io::{self, BufWriter, Write};

use itertools::Itertools;

pub fn run(arguments: &[String]) -> io::Result<()> {
    let out = &mut BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let number = |at: usize| arguments[at].parse::<usize>().unwrap();
    let items = || (1..=number(1)).map(|item| item.to_string()).collect_vec();
    match &*arguments[0] {
        "pathfinding" => shortest_route(std::fs::read(&arguments[1])?, out),
        "queens" => writeln!(out, "{}", queens((1 << number(1)) - 1, [0; 3])),
        "permutations" => list(items().iter().permutations(number(2)), out),
        _ => list(items().iter().combinations(number(2)), out),
    }?;
    out.flush()
}

fn list<'a>(rows: impl Iterator<Item = Vec<&'a String>>, out: &mut impl Write) -> io::Result<()> {
    for row in rows {
        for (place, item) in row.iter().enumerate() {
            out.write_all(item.as_bytes())?;
            out.write_all(if place + 1 == row.len() { b"\n" } else { b" " })?;
        }
    }
    Ok(())
}

/// The textbook count, with a bit for each column and diagonal that is taken.
fn queens(all: u32, [columns, left, right]: [u32; 3]) -> u64 {
    let (mut free, mut count) = (all & !(columns | left | right), u64::from(columns == all));
    while free != 0 {
        let queen = free & free.wrapping_neg();
        free ^= queen;
        count += queens(all, [columns | queen, (left | queen) << 1, (right | queen) >> 1]);
    }
    count
}

/// Searches the text itself, in which a cell takes two bytes.
fn shortest_route(mut text: Vec<u8>, out: &mut impl Write) -> io::Result<()> {
    let pitch = text.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    let goal = text.len() - pitch - 4;
    let open = |&at: &usize| {
        [at + pitch, at + 2, at - pitch, at - 2].into_iter().filter(|&next| text[next] == b'0')
    };
    let route = pathfinding::prelude::bfs(&(pitch + 2), open, |&at| at == goal).unwrap();
    route.into_iter().for_each(|at| text[at] = b'2');
    out.write_all(&text)
}
