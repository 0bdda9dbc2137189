// The ways in: pasting, typing into a grid, tables of amounts, collections, and working offline.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { command, sample } from "./command.js";
import { button, clickCell, drop, example, file, markedCells, openFiles, opening, paste, saved } from "./site.js";
import { sees, setOption, source, stopServer, tab, type, visit, visitBoth } from "./site.js";

const [FIRST, SECOND] = readFileSync(sample("sudoku/lines.txt"), "utf8").split("\n").slice(1);
const CLUES = "..6...125....9..7...8.3......28...1.1..549..2.9...14......5.2...6..8....523...9..";
const cluesIn = (text) => text.replace(/[^\d.]/g, "");

visitBoth("a paste replaces an untouched example, with or without a click", async (page) => {
  await opening(page, () => paste(page, FIRST));
  assert.equal(await source(page), FIRST);
  await example(page, "Maze");
  await page.click("#source-text");
  await opening(page, () => paste(page, `${FIRST}\n`));
  assert.equal(await source(page), `${FIRST}\n`);
  // The visitor's own text is added to.
  await page.keyboard.press("ControlOrMeta+End");
  await opening(page, () => paste(page, SECOND));
  await sees(page, "#puzzle-count", "of 2");
  await opening(page, () => button(page, "Clear").click());
  await sees(page, "#title", "Paste a puzzle");
});

visitBoth("a sudoku is typed into an empty grid, and the cursor moves on", async (page) => {
  await opening(page, () => button(page, "Empty grid").click());
  await sees(page, "#cursor", "r1c1");
  await page.keyboard.type("..7");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(CLUES.slice(2).replaceAll(".", " "));
  await sees(page, "#facts", "27 clues");
  await sees(page, "#verdict", "One solution");
  assert.equal(cluesIn(await source(page)), CLUES);
});

visitBoth("a sudoku that is copied from an HTML table keeps its empty cells", async (page) => {
  const cell = (clue) => `<td style="border: 1px solid; width: 2em">${clue.replace(".", "")}</td>`;
  const rows = CLUES.match(/.{9}/g).map((row) => `<tr>${[...row].map(cell).join("")}</tr>`);
  // The other site is in a browser context of its own, where the page's policy does not hold.
  const elsewhere = await page.context().browser().newPage();
  await elsewhere.setContent(`<h1>Monday</h1><table>${rows.join("")}</table>`);
  const fromDigitToDigit = () => {
    const filled = [...document.querySelectorAll("td")].filter((cell) => cell.textContent);
    getSelection().setBaseAndExtent(filled[0].firstChild, 0, filled.at(-1).firstChild, 1);
  };
  for (const select of [() => elsewhere.evaluate(fromDigitToDigit), () => elsewhere.keyboard.press("Control+a")]) {
    await select();
    await elsewhere.keyboard.press("ControlOrMeta+c");
    await example(page, "Maze");
    await page.click("#source-text");
    await opening(page, () => page.keyboard.press("ControlOrMeta+v"));
    assert.equal(cluesIn(await source(page)), CLUES);
    await sees(page, "#verdict", "One solution");
  }
  await sees(page, "#title", "Monday");
  await elsewhere.close();
});

