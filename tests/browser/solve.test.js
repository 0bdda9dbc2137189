// Reading, solving, saving and linking, as a visitor does them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { command, sample } from "./command.js";
import {
  SITE,
  button,
  drop,
  example,
  file,
  openFiles,
  opening,
  saved,
  sees,
  settled,
  tab,
  type,
  visit,
} from "./site.js";

const text = (path) => readFileSync(sample(path), "utf8");

visit("it opens on an example, solved and rated", async (page) => {
  await sees(page, "#verdict", "One solution");
  await sees(page, "#rating", "Hard, rated 4.2");
  await sees(page, "#facts", "9×9 sudoku · 28 clues · read as a text grid");
  assert.equal(await page.locator("#board svg use").count(), 81);
});

visit("every example is solved without a warning", async (page) => {
  const names = (await page.locator("#examples option").allTextContents()).slice(1);
  assert(names.length > 5);
  for (const name of names) {
    await example(page, name);
    await sees(page, "#verdict", /^(Solved|One solution)$/);
    assert.equal(await page.textContent("#notes"), "", name);
  }
});

visit("each verdict has its words", async (page) => {
  for (const [path, words] of [
    ["sudoku/two-solutions.toml", "Several solutions"],
    ["unsolvable/clashing-clues.txt", "The clues clash"],
    ["unsolvable/walled-off.txt", "No solution"],
    ["unsolvable/odd-total.toml", "No solution"],
  ]) {
    await type(page, text(path));
    await sees(page, "#verdict", words);
  }
});

visit("bad input shows its line and cause, and the hint leads to the control that mends it", async (page) => {
  await type(page, "####\n#S?E\n####\n");
  await sees(page, "#notes", "Error in line 2, column 3");
  assert.equal(await page.textContent("#notes pre"), "#S?E");
  assert.equal(await page.textContent("#notes mark"), "?");
  assert(!(await page.isVisible("#board")));
  await button(page, "Legend").click();
  await opening(page, () => page.keyboard.type("open=?"));
  await sees(page, "#facts", "a route of 2 moves");
  await type(page, text("sudoku/lines.txt"));
  await opening(page, () => button(page, "Use anyway").click());
  await sees(page, "#notes", "the option Legend applies to no puzzle here");
});

visit("a bad line keeps its place among the puzzles of a file", async (page) => {
  const [, first, second] = text("sudoku/lines.txt").split("\n");
  await type(page, `${first}\n${first.slice(1)}\n${second}\n`);
  await sees(page, "#puzzle-count", "of 3");
  await sees(page, "#survey", "Puzzle 2, line 2");
  await opening(page, () => button(page, "Next puzzle").click());
  await sees(page, "#title", "No puzzle was read");
  await opening(page, () => button(page, "Next puzzle").click());
  await page.selectOption("#download-which", "one");
  assert.deepEqual((await saved(page)).bytes, command(["solve"], { input: second }).stdout);
  await page.selectOption("#download-which", "all");
  assert.equal((await saved(page)).bytes.toString().split("\n")[1], "error");
});

visit("dropped files are read, and may name each other", async (page) => {
  const files = ["textbook-urdl.toml", "textbook.txt", "picture.png"].map((name) =>
    file(name, readFileSync(sample(`maze/${name}`))),
  );
  await opening(page, () => drop(page, "#result", files));
  assert.deepEqual(await saved(page), {
    name: "textbook-urdl-solved.txt",
    bytes: command(["solve", sample("maze/textbook-urdl.toml")]).stdout,
  });
  await opening(page, () => page.selectOption("#files", { label: "picture.png" }));
  await sees(page, "#facts", "read as png");
  await page.selectOption("#download .formats", "png");
  assert.deepEqual((await saved(page)).bytes, command(["solve", sample("maze/picture.png"), "--to", "png"]).stdout);

  await openFiles(page, sample("maze/textbook-urdl.toml"));
  await sees(page, "#notes", "textbook.txt");
  await sees(page, "#notes", "it is not among the files that were given");
});

visit("warnings, losses and refusals are shown", async (page) => {
  await type(page, `Killer sudoku\n${text("sudoku/classic.txt")}`);
  await sees(page, "#notes", "Warning");
  await page.selectOption("#download-what", "puzzle");
  await page.selectOption("#download .formats", "line");
  await saved(page);
  await sees(page, "#download .notes", "`line` drops the title");

  await example(page, "Several sudokus");
  await page.selectOption("#download-which", "all");
  await page.selectOption("#download .formats", "sdk");
  await button(page, "Download").click();
  await sees(page, "#download .notes", /holds one puzzle.*download one puzzle at a time/);
});

