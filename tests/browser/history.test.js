// The page loses no work: Undo and Redo, seeds, options, reloads and downloads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { command, sample } from "./command.js";
import { button, clickCell, drop, example, file, openFiles, opening, paste, saved, sees } from "./site.js";
import { setOption, settled, source, tab, type, visit, visitBoth } from "./site.js";

const SUDOKU = readFileSync(sample("sudoku/classic.txt"), "utf8");
const RING = "#####\n#S..#\n#.#.#\n#..E#\n#####\n";
const press = (page, key) => opening(page, () => page.keyboard.press(key));

visitBoth("Undo takes back the last change, and Redo makes it again", async (page) => {
  const first = await source(page);
  assert(await button(page, "Undo").isDisabled());
  await example(page, "Maze");
  await opening(page, () => paste(page, RING));
  await page.focus("#source-text");
  await page.keyboard.press("ControlOrMeta+End");
  await press(page, "#");
  await opening(page, () => button(page, "Undo").click());
  assert.equal(await source(page), RING);
  await opening(page, () => button(page, "Redo").click());
  assert.equal(await source(page), `${RING}#`);
  await page.focus("#source-text");
  for (let step = 0; step < 3; step++) await press(page, "Control+z");
  assert.equal(await source(page), first);
  await press(page, "Control+y");
  await press(page, "Control+Shift+z");
  assert.equal(await source(page), RING);
  await sees(page, "#facts", "a route of 4 moves");
  await opening(page, () => clickCell(page, [1, 2]));
  assert(await button(page, "Redo").isDisabled());
});

visit("Undo takes back options and the changes on other tabs, and shows their tab", async (page) => {
  await setOption(page, "rules", "diagonal");
  await tab(page, "Compare");
  const old = await page.inputValue("#old-text");
  await page.fill("#old-text", RING);
  await tab(page, "Generate");
  await button(page, "Undo").click();
  await sees(page, "#comparison", "They differ");
  assert.equal(await page.inputValue("#old-text"), old);
  await button(page, "Undo").click();
  await sees(page, "#verdict", "One solution");
  assert.equal(await page.inputValue("#solve-options [name=rules]"), "");
});

visitBoth("a key press does not discard a file that is too long to show", async (page) => {
  await openFiles(page, file("long.txt", SUDOKU + "\n".repeat(250_000)));
  await page.click("#source-text");
  await page.keyboard.type("1");
  assert.deepEqual(await saved(page), { name: "long-solved.txt", bytes: command(["solve"], { input: SUDOKU }).stdout });
  await page.click("#source-text");
  await opening(page, () => paste(page, RING));
  assert.equal(await source(page), RING);
  await opening(page, () => button(page, "Undo").click());
  await sees(page, "#source", "long.txt");
});

visitBoth("an edit says that it leaves out a saved game's entries", async (page) => {
  const clues = "4.7.6.5..6....1..985.........4..5.6..8.1.6.3..3.2..9.........735..3....8..2.7.1.5";
  const rows = (line) => line.replace(/.{9}/g, "$&\n");
  const game = `[Puzzle]\n${rows(clues)}[State]\n${rows(clues.replace(".", "1"))}`;
  await openFiles(page, file("game.sdk", game));
  await clickCell(page, [0, 3]);
  await opening(page, () => page.keyboard.press("8"));
  await opening(page, () => page.keyboard.press("Delete"));
  await sees(page, "#edit-notes", "left out the player's entries");
  await press(page, "Control+z");
  await press(page, "Control+z");
  assert.equal(await source(page), game);
});

visitBoth("a typed seed is used, and is printed on every page", async (page) => {
  await tab(page, "Generate");
  await page.getByLabel("Seed").fill("42");
  await page.getByLabel("Solutions at the back").check();
  await button(page, "Make new puzzles").click();
  await sees(page, "#made-title", /from seed 42$/);
  await button(page, "Make new puzzles").click();
  await sees(page, "#sheets .sheet:nth-child(2)", "Seed 42");
  assert.equal(await page.getByLabel("Seed").inputValue(), "42");
  assert.deepEqual(await page.locator("#sheets footer span").allTextContents(), ["Seed 42", "Seed 42"]);
});

