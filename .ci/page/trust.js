// The page changes only what it is asked to, shows only what is true, and plays no move by itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { back, becomes, cell, fill, holds, isChromium, isWithin, max2048, open, paste, pause, phone, ready, reload, says, shows, swipe, textOf, valueOf } from "./driver.js";

const link = "#board=2.2-4.0&depth=2";
const small = "2\n2 2\n4 0\n";
const isPressed = (page, id) => page.$eval(id, (button) => button.ariaPressed === "true");

async function typeInto(page, id, keys) {
  await page.locator(id).click();
  await page.keyboard.type(keys, { delay: 60 });
}

test("a cell counts only once it is finished, so a refused one leaves the board as it was", async (t) => {
  const page = await open(t, { link });
  await page.click("#edit");
  await typeInto(page, cell(2, 1), "100");
  await page.keyboard.press("Enter");
  await says(page, "#cell-problem", /row 2, column 1/);
  assert.equal(await valueOf(page, "#text"), small);
  await says(page, "#tile", "8");
});

test("an edit keeps the titles of sheets, and Back undoes it", async (t) => {
  const page = await open(t);
  const sheets = (tile) => `First,,\n2,${tile},4\n,8,\n2,2,\n\nSecond,,\n,4,4\n8,,\n,,2\n`;
  await fill(page, "#text", sheets(""));
  await says(page, "#board-count", /2 boards/);
  await page.click("#edit");
  await typeInto(page, cell(1, 2), "64");
  await page.keyboard.press("Tab");
  await holds(page, "#text", sheets("64"));
  await back(page);
  await holds(page, "#text", sheets(""));
});

test("Back undoes a word, or a very long text, that replaced a board", async (t) => {
  for (const text of ["hello", `${"words ".repeat(100_000)}\n1\n8\n`]) {
    const page = await open(t, { link });
    await fill(page, "#text", text);
    await becomes(() => page.$eval("#text", (field) => field.value.length), text.length);
    await page.click("#random");
    await holds(page, "#text", /^4\n/);
    await back(page);
    await becomes(() => page.$eval("#text", (field) => field.value.length), text.length);
    await back(page);
    await holds(page, "#text", small);
  }
});

test("a row that is pasted into the third board leaves that board chosen", async (t) => {
  const page = await open(t);
  await fill(page, "#text", small.repeat(3));
  await says(page, "#board-count", /3 boards/);
  await fill(page, "#index", "3");
  await page.$eval("#text", (field) => {
    field.focus();
    field.setSelectionRange(field.value.length - 4, field.value.length - 1);
    document.execCommand("insertText", false, "16 32");
  });
  await shows(page, "2 2 / 16 32");
  assert.equal(await valueOf(page, "#index"), "3");
});

test("a paste replaces the board that Empty has made", async (t) => {
  const page = await open(t);
  await page.click("#clear");
  await says(page, "#tile", "0");
  await paste(page, "#text", small);
  await holds(page, "#text", small);
});

test("a reload at once keeps the last key", async (t) => {
  const page = await open(t, { link });
  const reloaded = page.waitForNavigation();
  await page.$eval("#text", (field) => {
    Worker.prototype.postMessage = () => {}; // The reload comes before the engine has read the text.
    field.focus();
    field.setSelectionRange(field.value.length, field.value.length);
    for (const key of "=> 8") document.execCommand("insertText", false, key);
    location.reload();
  });
  await reloaded;
  await ready(page);
  assert.equal(await valueOf(page, "#text"), `${small}=> 8`);
});

test("Undo leaves a way back to a typed line", async (t) => {
  const page = await open(t, { link });
  await fill(page, "#line", "LUR");
  await says(page, "#caption", /^3\./);
  await page.click("#undo");
  await holds(page, "#line", "left, up");
  assert.notEqual(await textOf(page, "#bring-back"), "");
  await page.click("#bring-back");
  await holds(page, "#line", "LUR");

  await fill(page, "#line", "LUX");
  await says(page, "#line-problem", /cannot be read/);
  await page.click("#undo");
  await holds(page, "#line", "LUX");
});

test("My line stays in view after a change of Moves, and after a reload", async (t) => {
  const page = await open(t, { link });
  await fill(page, "#line", "DL");
  await says(page, "#caption", /^2\. left/);
  for (const act of [() => page.click("#depth-10"), () => reload(page)]) {
    await act();
    await says(page, "#tile-title", /10 moves/);
    assert.ok(await isPressed(page, "#show-own"));
    await says(page, "#caption", /^2\. left/);
  }
});

