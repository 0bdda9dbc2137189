// Editing, stepping, comparing and generating.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { command, sample } from "./command.js";
import {
  button,
  clickCell,
  example,
  markedCells,
  openFiles,
  opening,
  saved,
  sees,
  source,
  tab,
  type,
  visit,
} from "./site.js";

const RING = "#####\n#S..#\n#.#.#\n#..E#\n#####\n";

visit("a click changes a maze's wall, start or goal, and can be undone", async (page) => {
  const click = (at) => opening(page, () => clickCell(page, at));
  await type(page, RING);
  await click([2, 1]);
  await click([1, 2]);
  assert.equal(await source(page), "#####\n#S#.#\n###.#\n#..E#\n#####\n");
  await sees(page, "#verdict", "No solution");
  await clickCell(page, [1, 1]);
  await sees(page, "#edit-notes", "cannot become a wall");
  await page.getByRole("radio", { name: "Start" }).check();
  await click([2, 2]);
  await page.getByRole("radio", { name: "Goal" }).check();
  await click([3, 1]);
  assert.equal(await source(page), "#####\n#.#.#\n##S.#\n#E..#\n#####\n");
  await sees(page, "#facts", "a route of 2 moves");
  for (let edit = 0; edit < 4; edit++) await opening(page, () => button(page, "Undo").click());
  assert.equal(await source(page), RING);
});