visitBoth("options stay when a file is dropped, and those that do not fit are set aside", async (page) => {
  await type(page, RING);
  for (const [key, text] of Object.entries({ shortest: true, start: "3,1", legend: "wall=#,open=.", kind: "maze" })) {
    await setOption(page, key, text);
  }
  await opening(page, () => drop(page, "#result", [file("other.txt", RING.replace("#S.", "#S#"))]));
  await sees(page, "#facts", "a route of 2 moves");
  assert.equal(await page.textContent("#set-aside"), "");

  await page.focus("#source-text");
  await page.keyboard.press("ControlOrMeta+a");
  await opening(page, () => paste(page, SUDOKU));
  await sees(page, "#verdict", "One solution");
  await sees(page, "#set-aside", "Shortest route, Start, Legend, Kind");
  assert.deepEqual((await saved(page)).bytes, command(["solve"], { input: SUDOKU }).stdout);

  await type(page, "#####\n#S.E#\n#####\n");
  await sees(page, "#set-aside", /aside: Start\./);
  await sees(page, "#verdict", "Solved");
});

visit("an option of an earlier maze does not turn a sudoku into a maze", async (page) => {
  await example(page, "Maze with costs");
  await setOption(page, "costs", true);
  await type(page, SUDOKU);
  await sees(page, "#facts", "9×9 sudoku");
  await opening(page, () => button(page, "Use anyway").click());
  await sees(page, "#facts", "9×9 maze");
});

visitBoth("a reload keeps all three tabs, even straight after typing", async (page) => {
  await type(page, RING);
  await tab(page, "Compare");
  await page.fill("#new-text", await page.inputValue("#old-text"));
  await tab(page, "Generate");
  await page.getByRole("radio", { name: "Maze" }).check();
  await page.getByLabel("Seed").pressSequentially("77");
  await page.reload();
  await sees(page, "#made-title", "4 mazes from seed 77");
  await tab(page, "Compare");
  await sees(page, "#comparison", "They are the same");
  await tab(page, "Solve");
  await settled(page);
  assert.equal(await source(page), RING);
});

visit("a link holds its own tab, and nothing of the others", async (page) => {
  await type(page, RING);
  await tab(page, "Compare");
  await page.fill("#new-text", await page.inputValue("#old-text"));
  await button(page, "Copy link").click();
  await sees(page, "#link-notes", "It holds both texts");
  const other = await page.context().newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await sees(other, "#comparison", "They are the same");
  await tab(other, "Solve");
  assert.notEqual(await source(other), RING);
});

visitBoth("a refused drop leaves the result as it was", async (page) => {
  await page.setInputFiles("#source input", file("huge.txt", Buffer.alloc((16 << 20) + 1, "1")));
  await sees(page, "#source .notes", "up to 16 MiB");
  await sees(page, "#verdict", "One solution");
  await tab(page, "Compare");
  await drop(page, "#old", [file("a.txt", RING), file("b.txt", RING)]);
  await sees(page, "#old .notes", "one file at a time");
  await sees(page, "#comparison", "They differ");
});

visitBoth("a download straight after a change saves the new result", async (page) => {
  // The key and the click come in one task, so no pause in typing can fall between them.
  const typeAndSave = (field, text, save) =>
    saved(page, () =>
      page.evaluate(
        ([field, text, save]) => {
          document.querySelector(field).value = text;
          document
            .querySelector(field)
            .dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertText", data: "1" }));
          document.querySelector(save).click();
        },
        [field, text, save],
      ),
    );
  assert.deepEqual(await typeAndSave("#source-text", RING, "#download .save"), {
    name: "maze-solved.txt",
    bytes: command(["solve"], { input: RING }).stdout,
  });
  await tab(page, "Generate");
  await page.selectOption("#made .formats", "line");
  const flags = "generate sudoku --level medium --symmetry rotate180 -n 4 --seed 9".split(" ");
  assert.deepEqual((await typeAndSave("[name=seed]", "9", "#made .save")).bytes, command(flags).stdout);
});
