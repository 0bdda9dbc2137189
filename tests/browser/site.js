// The built page on a server of its own, and a browser to visit it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { ROOT } from "./command.js";

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

// As on GitHub Pages, it lies in a folder.
let isUp = true;
const server = createServer(async (request, response) => {
  if (!isUp) return request.socket.destroy();
  const name = new URL(request.url, "http://127.0.0.1").pathname.replace(/^\/puzzlekit\//, "") || "index.html";
  const content = await readFile(join(ROOT, "target/page", name)).catch(() => undefined);
  response.writeHead(content ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" }).end(content);
});
await once(server.listen(0, "127.0.0.1"), "listening");
export const SITE = `http://127.0.0.1:${server.address().port}/puzzlekit/`;

/** Makes the server drop every request for the rest of one test. */
export const stopServer = () => (isUp = false);

const places = process.env.PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "chromium-browser"].map((it) => join(folder, it)),
);
const executablePath = places.find(existsSync);
assert(executablePath, "chromium is not on PATH");
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});

after(async () => {
  await browser.close();
  server.close();
});

/**
 * A test that begins on the first example. Each also fails on a request to any other place, on a breach of the
 * page's policy, and on an error that the page does not handle or, unless `mayLog` matches it, that it logs.
 */
export function visit(name, body, { mayLog = /(?!)/, ...settings } = {}) {
  test(name, async () => {
    const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...settings });
    const faults = [];
    context.setDefaultTimeout(60_000);
    context.on("request", (request) => {
      const isOwn = [SITE, `blob:${new URL(SITE).origin}`].some((start) => request.url().startsWith(start));
      if (!isOwn) faults.push(`a request to ${request.url()}`);
    });
    context.on("weberror", (error) => mayLog.test(error.error().message) || faults.push(error.error().stack));
    context.on("console", (message) => {
      const words = `${message.text()} (${message.location().url})`;
      if (message.type() === "error" && !mayLog.test(words)) faults.push(words);
    });
    try {
      const page = await context.newPage();
      await page.goto(SITE);
      await settled(page);
      await body(page);
    } finally {
      isUp = true;
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

/** The same test on a desktop and on a phone. */
export function visitBoth(name, body, settings = {}) {
  visit(name, body, settings);
  visit(`on a phone, ${name}`, body, { ...settings, ...PHONE });
}

export const settled = (page) => page.waitForSelector("#result[aria-busy=false]", { state: "attached" });

/** Waits until an element that is shown has a text. */
export async function sees(page, selector, text) {
  const shown = page.locator(selector).filter({ visible: true });
  await shown
    .filter({ hasText: text })
    .first()
    .waitFor()
    .catch(async () => {
      assert.fail(`${selector} does not show ${text}, but ${JSON.stringify(await shown.allTextContents())}`);
    });
}

/** Runs an action that opens another puzzle, and waits until all of that is shown. */
export async function opening(page, action) {
  await settled(page);
  await page.evaluate(() => document.querySelector("#result").removeAttribute("aria-busy"));
  await action();
  await settled(page);
}

export const type = (page, text) => opening(page, () => page.fill("#source-text", text));
export const example = (page, name) => opening(page, () => page.selectOption("#examples", name));
export const openFiles = (page, files) => opening(page, () => page.setInputFiles("#source input", files));
export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const source = (page) => page.inputValue("#source-text");
export const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** Pastes a text through the real clipboard, wherever the focus is. */
export async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

export async function drop(page, selector, files) {
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      files.forEach(([name, bytes]) => transfer.items.add(new File([new Uint8Array(bytes)], name)));
      return transfer;
    },
    files.map(({ name, buffer }) => [name, [...buffer]]),
  );
  await page.dispatchEvent(selector, "drop", { dataTransfer });
}

/** Fills in one of the options of the Solve tab, and waits for the result. */
export async function setOption(page, key, text) {
  await page.locator("#solve-options").evaluate((details) => (details.open = true));
  const field = page.locator(`#solve-options [name=${key}]`);
  const isChoice = await field.evaluate((field) => field.localName === "select");
  await opening(page, () => (text === true ? field.check() : isChoice ? field.selectOption(text) : field.fill(text)));
}

/** Clicks the middle of a cell of the board. */
export async function clickCell(page, at) {
  const svg = page.locator("#board svg");
  await svg.scrollIntoViewIfNeeded();
  const { x, y } = await svg.evaluate((svg, [row, col]) => {
    const [left, top, size] = (svg.dataset.grid ?? "0 0 1").split(" ").map(Number);
    return new DOMPoint(left + (col + 0.5) * size, top + (row + 0.5) * size)
      .matrixTransform(svg.getScreenCTM())
      .toJSON();
  }, at);
  await page.mouse.click(x, y);
}

/** The number of cells that a picture marks as faulty. */
export const markedCells = async (svg) => (await svg.locator(".fault, .dots").getAttribute("d")).split("M").length - 1;

/** The name and the bytes of the file that an action saves. */
export async function saved(page, action = () => button(page, "Download").click()) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}
