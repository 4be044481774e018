// What a person can do on the page.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { becomes, browser, cell, fill, holds, linkOf, max2048, open, phone, reload, says, shows, textOf, valueOf, work } from "./driver.js";
import "./state.js";
import "./trust.js";
import "./view.js";

const example = "4\n2 0 2 8\n0 4 0 16\n32 0 0 0\n0 0 0 4\n";
const link = "#board=2.2-4.0&depth=2";

async function solvesAsTheCommandDoes(page, text, depth) {
  const [, tile, line, firstMoves] = max2048(`explain --depth ${depth}`, text).match(/: (\d+)\. (.+)\n[^]*first move: (.+)\./);
  await says(page, "#tile-title", `Best tile within ${depth} moves:`);
  await says(page, "#tile", tile);
  await says(page, "#best-line", line.replace(/^(Shortest.*)\.$/, "$1"));
  await says(page, "#first-rows tr:last-child", firstMoves.match(/\d+/g).join("\t"));
}

test("gives a board: the example, pasted, edited and random", async (t) => {
  const page = await open(t);
  await solvesAsTheCommandDoes(page, example, 5);
  await fill(page, "#text", "board = [[2, 2], [4, 0]]");
  await shows(page, "2 2 / 4 .");
  await fill(page, "#text", "예제\n\t8\n8\t\n\n1\n2\n");
  await shows(page, ". 8 / 8 .");
  await says(page, "#labels", "Passed over 1 line with words.");
  await fill(page, "#index", "2");
  await shows(page, "2");

  await page.select("#size", "2");
  await page.click("#clear");
  await says(page, "#tile", "0");
  await page.click("#edit");
  await page.locator(cell(1, 1)).click();
  for (const key of ["3", "2", "ArrowDown", "3", "2", "ArrowRight", "6", "4", "Enter"]) await page.keyboard.press(key);
  await says(page, "#tile", "128");
  await holds(page, "#text", "2\n32 0\n32 64\n");

  await page.select("#size", "20");
  await page.click("#random");
  await page.waitForSelector(cell(20, 20));
  await solvesAsTheCommandDoes(page, await valueOf(page, "#text"), 5);
});

test("sees the answer for any number of moves", async (t) => {
  const page = await open(t);
  const text = max2048("gen --family near-miss --size 6");
  await fill(page, "#text", text);
  await solvesAsTheCommandDoes(page, text, 5);
  await page.click("#depth-10");
  await solvesAsTheCommandDoes(page, text, 10);
  await fill(page, "#depth", "3");
  await solvesAsTheCommandDoes(page, text, 3);
  await fill(page, "#depth", "65");
  await says(page, "#depth-problem", /from 0 to 64/);
  await solvesAsTheCommandDoes(page, text, 3);
  await fill(page, "#depth", "0");
  await says(page, "#best-line", "No move is needed.");
});

const countAnimations = (page) =>
  page.evaluate(() => {
    const animate = Element.prototype.animate;
    window.slid = [];
    Element.prototype.animate = function (frames, options) {
      window.slid.push(`${this.textContent}: ${frames.map((frame) => frame.translate).join(" to ")} ${options.direction}`);
      return animate.call(this, frames, options);
    };
  });

test("watches the best line, and one of their own", async (t) => {
  const page = await open(t, { link });
  await countAnimations(page);
  await page.click("#forward");
  await shows(page, "4* . / 4 .");
  await page.click("#back");
  await shows(page, "2 2 / 4 .");
  const slid = await page.evaluate(() => window.slid);
  assert.deepEqual(slid.filter((slide) => slide.includes("100% 0%")), ["2: 100% 0% to 0% 0% normal", "2: 100% 0% to 0% 0% reverse"]);
  await page.click("#watch");
  await shows(page, "8* . / . .");

  await fill(page, "#line", "우, right, U");
  await shows(page, ". 8* / . .");
  await says(page, "#reach", /8, was not made in time/);
  await page.click("#steps :nth-child(3)");
  await shows(page, ". 4 / . 4");
  await says(page, "#caption", "2. right · Nothing moved.");
  await fill(page, "#line", "LX");
  await says(page, "#line-problem", /cannot be read[^]*'X' is no move/);
});

test("nothing slides under reduced motion", async (t) => {
  const page = await open(t, { link, prepare: () => (window.matchMedia = (query) => ({ matches: query.includes("reduce") })) });
  await countAnimations(page);
  await page.click("#forward");
  await shows(page, "4* . / 4 .");
  assert.deepEqual(await page.evaluate(() => window.slid), []);
});

test("plays by keys and buttons, with undo and hints", async (t) => {
  const page = await open(t, { link });
  await page.click("#window");
  await page.keyboard.press("ArrowDown");
  await shows(page, "2 . / 4 2");
  await says(page, "#reach", "The best tile, 8, is out of reach.");
  await page.click("#undo");
  await shows(page, "2 2 / 4 .");
  await page.click("#right");
  await says(page, "#reach", "The best tile, 8, is still in reach, with 1 move left.");
  await page.click("#hint");
  await says(page, "#reach", /Hint: ↑ up\.$/);
  await page.click(".hinted");
  await says(page, "#reach", "The best tile, 8, is made.");
  assert.equal(await valueOf(page, "#line"), "right, up");
});

