// The module and the command agree, though one has 32 bits and simd128, and the other this machine's.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, command, sample } from "./command.js";
import { call, jobOf, opened } from "./module.js";

const FORMATS = call("formats").filter((format) => format.isWritten);
const formatsOf = (kind) => FORMATS.filter(({ kinds }) => kinds.includes(kind)).map(({ name }) => name);

const flagsOf = (options) => Object.entries(options).map(([key, text]) => `--${key}=${text}`);

const scratch = mkdtempSync(join(tmpdir(), "puzzlekit-"));
after(() => rmSync(scratch, { recursive: true }));

const SAMPLES = readdirSync(sample("")).flatMap((folder) => {
  const names = readdirSync(sample(folder)).filter((name) => !name.endsWith(".expected"));
  const files = names.map((name) => ({ name, bytes: readFileSync(sample(`${folder}/${name}`)) }));
  return files.map((file) => ({ folder, job: { file, attached: files, options: {} } }));
});

/** Says whether there were any bytes to compare. */
function assertSame(written, words, settings) {
  const { status, stdout, stderr } = command(words, settings);
  const what = words.join(" ");
  assert.equal(written.status, status, `${what}: ${stderr}`);
  assert(
    written.bytes ? stdout.equals(written.bytes) : status === 2 || stdout.length === 0,
    `${what}: the bytes differ`,
  );
  for (const { message } of written.notes.first) assert(stderr.includes(message), `${what}: ${message} / ${stderr}`);
  assert.equal(written.notes.first.length === 0, stderr === "", `${what}: ${stderr}`);
  return Boolean(written.bytes);
}

for (const { folder, job } of SAMPLES) {
  test(`${folder}/${job.file.name} is solved, converted and traced alike`, () => {
    const [one, settings] = [{ ...job, index: 0 }, { cwd: sample(folder) }];
    const { file, puzzle, rating } = opened(one);
    const kinds = Array.from({ length: file.puzzles }, (_, index) => opened({ ...job, index }).puzzle.facts.kind);
    const compared = [...new Set(kinds.flatMap(formatsOf))].flatMap((format) =>
      ["solve", "convert"].filter((verb) => {
        const written = call("write", { job, target: { format }, solved: verb === "solve" });
        return assertSame(written, [verb, job.file.name, "--to", format], settings);
      }),
    );
    assert(compared.length >= 3);
    if (file.puzzles > 1) return;

    const steps = puzzle.facts.kind === "maze" ? "5000" : "100000";
    const traced = (...words) => command(["trace", job.file.name, "--steps", steps, ...words], settings);
    if (traced().status === 2) {
      assert.throws(() => call("trace", { job: one, skip: 0 }), { severity: "error" });
    } else {
      const { lines, animation } = call("trace", { job: one, skip: 0 });
      assert(lines === traced().stdout.toString(), "the steps differ");
      assert((animation ?? "") === traced("--to", "svg").stdout.toString(), "the animation differs");
    }
    if (!rating) return;
    assert.equal(
      JSON.parse(command(["rate", job.file.name, "--to", "json"], settings).stdout).rating,
      Number(rating.rating),
    );
    let explained = "";
    call("explain", one, ({ words }) => (explained += `${words}\n`));
    assert.equal(explained, command(["explain", job.file.name], settings).stdout.toString());
  });
}

test("the samples are all there", () => assert(SAMPLES.length > 50));

const sudoku = (own) => ({
  kind: "sudoku",
  side: 9,
  symmetry: "none",
  level: "",
  rules: "",
  jigsaw: false,
  killer: false,
  ...own,
});
const PLANS = [
  [{ kind: "maze", rows: 21, cols: 31, loops: 0 }, "maze --size 21x31"],
  [{ kind: "maze", rows: 200, cols: 201, loops: 0.13 }, "maze --size 200x201 --loops 0.13"],
  [sudoku({}), "sudoku"],
  [sudoku({ side: 4, symmetry: "mirror" }), "sudoku --size 4 --symmetry mirror"],
  [sudoku({ side: 12, symmetry: "rotate90" }), "sudoku --size 12 --symmetry rotate90"],
  [sudoku({ level: "hard", symmetry: "rotate180" }), "sudoku --level hard --symmetry rotate180"],
  [sudoku({ level: "diabolical", symmetry: "flip" }), "sudoku --level diabolical --symmetry flip"],
  [sudoku({ rules: "anti-knight", symmetry: "diagonal" }), "sudoku --rules anti-knight --symmetry diagonal"],
  [sudoku({ side: 6, jigsaw: true }), "sudoku --size 6 --jigsaw"],
  [sudoku({ side: 6, killer: true }), "sudoku --size 6 --killer"],
];