visit("pasted HTML stays text, and loads nothing", async (page) => {
  const box = (cells) => `<td><table>${cells.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table>`;
  const field = (value) => `<input value="${value}" onfocus="window.ran = 1" autofocus>`;
  const boxes = ["1...", "..3.", ".4..", "...2"].map((it) =>
    box(it.match(/../g).map((row) => [...row].map((clue) => field(clue.replace(".", ""))))),
  );
  const html = `<img src="missing.png" onerror="window.ran = 1"><script>window.ran = 1</script>
    <table><tr>${boxes[0]}${boxes[1]}<tr>${boxes[2]}${boxes[3]}</table>`;
  await opening(page, () =>
    page.evaluate((html) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/html", html);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, html),
  );
  assert.equal(await source(page), "1 . . .\n. . 3 .\n. 4 . .\n. . . 2\n");
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

const INVOICES = "Invoice;Net;Gross\nA1;1,00;250,00\nA2;2,00;400,00\nA3;3,00;600,00\n<b>A4;4,00;1.250,00\n";

visitBoth("a table of amounts is shown, and its matches come with amounts and totals", async (page) => {
  const field = (key) => page.locator(`#table [name=${key}]`);
  await opening(page, () => drop(page, "#result", [file("invoices.csv", INVOICES)]));
  await sees(page, "#table tbody", "<b>A4");
  assert.equal(await page.textContent("#notes"), "");
  await opening(page, () => field("target").fill("1250"));
  await sees(page, "#notes", "Column");
  await opening(page, () => field("column").selectOption("Gross"));
  // Without a decimal sign this target could mean two things.
  await opening(page, () => field("target").fill("1.250"));
  await opening(page, () => field("decimal").selectOption(","));
  assert.deepEqual(await page.locator("#matches table").allTextContents(), [
    "Match 1: 1 row<b>A41250.00Total1250.00",
    "Match 2: 3 rowsA1250.00A2400.00A3600.00Total1250.00",
  ]);
  assert.equal((await saved(page)).bytes.toString(), "<b>A4\nA1 A2 A3\n");
  assert(!(await page.getByRole("tab", { name: "Backtracker" }).isVisible()));
  await button(page, "Copy link").click();
  await sees(page, "#link-notes", "It holds the whole table");
  await opening(page, () => field("target").fill("12x"));
  await sees(page, "#table tbody", "A1");
  await opening(page, () => field("target").fill(""));
  await sees(page, "#table tbody", "A1");
  assert.equal(await page.textContent("#notes"), "");

  // The next table keeps the target, but has no such column.
  await opening(page, () => field("target").fill("7"));
  await openFiles(page, file("next.csv", "Invoice;Amount\nB1;3,00\nB2;4,00\n"));
  await sees(page, "#set-aside", /aside: Column\./);
  await sees(page, "#matches", "Total7.00");
});

visit("a refusal's hint leads to the control that settles it", async (page) => {
  const mixed = "Invoice,Currency,Amount\nA1,EUR,10\nA2,USD,10\nA3,EUR,5\n";
  const marked = "Invoice,Type,Amount\nA1,Debit,20\nA2,Credit,5\nA3,Debit,7\n";
  const dashed = Buffer.from("Invoice,Amount\nA1,20\nA2,\x965\n", "latin1");
  for (const [name, content, target, label, key, text] of [
    ["mixed.csv", mixed, "15", "Only rows where", "where", "Currency=EUR"],
    ["marked.csv", marked, "15", "Negative where", "negative", "Type=Credit"],
    ["dashed.csv", dashed, "15", "Encoding", "encoding", "windows-1252"],
    ["short.txt", "#####\n#S  E\n#\n#####\n", "", "Fill short rows with", "pad", "wall"],
  ]) {
    await openFiles(page, file(name, content));
    if (target) await setOption(page, "target", target);
    await page.locator("#notes").getByRole("button", { name: label }).first().click();
    assert.equal(await page.evaluate(() => document.activeElement.name), key);
    await setOption(page, key, text);
    await sees(page, "#verdict", "Solved");
    await opening(page, () => button(page, "Reset all options").click());
  }
});

visitBoth("a collection lists its bad puzzles, each of which leads to its line", async (page) => {
  const lines = Array(300).fill(CLUES);
  [lines[99], lines[199], lines[249]] = [CLUES.slice(1), `6${CLUES.slice(1)}`, ".".repeat(81)];
  await type(page, `# A heading\n${lines.join("\n")}\n`);
  await sees(page, "#survey", "3 puzzles have a fault");
  await sees(page, "#survey li", /Puzzle 200, line 201: r1c1 and r1c3 are both 6/);
  await sees(page, "#survey li", /Puzzle 250, line 251: it has several solutions/);
  for (const number of [200, 100]) {
    await opening(page, () => button(page, `Puzzle ${number}, line ${number + 1}`).click());
    assert.equal(await page.inputValue("#puzzle-number"), String(number));
    const selected = (area) => area.value.slice(area.selectionStart, area.selectionEnd);
    assert.equal(await page.locator("#source-text").evaluate(selected), lines[number - 1]);
    const { y, height } = await button(page, "Download").boundingBox();
    assert(y > 0 && y + height <= page.viewportSize().height, "Download is out of view");
  }
  assert.equal((await saved(page)).bytes.toString().split("\n").length, 301);
});

visitBoth("clashing cells are marked, and the board does not move", async (page) => {
  const place = () => page.locator("#board svg").evaluate((svg) => svg.getBoundingClientRect().top + scrollY);
  await clickCell(page, [0, 1]);
  const before = await place();
  await opening(page, () => page.keyboard.press("5"));
  await sees(page, "#clash", "are both 5");
  assert.equal(await markedCells(page.locator("#board svg")), 3);
  assert.equal(await place(), before);
});

visitBoth(
  "the page works on when its server has stopped",
  async (page) => {
    stopServer();
    await page.fill("#source-text", 'kind = "queens"\nn = 24\ncount = true');
    await sees(page, "#verdict", "Solving…");
    await page.keyboard.press("Escape");
    await type(page, CLUES);
    assert.deepEqual((await saved(page)).bytes, command(["solve"], { input: CLUES }).stdout);
    for (const [name, place, words] of [
      ["Backtracker", "#backtracker output", "Step 0"],
      ["Compare", "#comparison", "They differ"],
      ["Generate", "#made-title", "4 sudokus"],
    ]) {
      await tab(page, name);
      await sees(page, place, words);
    }
  },
  // The browser asks for the tab's icon again whenever the address changes.
  { mayLog: /icon\.svg/ },
);

visitBoth("an f-puzzles link is drawn, and a click finds its cell beside the outside clues", async (page) => {
  await example(page, "Sudoku with thermometers and arrows");
  const link = command(["convert", "--to=fpuzzles"], { input: await source(page) }).stdout.toString();
  await example(page, "Maze");
  await opening(page, () => paste(page, link));
  await sees(page, "#verdict", "One solution");
  await sees(page, "#facts", /arrow.*sandwich.*thermometer/);
  await sees(page, "#rules", "thermometer");
  await clickCell(page, [0, 0]);
  await sees(page, "#cursor", "r1c1");
  await opening(page, () => page.keyboard.press("1"));
  await sees(page, "#facts", "thermometer · 1 clue");
  await sees(page, "#verdict", "One solution");
});

visit("a link whose rules may be missing is solved only as stated", async (page) => {
  const grid = Array(4).fill(Array(4).fill({}));
  await type(
    page,
    JSON.stringify({
      size: 4,
      grid,
      ruleset: "Digits on the grey line are odd.",
      line: [{ lines: [["R1C1", "R1C2"]] }],
    }),
  );
  await sees(page, "#notes", "rules may be missing");
  assert.equal(await page.locator("#board svg use").count(), 0);
  await page.locator("#notes button").click();
  await opening(page, () => page.keyboard.press("Space"));
  await sees(page, "#verdict", "Several solutions");
});
