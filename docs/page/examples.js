// What the page opens on, and the other examples that it offers.

/** @type {Record<string, string>} */
export const EXAMPLES = {
  Sudoku: `\
+-------+-------+-------+
| 4 . 7 | . 6 . | 5 . . |
| 6 . . | . . 1 | . . 9 |
| 8 5 . | . . . | . . . |
+-------+-------+-------+
| . . 4 | . . 5 | . 6 . |
| . 8 . | 1 . 6 | . 3 . |
| . 3 . | 2 . . | 9 . . |
+-------+-------+-------+
| . . . | . . . | . 7 3 |
| 5 . . | 3 . . | . . 8 |
| . . 2 | . 7 . | 1 . 5 |
+-------+-------+-------+
`,
  Maze: `\
#############################
#S....................#...#.#
#.###############.###.#.#.#.#
#.#.....#.......#...#...#...#
#.#.#.#########.#.#.#######.#
#.#.#.......#...#.#...#...#.#
#.#########.#.#.#.#.#.###.#.#
#...........#.#...#.#...#.#.#
###.#########.#.###.###.#.#.#
#...#.....#...#.....#...#...#
#.###.###.#.#########.#######
#.#.#.#.#...#.......#.......#
#.#.#.#.#######.###.#######.#
#...#.#.........#.#.#.....#.#
###.#.###.#######.#.#.###.#.#
#...#.....#...........#....E#
#############################
`,
  "Maze of thin walls": `\
o---o---o---o---o---o---o---o---o
| S     |           |           |
o   o   o---o---o   o   o---o   o
|   |           |           |   |
o   o---o---o   o---o   o---o   o
|   |       |       |   |       |
o   o---o   o---o   o   o   o   o
|   |       |       |   |   |   |
o   o   o---o   o---o---o   o   o
|   |                   |   |   |
o   o---o---o---o---o   o   o   o
|           |               | G |
o---o---o---o---o---o---o---o---o
`,
  "Maze with costs": `\
# costs
1 1 6 3 1 1
1 # 8 1 # 1
2 1 3 6 # 2
9 # 1 1 1 1
`,
  "Killer sudoku": `\
kind = "sudoku"
size = 6
cages = [
  { sum = 4, cells = ["r1c1"] },
  { sum = 5, cells = ["r1c2", "r1c3"] },
  { sum = 8, cells = ["r1c4", "r1c5", "r2c4"] },
  { sum = 13, cells = ["r1c6", "r2c5", "r2c6"] },
  { sum = 8, cells = ["r2c1", "r3c1"] },
  { sum = 12, cells = ["r2c2", "r2c3", "r3c2"] },
  { sum = 8, cells = ["r3c3", "r3c4"] },
  { sum = 10, cells = ["r3c5", "r3c6", "r4c6"] },
  { sum = 10, cells = ["r4c1", "r4c2", "r5c1"] },
  { sum = 11, cells = ["r4c3", "r4c4", "r4c5"] },
  { sum = 6, cells = ["r5c2", "r6c1", "r6c2"] },
  { sum = 10, cells = ["r5c3", "r6c3"] },
  { sum = 9, cells = ["r5c4", "r6c4"] },
  { sum = 7, cells = ["r5c5", "r6c5"] },
  { sum = 5, cells = ["r5c6", "r6c6"] },
]
`,
  "Sudoku with thermometers and arrows": `\
kind = "sudoku"
size = 6
constraints = [
  { kind = "thermometer", cells = ["r1c1", "r2c1", "r2c2", "r1c2", "r1c3"] },
  { kind = "thermometer", cells = ["r3c5", "r4c5", "r5c4", "r4c3", "r4c4"] },
  { kind = "arrow", bulb = ["r5c1"], cells = ["r5c2", "r6c3"] },
  { kind = "arrow", bulb = ["r2c6"], cells = ["r1c6", "r1c5"] },
  { kind = "difference", cells = ["r3c1", "r3c2"] },
  { kind = "ratio", cells = ["r3c6", "r4c6"] },
  { kind = "sandwich", start = "r6c1", direction = "right", sum = 10 },
]
`,
  "Several sudokus": `\
......32....84.9..6.5.2...4..156....8.9...1.6....174..3...7.2.9..7.82....54......
..6...125....9..7...8.3......28...1.1..549..2.9...14......5.2...6..8....523...9..
1.8...........1.6...6259..48..4..1...14...37...7..8..57..1249...9.8...........5.1
.....83..9...5..1.32.6......9...61..54.....27..14...8......5.38.3..7...9..62.....
`,
  "Eight queens": `\
kind = "queens"
n = 8
`,
  "Invoices that make a payment": `\
kind = "subset-sum"
name = "Which invoices did the payment settle?"
labels = ["A1", "A2", "A3", "A4", "A5"]
numbers = [19.99, 5.01, 12.50, -7.49, 30.00]
target = 25.00
`,
  "Towers of Hanoi": `\
kind = "hanoi"
disks = 3
`,
};

/** One solution in two formats, with two cells swapped in the second. */
export const COMPARED = [
  `\
5 3 4 6 7 8 9 1 2
6 7 2 1 9 5 3 4 8
1 9 8 3 4 2 5 6 7
8 5 9 7 6 1 4 2 3
4 2 6 8 5 3 7 9 1
7 1 3 9 2 4 8 5 6
9 6 1 5 3 7 2 8 4
2 8 7 4 1 9 6 3 5
3 4 5 2 8 6 1 7 9
`,
  "534678912672195348198342567859761423426835791713924856961537284287419635345286179\n",
];

const EMPTY_BAND = "+-------+-------+-------+\n" + "| . . . | . . . | . . . |\n".repeat(3);
export const EMPTY_GRID = `${EMPTY_BAND.repeat(3)}+-------+-------+-------+\n`;

/**
 * Says whether a text is one that the page offers, and so holds none of the visitor's work.
 * @param {string} text
 */
export const isExample = (text) => [...Object.values(EXAMPLES), ...COMPARED, EMPTY_GRID].includes(text);