for (const [plan, flags] of PLANS) {
  test(`generate ${flags} gives the same puzzles`, () => {
    const generated = (seed, target, more = "") => {
      const words = `generate ${flags} -n 3 --seed ${seed} --to ${target.format}${more}`.split(" ");
      assert(assertSame(call("generate", { series: { plan, seed, number: 3 }, target }), words));
    };
    for (const seed of ["0", "4294967297", "18446744073709551615"]) generated(seed, { format: "toml" });
    const pages = { title: "Łamigłówki", perPage: "2", paper: "A5", solutions: true };
    generated("7", { format: "pdf", pages }, " --per-page 2 --paper a5 --title Łamigłówki --solutions");
  });
}

test("a workbook and a scan are read alike", () => {
  const cwd = join(ROOT, "tests/command/files");
  for (const [name, options] of [
    ["scan.jpg", {}],
    ["invoices.xlsx", { kind: "subset-sum", target: "0.3", column: "amount" }],
  ]) {
    const job = { file: { name, bytes: readFileSync(join(cwd, name)) }, attached: [], options };
    assert(
      assertSame(
        call("write", { job, target: { format: "json" }, solved: true }),
        ["solve", name, "--to", "json", ...flagsOf(options)],
        { cwd },
      ),
    );
  }
});

test("the verdict on two files is that of diff", () => {
  const solved = (path, ...words) => command(["solve", sample(path), ...words]).stdout.toString();
  const [lines, queens] = [solved("sudoku/lines.txt"), solved("queens/eight.toml")];
  const texts = [
    lines,
    solved("sudoku/lines.txt", "--to", "json"),
    lines.replace(/^.*\n/, ""),
    `Solutions:\n${lines.replace(/(\d)(\d)/, "$2$1")}`,
    solved("maze/textbook.txt"),
    solved("maze/textbook.txt", "--shortest"),
    queens,
    solved("queens/eight.toml", "--to", "json"),
    queens.trimEnd().split("\n").reverse().join("\n"),
    "no solution\n",
    "",
  ];
  const files = texts.map((text, at) => ({ name: `${at}.txt`, bytes: Buffer.from(text) }));
  files.forEach(({ name, bytes }) => writeFileSync(join(scratch, name), bytes));
  const statuses = new Set();
  for (const pair of files.flatMap((old) => files.map((is) => [old, is]))) {
    for (const unordered of [false, true]) {
      const options = unordered ? { kind: "queens" } : {};
      const words = ["diff", ...pair.map(({ name }) => name), ...(unordered ? ["--unordered", "--kind=queens"] : [])];
      const { status, stdout } = command([...words, "--report", "json"], { cwd: scratch });
      const { same, different, errors } = call("compare", { files: pair, options, unordered });
      assert.equal(errors ? 2 : different ? 1 : 0, status, words.join(" "));
      assert.equal(same + different + errors, stdout.toString().split("\n").length - 1, words.join(" "));
      statuses.add(status);
    }
  }
  assert.equal(statuses.size, 3);
});

// Each has a number that 32 bits do not hold. Cut to its low bits, it would make sense.
const WIDE = [
  ["3 1\n4294967296 0\n2 0\n0 0 0\n", 2],
  ["d7\n\n4294967296,0\n1,0\n", 2, { from: "hex" }],
  ["4294967296 0 1 1 1 1\n", 2, { from: "num" }],
  ['cell,E,W,N,S\n"(4294967297, 1)",0,0,0,0\n', 2],
  ['kind = "combinations"\nn = 5\nk = 4294967298', 1],
  ['kind = "subset-sum"\nnumbers = [4294967297, 4294967296, 1]\ntarget = 1', 0],
  ['kind = "permutations"\nn = 30\ncount = true', 0],
];

test("a number past 32 bits keeps its meaning", () => {
  for (const [input, status, options = {}] of WIDE) {
    const job = { ...jobOf(input, options), index: undefined };
    const written = call("write", { job, target: { format: "toml" }, solved: true });
    const wanted = command(["solve", "--to=toml", ...flagsOf(options)], { input });
    assert.deepEqual([written.status, wanted.status], [status, status], input);
    assert(wanted.stdout.equals(written.bytes ?? Buffer.alloc(0)), input);
    if (status === 2)
      assert.equal(
        command(["solve", ...flagsOf(options)], { input: input.replace(/429496729(\d)/, (_, last) => last - 6) })
          .status,
        0,
        input,
      );
  }
});
