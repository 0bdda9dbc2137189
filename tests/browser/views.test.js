// The ways out: a search to its end, whole pictures of differences, and new puzzles on paper.

import assert from "node:assert/strict";
import { command } from "./command.js";
import { button, example, markedCells, saved, sees, setOption, tab, type, visit, visitBoth } from "./site.js";

const shownSprites = (page) =>
  page.locator("#backtracker svg use").evaluateAll(async (sprites) => {
    await new Promise(requestAnimationFrame);
    return sprites.filter((sprite) => sprite.checkVisibility({ opacityProperty: true })).length;
  });

visitBoth("eight queens pause at each solution, and end by saying how many there are", async (page) => {
  await example(page, "Eight queens");
  await tab(page, "Backtracker");
  await page.locator("#backtracker").getByLabel("Speed").selectOption("5000");
  await button(page, "Play").click();
  await sees(page, "#backtracker .progress", "This is solution 1.");
  await button(page, "Play").waitFor();
  await sees(page, "#backtracker .log strong", "solved: 0 4 7 5 2 6 1 3");
  await button(page, "Next solution").click();
  await sees(page, "#backtracker .progress", "This is solution 2.");
  await page.locator("#backtracker").getByLabel("Position").press("End");
  await sees(page, "#backtracker .progress", "It found 92 solutions");
  assert.equal(await shownSprites(page), 8);
});

visit("a long search goes on past its first stretch of steps", async (page) => {
  const input = 'kind = "queens"\nn = 16\nlimit = 1';
  const steps = command(["trace"], { input }).stdout.toString().trimEnd().split("\n");
  const isAt = async (step) => {
    await sees(page, "#backtracker output", `Step ${step.toLocaleString("en")} of`);
    assert.equal(await page.textContent("#backtracker .log strong"), steps[step - 1].trim());
    const count = (words) => steps.slice(0, step).filter((line) => line.includes(words)).length;
    assert.equal(
      await shownSprites(page),
      count("placed") - count("taken back") + steps[step - 1].includes("rejected"),
    );
  };
  await type(page, input);
  await tab(page, "Backtracker");
  await sees(page, "#backtracker output", "of more than 100,000");
  await page.locator("#backtracker").getByLabel("Position").press("End");
  await isAt(100_000);
  await button(page, "Step").click();
  await isAt(100_001);
  await page.locator("#backtracker").getByLabel("Position").press("Home");
  await sees(page, "#backtracker output", "Step 0");
  await button(page, "Next solution").click();
  await isAt(steps.length);
  await sees(page, "#backtracker .progress", "It found 1 solution.");
});

visit("the backtracker is offered only where there is a search", async (page) => {
  const isOffered = () => page.getByRole("tab", { name: "Backtracker" }).isVisible();
  for (const name of ["Maze with costs", "Invoices that make a payment", "Towers of Hanoi"]) {
    await example(page, name);
    assert(!(await isOffered()), name);
  }
  await example(page, "Maze");
  assert(await isOffered());
  await setOption(page, "shortest", true);
  assert(!(await isOffered()));
});

visitBoth("two routes through a large maze are drawn whole", async (page) => {
  const input = command("generate maze --size 25 --loops 0.2 --seed 3".split(" ")).stdout;
  const [old, is] = [[], ["--shortest"]].map((flags) => command(["solve", ...flags], { input }).stdout.toString());
  const differing = [...old].filter((symbol, at) => symbol !== is[at]).length;
  assert(differing > 50);
  await tab(page, "Compare");
  await page.fill("#old-text", old);
  await page.fill("#new-text", is);
  await sees(page, "#findings", `mark ${differing} cells`);
  const pictures = await page.locator("#findings svg").all();
  assert.equal(pictures.length, 2);
  for (const svg of pictures) {
    assert.equal(await svg.getAttribute("viewBox"), "0 0 25 25");
    assert.equal(await markedCells(svg), differing);
  }
});

visit("every format that is offered can hold what was generated", async (page) => {
  await tab(page, "Generate");
  await page.selectOption("[name=side]", "6");
  await page.selectOption("[name=variant]", "killer");
  await sees(page, "#made-title", "4 sudokus");
  const formats = await page.locator("#made .formats option").evaluateAll((all) => all.map(({ value }) => value));
  assert(formats.includes("toml") && !formats.includes("line") && !formats.includes("png"), `${formats}`);
  for (const format of formats) {
    await page.selectOption("#made .formats", format);
    assert((await saved(page)).bytes.length > 0, format);
  }
});

visit("Print and the PDF have the same pages", async (page) => {
  const sizes = (pdf) => [...pdf.toString("latin1").matchAll(/\/MediaBox\s*\[0 0 (\d+)\S* (\d+)/g)][0].slice(1);
  const pagesOf = (pdf) => pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length;
  await tab(page, "Generate");
  await page.getByLabel("How many").fill("7");
  await page.getByLabel("Title").fill("Łamigłówki");
  await page.getByLabel("Solutions at the back").check();
  for (const [paper, perPage] of Object.entries({ A4: "2", A5: "1", Letter: "9" })) {
    await page.getByLabel("Paper").selectOption(paper);
    await page.getByLabel("Puzzles on a page").selectOption(perPage);
    const [own, printed] = [(await saved(page)).bytes, await page.pdf({ preferCSSPageSize: true })];
    assert.equal(pagesOf(printed), pagesOf(own), paper);
    sizes(own).forEach((length, axis) => assert(Math.abs(length - sizes(printed)[axis]) < 2, paper));
  }
  await sees(page, "#sheets .sheet", /^ŁamigłówkiPuzzle 1.*medium.*Seed 1$/s);
});