test("no answer stands beside a broken link", async (t) => {
  const page = await open(t, { link });
  await page.evaluate(() => (location.hash = "board=2.2-4"));
  for (const act of [() => {}, () => reload(page)]) {
    await act();
    await says(page, "#problem", /cut short/);
    await pause(200);
    assert.equal(await textOf(page, "#tile"), "");
  }
  await back(page);
  await says(page, "#tile", "8");
});

test("a line that cannot be read has no verdict", async (t) => {
  const page = await open(t, { link });
  await fill(page, "#line", "L");
  await says(page, "#reach", /still in reach/);
  await fill(page, "#line", "L?");
  await says(page, "#line-problem", /cannot be read/);
  assert.equal(await textOf(page, "#reach"), "");
});

async function openLongSearch(t) {
  const page = await open(t);
  await fill(page, "#depth", "30");
  await fill(page, "#text", max2048("gen --size 20"));
  await says(page, "#tile", "at least 32768, at most 65536");
  return page;
}

test("a long search shows the line that it has found", async (t) => {
  const page = await openLongSearch(t);
  await says(page, "#best-line", /^A line, not proven the shortest: \w+/);
  assert.equal(await textOf(page, "#tile-title"), "Searching…");
});

test("Search again also looks at the player's line again", async (t) => {
  const page = await openLongSearch(t);
  await fill(page, "#line", "LRLRLRLRLR"); // It leaves too few moves for a quick verdict.
  await says(page, "#caption", /^10\./);
  await page.click("#stop");
  await says(page, "#reach", /^Stopped before/);
  await page.click("#retry");
  await becomes(async () => (await textOf(page, "#reach")).startsWith("Stopped"), false);
});

test("errors speak of the page, in its language", async (t) => {
  const page = await open(t, { link });
  await fill(page, "#line", "?");
  await says(page, "#line-problem", /is no move/);
  await page.click("#language");
  assert.doesNotMatch(await textOf(page, "#line-problem"), /[a-z]/);
  await fill(page, "#text", '{"board": [[2]], "depth": 3}');
  await says(page, "#problem", /^[^a-z]+3[^a-z]+$/);
  await page.click("#language");
  await says(page, "#problem", /names depth 3, but Moves is 2/);
});

const nine = (...tiles) => {
  const grid = Array.from({ length: 9 }, () => Array(9).fill(0));
  for (const [row, column, tile] of tiles) grid[row][column] = tile;
  return `#board=${grid.map((row) => row.join(".")).join("-")}&depth=2`;
};

test("the arrow keys play no move after Zoom, or after a step", async (t) => {
  const page = await open(t, { link: nine([4, 0, 2], [4, 8, 2]) });
  for (const id of ["#zoom", "#zoom", "#forward", "#back", "#steps button"]) {
    await page.click(id);
    await page.keyboard.press("ArrowDown");
    await pause(100);
    assert.equal(await valueOf(page, "#line"), "", id);
  }
});

test("a finger on the board plays only in My line, and else scrolls", async (t) => {
  const page = await open(t, { link, viewport: phone });
  const touchAction = () => page.$eval("#stage", (stage) => getComputedStyle(stage).touchAction);
  await swipe(page, 0, 100);
  await pause(200);
  assert.equal(await valueOf(page, "#line"), "");
  assert.equal(await touchAction(), "auto");
  await page.click("#show-own");
  assert.equal(await touchAction(), "pinch-zoom");
  await swipe(page, 0, 100);
  await shows(page, "2 . / 4 2");
});

test("Zoom follows a tile that becomes part of the best one", async (t) => {
  // The 16 in the first corner is the largest tile at the start, but the two in the last row make 32.
  const page = await open(t, { link: nine([0, 0, 16], [8, 7, 16], [8, 8, 16]).replace("depth=2", "depth=1"), viewport: phone });
  await says(page, "#tile", "32");
  await page.click("#zoom");
  await becomes(() => isWithin(page, "#cells tr:nth-child(9) td:nth-child(8) .tile", "#window"), true);
});

test("merges stay marked under forced colours", { skip: !isChromium && "only Chromium can be told to force colours" }, async (t) => {
  const page = await open(t, { link });
  const session = await page.createCDPSession();
  await session.send("Emulation.setEmulatedMedia", { features: [{ name: "forced-colors", value: "active" }] });
  await page.click("#forward");
  await page.waitForSelector("#stage:not(:has(#sliding div)) .merged");
  assert.notEqual(await page.$eval(".merged", (tile) => getComputedStyle(tile).boxShadow), "none");
});