visit("a link holds the files, the options and the chosen puzzle", async (page) => {
  await openFiles(page, [sample("sudoku/lines.txt"), sample("maze/picture.png")]);
  await opening(page, () => button(page, "Next puzzle").click());
  await page.click("#solve-options summary");
  await opening(page, () => page.getByLabel("Count the solutions").check());
  await button(page, "Copy link").click();
  await sees(page, "#link-notes", "copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const other = await page.context().newPage();
  await other.goto(link);
  await settled(other);
  assert.equal(await other.inputValue("#source-text"), text("sudoku/lines.txt"));
  assert.equal(await other.inputValue("#puzzle-number"), "2");
  assert.equal(await other.textContent("#answer"), "1\n");
  await other.goto(link.slice(0, -9));
  await sees(other, "#link-notes", "This link is damaged");
});

// It was made by the first release, and has to open in every later one.
const FIRST_LINK =
  "#1.eJwdyjEKg0AQRuG7_PUmWC9YSg6Q0rGQOEkGdVZmVwgRKw_iLXIAvZjE7vHxJjyl4whflrjAoRVtckJff5lAqnXPOeFm-7L99mVbT32Z_Kf7tSCgqhweoxlrgs8cRBv-nBWGJEEj_IT4DpY4JngExTwfyFIplQ";

visit("a link that was given out still opens", async (page) => {
  await page.goto(SITE + FIRST_LINK);
  await sees(page, "#title", "Größe");
  await sees(page, "#facts", "a route of 2 moves");
});

visit("titles, file names and faulty lines stay text", async (page) => {
  const markup = `</title></svg><img src=x onerror="window.ran=1"><b id=injected>&amp;`;
  const spec = `kind = "maze"\nname = '${markup}'\nauthor = '${markup}'\ngrid = """\n#####\n#S.E#\n#####\n"""`;
  const name = "<b id=injected><img src=x>.toml";
  const assertPlain = async () => assert.equal(await page.locator("#injected, main img, main script").count(), 0);

  await openFiles(page, [file(name, spec), file(`bad ${name}`, `kind = ${markup}`)]);
  assert.equal(await page.textContent("#title"), markup);
  assert.equal(await page.getAttribute("#board svg", "aria-label"), markup);
  await sees(page, "#facts", markup);
  await sees(page, "#source", name);
  await tab(page, "Backtracker");
  await sees(page, "#backtracker output", "Step 0");
  await assertPlain();
  await opening(page, () => page.selectOption("#files", { index: 1 }));
  await sees(page, "#notes strong", name);
  await sees(page, "#notes pre", markup);
  await assertPlain();

  await tab(page, "Compare");
  await page.setInputFiles("#new input", file(name, spec));
  await sees(page, "#findings", `${name}, line 1 (${markup})`);
  await assertPlain();
});

visit(
  "the policy refuses any other place, and any script in the page's text",
  async (page) => {
    const breached = await page.evaluate(async () => {
      const breach = (act) =>
        new Promise((resolve) => {
          addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective), { once: true });
          act();
        });
      const script = Object.assign(document.createElement("script"), { text: "window.ran = true" });
      return [
        await breach(() => fetch("data:,").catch(() => {})),
        await breach(() => document.body.append(script)),
        window.ran,
      ];
    });
    assert.deepEqual(breached, ["connect-src", "script-src-elem", undefined]);
  },
  { mayLog: /Content Security Policy/ },
);

visit("long work can be stopped, and the page goes on with a fresh worker", async (page) => {
  for (const stop of [() => button(page, "Stop").click(), () => page.keyboard.press("Escape")]) {
    await page.fill("#source-text", 'kind = "queens"\nn = 24\ncount = true');
    await sees(page, "#title", "Queens");
    await sees(page, "#verdict", "Solving…");
    await stop();
    await sees(page, "#verdict", "Stopped");
    await page.waitForSelector("#busy", { state: "hidden" });
    await example(page, "Maze");
    await sees(page, "#verdict", "Solved");
  }
});

visit(
  "a worker that breaks off is replaced",
  async (page) => {
    // No input is known to panic, so the next message of each worker is made to fail as a panic does.
    const sabotage = () => {
      globalThis.postMessage = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    };
    await Promise.all(page.workers().map((worker) => worker.evaluate(sabotage)));
    await example(page, "Maze");
    await sees(page, "#notes", "The work broke off");
    await example(page, "Eight queens");
    await sees(page, "#verdict", "Solved");
  },
  { mayLog: /unreachable/ },
);

visit("large input and endless answers are bounded", async (page) => {
  const line = `${text("sudoku/lines.txt").split("\n")[1]}\n`;
  await openFiles(page, file("many.txt.gz", gzipSync((line + line.slice(1)).repeat(5000))));
  await sees(page, "#puzzle-count", "of 10,000");
  await sees(page, "#survey", "and 4,900 more");

  await openFiles(page, file("large.txt", command("generate maze --size 1001 --seed 1 --to ascii".split(" ")).stdout));
  await page.locator("#board img").evaluate((image) => image.decode());
  await sees(page, "#verdict", "Solved");
  assert.equal(await page.inputValue("#source-text"), "");
  await button(page, "Copy link").click();
  await sees(page, "#link-notes", "too large for a link");

  await opening(page, () => button(page, "Clear").click());
  await type(page, 'kind = "permutations"\nn = 20');
  await sees(page, "#answer-cut", "only the beginning");
  await button(page, "Download").click();
  await sees(page, "#download .notes", "limit of 64 MiB");
});