test("a 20×20 board fits a phone", async (t) => {
  const page = await open(t, { link, viewport: phone });
  await fill(page, "#text", max2048("gen --size 20"));
  await page.waitForSelector("#cells tr:nth-child(20)");
  assert.deepEqual(await page.$$eval("html, #window, td .tile", (all) => all.filter((node) => node.scrollWidth > node.clientWidth).length), 0);
});

test("every control can be reached by Tab", async (t) => {
  const page = await open(t);
  const controls = await page.$$("body :is(button, input, select, textarea, #window):not([hidden], [hidden] *)");
  assert.ok(controls.length > 25);
  for (const control of controls) {
    await page.keyboard.press("Tab");
    if (await page.$("#steps:focus")) await page.keyboard.press("Tab"); // Firefox stops at what can scroll.
    assert.ok(await control.evaluate((node) => node === document.activeElement), await control.evaluate((node) => node.id));
  }
});

test("shares by the address, and copies in the judge's format", async (t) => {
  const page = await open(t, { prepare: () => (navigator.clipboard.writeText = async (text) => (window.copiedText = text)) });
  await fill(page, "#text", "{{2, 2}, {4, 0}}");
  await fill(page, "#depth", "1");
  await becomes(() => linkOf(page), "#board=2.2-4.0&depth=1");
  await page.click("#copy");
  await says(page, "#copied", /^Copied/);
  assert.equal(await page.evaluate(() => window.copiedText), "2\n2 2\n4 0\n");
  await reload(page);
  await shows(page, "2 2 / 4 .");
  await says(page, "#tile", "4");
  await page.evaluate(() => (location.hash = "board=16&depth=7"));
  await shows(page, "16");
  assert.equal(await valueOf(page, "#depth"), "7");
});

test("a long search shows its bounds, can be stopped, and gives way", async (t) => {
  const page = await open(t);
  await fill(page, "#depth", "30");
  await fill(page, "#text", max2048("gen --size 20"));
  await says(page, "#tile", "at least 32768, at most 65536"); // which no search here will settle
  await page.click("#left");
  await says(page, "#caption", /^1\. left/);
  await says(page, "#tile-title", "Searching…");
  await page.click("#stop");
  await says(page, "#tile-title", "Stopped, not proven:");
  await says(page, "#tile", "at least 32768, at most 65536");
  await says(page, "#best-line", /^A line, not proven the shortest: \w+/);
  await fill(page, "#line", "L");
  await page.click("#stop");
  await says(page, "#reach", /^Stopped before|in reach/);

  await page.click("#retry");
  await says(page, "#tile-title", "Searching…");
  await page.click("#depth-5");
  await solvesAsTheCommandDoes(page, max2048("gen --size 20"), 5);
});

test("bad input keeps the text, and stays text", async (t) => {
  const page = await open(t, { link });
  const text = "2\n2 2\n<b>bold</b>\n";
  await fill(page, "#text", text);
  await says(page, "#problem", /cannot be read[^]*line 3: "<b>bold<\/b>" is no row of tiles/);
  assert.equal(await valueOf(page, "#text"), text);
  await page.click("#language");
  await says(page, "#problem", /읽을 수 없습니다[^]*3번째 줄: /);
  for (const [broken, cause] of [["board=2.2-4", /cut short/], [`board=${"2.".repeat(9000)}2&depth=5`, /over 4096 bytes/]]) {
    const other = await open(t, { link: `#${broken}` });
    await says(other, "#problem", cause);
    assert.equal(await linkOf(other), `#${broken}`);
  }
});

test("speaks the browser's language, and remembers a switch", async (t) => {
  const page = await open(t, { prepare: () => Object.defineProperty(navigator, "languages", { value: ["ko-KR"] }) });
  await says(page, "#tile-title", "5번 이내에 만드는 최대 블록:");
  assert.doesNotMatch(await textOf(page, "#app"), /[a-z]/i);
  await page.click("#language");
  await says(page, "#tile-title", "Best tile within 5 moves:");
  await reload(page);
  await says(page, "#tile-title", "Best tile within 5 moves:");
});

test("the folder works on any host, and says so when it cannot load", async (t) => {
  let missing = "";
  const host = createServer((request, response) => {
    const name = request.url === "/some/where/" ? "index.html" : basename(request.url);
    if (name === missing || !request.url.startsWith("/some/where/")) return response.writeHead(404).end();
    const type = { html: "text/html", js: "text/javascript", css: "text/css" }[name.split(".")[1]] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type }).end(readFileSync(join(work, "site", name)));
  }).listen(0, "127.0.0.1");
  t.after(() => host.close().closeAllConnections());
  await once(host, "listening");
  const url = `http://127.0.0.1:${host.address().port}/some/where/`;
  await says(await open(t, { url }), "#tile", "64");

  for (missing of ["solver.wasm", "wasm_exec.js", "game.js", "a server"]) {
    const page = await browser.newPage();
    await page.goto(missing === "a server" ? pathToFileURL(join(work, "site/index.html")).href : url);
    await page.waitForSelector("#failure", { visible: true });
    assert.equal(await page.$("#loading"), null);
    await page.close();
  }
});