visit("an edit keeps thin walls, costs, cages and titles", async (page) => {
  await example(page, "Maze of thin walls");
  const walls = await source(page);
  await opening(page, () => clickCell(page, [2, 3]));
  assert.notEqual(await source(page), walls);
  await opening(page, () => clickCell(page, [2, 3]));
  assert.equal(await source(page), walls);

  await example(page, "Maze with costs");
  await opening(page, () => clickCell(page, [0, 2]));
  assert.match(await source(page), /1 +1 +# +3/);

  await example(page, "Killer sudoku");
  await type(page, `name = "Monday"\n${await source(page)}`);
  await clickCell(page, [0, 0]);
  await opening(page, () => button(page, "3").click());
  await sees(page, "#facts", "cage · 1 clue");
  await sees(page, "#title", "Monday");
  await sees(page, "#verdict", /No solution|clash/);
});

visit("an edit says what it leaves out", async (page) => {
  const marks = readFileSync(sample("variants/marks.txt"));
  await openFiles(page, [sample("variants/marks.txt"), sample("maze/walls.txt")]);
  await page.click("#board");
  await button(page, "Blank").click();
  await sees(page, "#edit-notes", "the other files and the pencil marks");
  await opening(page, () => button(page, "Undo").click());
  assert.equal(await source(page), marks.toString());
  await sees(page, "#files", "walls.txt");
});

visit("the keyboard alone edits a sudoku, and steps through its explanation", async (page) => {
  const tabTo = async (selector) => {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      assert(presses < 60, `Tab does not reach ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await tabTo("#board");
  await press("ArrowDown", "ArrowRight", "ArrowUp", "7");
  await sees(page, "#cursor", "r1c3 is 7");
  await sees(page, "#verdict", "The clues clash");
  // No edit is lost for being quick.
  await press("Backspace", "ArrowRight", "Delete", "ArrowLeft", "ArrowLeft", "0");
  await sees(page, "#facts", "26 clues");
  await press("ArrowLeft", "4", " ", "7");
  await sees(page, "#facts", "28 clues");
  await sees(page, "#rating", "4.2");

  const steps = command(["explain"], { input: await source(page) })
    .stdout.toString()
    .trimEnd()
    .split("\n");
  await press("Shift+Tab", "End");
  await sees(page, "#explanation .words", steps[0]);
  await sees(page, "#explanation output", `Step 1 of ${steps.length}`);
  await press("Tab", "Tab", "Tab", "Enter");
  await sees(page, "#explanation .words", steps[1]);
  await press("Tab", "End");
  await sees(page, "#explanation .words", steps.at(-1));
  await tabTo("#download .save");
  assert.equal((await saved(page, () => press("Enter"))).name, "sudoku-solved.txt");
});

visit("the backtracker's picture shows what its steps say, across solutions", async (page) => {
  const input = 'kind = "queens"\nn = 4';
  const steps = command(["trace"], { input }).stdout.toString().trimEnd().split("\n");
  await type(page, input);
  await tab(page, "Backtracker");
  await sees(page, "#backtracker output", `Step 0 of ${steps.length}`);
  const shown = () =>
    page.locator("#backtracker g:has(animate)").evaluateAll(async (sprites) => {
      await new Promise(requestAnimationFrame);
      return sprites.filter((sprite) => getComputedStyle(sprite).opacity === "1").length;
    });
  let queens = 0;
  // The last step shows the last solution instead.
  for (const step of steps.slice(0, -1)) {
    await button(page, "Step").press("Enter");
    queens += step.includes("placed") - step.includes("taken back");
    assert.equal(await page.textContent("#backtracker .log strong"), step.trim());
    assert.equal(await shown(), queens + step.includes("rejected"), step);
  }
});

visit("the backtracker plays, pauses and comes to its end", async (page) => {
  await example(page, "Maze");
  await tab(page, "Backtracker");
  await button(page, "Play").click();
  await sees(page, "#backtracker output", /Step [1-9]/);
  await button(page, "Pause").click();
  const place = await page.textContent("#backtracker output");
  await button(page, "Back").click();
  await button(page, "Step").click();
  assert.equal(await page.textContent("#backtracker output"), place);
  await page.locator("#backtracker").getByLabel("Speed").selectOption("5000");
  await button(page, "Play").click();
  await sees(page, "#backtracker .log strong", "solved");
  await button(page, "Play").waitFor();
});

visit("two answers show their difference", async (page) => {
  await tab(page, "Compare");
  await sees(page, "#comparison", "They differ");
  assert.deepEqual(await Promise.all((await page.locator("#findings svg").all()).map(markedCells)), [2, 2]);
  await page.fill("#new-text", `Solved:\n${(await page.inputValue("#old-text")).replaceAll(" ", ",")}`);
  await sees(page, "#comparison", "They are the same");

  await page.fill("#old-text", "1 3 0 2\n2 0 3 1\n");
  await page.fill("#new-text", "2 0 3 1\n1 3 0 2\n");
  await page.click("#compare-options summary");
  await page.selectOption("#compare [name=kind]", "queens");
  await sees(page, "#comparison", "They differ");
  await page.check("[name=unordered]");
  await sees(page, "#comparison", "They are the same");

  await button(page, "Reset all options").click();
  await page.fill("#new-text", '{"kind": ');
  await sees(page, "#comparison", "could not be compared");
});

const pagesOf = (pdf) => pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;

visit("new puzzles are printed, saved and opened", async (page) => {
  const flags = "generate sudoku --level medium --symmetry rotate180 -n 5 --seed 7".split(" ");
  await tab(page, "Generate");
  await page.getByLabel("How many").fill("5");
  await page.getByLabel("Seed").fill("7");
  await page.getByLabel("Solutions at the back").check();
  await sees(page, "#made-title", "5 sudokus from seed 7");
  assert.deepEqual((await saved(page)).bytes, command([...flags, "--to=pdf", "--per-page=4", "--solutions"]).stdout);
  for (const format of ["A4", "Letter"]) assert.equal(pagesOf(await page.pdf({ format })), 3);
  await page.evaluate(() => void (window.print = () => (document.title = "printing")));
  await button(page, "Print").click();
  await page.waitForFunction(() => document.title === "printing");

  await opening(page, () => button(page, "Open in Solve").click());
  assert.equal(await source(page), command(flags).stdout.toString());
  assert.equal(pagesOf(await page.pdf()), 1);

  await tab(page, "Generate");
  await page.getByRole("radio", { name: "Maze" }).check();
  await page.getByLabel("Seed").fill("");
  await button(page, "Make new puzzles").click();
  await sees(page, "#made-title", /5 mazes from seed (?![17]$)/);
  await page.getByLabel("How many").fill("5000");
  await sees(page, "#generate-notes", "How many");
});

visit(
  "on a narrow phone in the dark, every view fits and a tap edits",
  async (page) => {
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(16, 19, 24)");
    await page.tap("#board");
    await page.getByRole("button", { name: "9" }).tap();
    await sees(page, "#facts", "29 clues");
    await button(page, "Undo").tap();
    await page.tap("#solve-options summary");
    for (const [name, last] of [
      ["Solution", "#rating"],
      ["Backtracker", "#backtracker output"],
      ["Explanation", "#explanation .words"],
      ["Compare", "#findings p"],
      ["Generate", "#sheets footer"],
    ]) {
      await tab(page, name);
      await sees(page, last, /\d/);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, name);
    }
  },
  { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true, colorScheme: "dark" },
);
