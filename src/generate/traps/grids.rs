//! Traps for solvers of mazes and sudokus.

/// The name of each trap, and the keys of its spec.
pub type NamedKeys = Vec<(&'static str, String)>;

const PLAIN: &str =
    ".8....97...5.1..2...........574.6...21...........3.7...91.....4.....8....64..7.12";
const FULL: &str =
    "186524973375619428429873165957486231213795846648231759791362584532148697864957312";
/// No two clues clash, so only a search finds that out.
const UNSOLVABLE: &str =
    "3....1.8.....2...3...4....7.7....5....2..3......9..2.6.29..6...71...5...8..3.2..1";
/// Its first row is blank, and solves to 987654321: the last that the textbook search comes to.
const STALLING: &str =
    ".................5....1396...8..7....2...5.4...1..2.39....7.6......8.1.385..4.7..";

pub fn sudokus() -> NamedKeys {
    let with = |grid: &str, cells: &[(usize, char)]| -> String {
        let changed = |at: usize| cells.iter().find(|cell| cell.0 == at).map(|cell| cell.1);
        grid.char_indices().map(|(at, symbol)| changed(at).unwrap_or(symbol)).collect()
    };
    // Each clash lies among full rows, where a search that trusts the clues never meets it.
    let last_row_blank = format!("{}{}", &FULL[..72], ".".repeat(9));
    let swapped = |pairs: &[[usize; 2]]| {
        let mut cells = last_row_blank.clone().into_bytes();
        pairs.iter().for_each(|&[one, other]| cells.swap(one, other));
        String::from_utf8_lossy(&cells).into_owned()
    };
    let rows_swapped = Vec::from_iter((18..27).map(|at| [at, at + 9]));
    let grids = [
        ("needs-a-guess", PLAIN.to_owned()),
        ("already-solved", FULL.to_owned()),
        ("only-the-first-cell-blank", with(FULL, &[(0, '.')])),
        ("only-the-last-cell-blank", with(FULL, &[(80, '.')])),
        ("no-clues", ".".repeat(81)),
        ("several-solutions", format!("{}{}", ".".repeat(18), &FULL[18..])),
        ("no-solution", UNSOLVABLE.to_owned()),
        ("clash-in-a-row", swapped(&[[0, 9]])),
        ("clash-in-a-column", with(FULL, &[(0, '8'), (1, '1'), (70, '.'), (80, '.')])),
        ("clash-in-a-box", swapped(&rows_swapped)),
        ("full-but-wrong", with(FULL, &[(80, '1')])),
        ("stalls-naive-search", STALLING.to_owned()),
    ];
    grids.map(|(name, grid)| (name, format!("grid = '{grid}'"))).into()
}

/// Most lead from the top left to the bottom right, which a solver may take for granted.
pub fn mazes() -> NamedKeys {
    const SIDE: usize = 201;
    let drawn = |side: usize, is_wall: &dyn Fn(usize, usize) -> bool| {
        let row = |row| (0..side).map(|col| if is_wall(row, col) { '1' } else { '0' }).collect();
        (0..side).map(row).collect::<Vec<String>>().join(" ")
    };
    let winding =
        drawn(SIDE, &|row, col| row % 2 == 1 && col != (SIDE - 1) * (row % 4 == 1) as usize);
    let sealed_room = drawn(11, &|row, col| row + col == 19);
    let mazes = [
        ("start-on-the-goal", "0", ""),
        ("start-on-the-goal-in-a-room", "000 010 000", "start = [0, 1]\ngoal = [0, 1]"),
        ("goal-next-to-the-start", "00", ""),
        ("one-row", "0000000", ""),
        ("one-column", "0 0 0 0 0 0 0", ""),
        ("wider-than-tall", "0001000 0100010", ""),
        ("taller-than-wide", "00 01 00 10 00 01 00", ""),
        ("no-route", "00100 00100 00100 00100", ""),
        ("no-route-from-a-shut-start", "010 100 000", ""),
        ("no-route-but-diagonally", "0011 0011 1100 1100", ""),
        ("no-route-but-around-the-edge", "010 010", ""),
        ("no-route-from-a-wide-room", &sealed_room, ""),
        ("dead-ends", "00000 01011 01000 01110 00010", ""),
        ("loops", "0000000 0101010 0000000 0111110 0000010", ""),
        ("route-goes-up", "01000 01010 00010", ""),
        ("route-goes-left", "000 110 000 011 000", ""),
        ("first-route-is-not-the-shortest", "00000 01110 01000 00010 11110", ""),
        ("goal-before-the-start", "0000 0110 0100", "start = [2, 2]\ngoal = [2, 0]"),
        ("nearer-goal-is-walled-off", "0010 0011 0000", "start = [0, 0]\ngoal = [[0, 3], [2, 3]]"),
        ("long-corridor", &winding, ""),
    ];
    let spec = |rows: &str, ends| {
        let rows: Vec<Vec<u32>> = rows
            .split(' ')
            .map(|row| row.chars().flat_map(|it| it.to_digit(2)).collect())
            .collect();
        format!("grid = {rows:?}\n{ends}")
    };
    mazes.map(|(name, rows, ends)| (name, spec(rows, ends))).into()
}
