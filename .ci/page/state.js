// Nothing is lost, and what is shown agrees.
import assert from "node:assert/strict";
import { test } from "node:test";
import { back, becomes, cell, fill, finish, gridOf, holds, linkOf, max2048, open, paste, pause, reload, says, shows, textOf, valueOf } from "./driver.js";

const link = "#board=2.2-4.0&depth=2";
const boards = (...tiles) => tiles.map((tile) => `2\n${tile} 0\n0 2\n`).join("");

test("Back undoes Random", async (t) => {
  const page = await open(t);
  await fill(page, "#text", "mine:\n" + boards(8));
  await fill(page, "#depth", "7");
  await becomes(() => linkOf(page), "#board=8.0-0.2&depth=7");
  await page.click("#random");
  await holds(page, "#text", /^4\n/);
  await page.click("#depth-10");
  await back(page);
  await says(page, "#tile-title", "Best tile within 7 moves:");
  await back(page);
  await holds(page, "#text", "mine:\n" + boards(8));
  await says(page, "#tile-title", "Best tile within 7 moves:");
});

test("an edit changes only its board", async (t) => {
  const page = await open(t);
  await fill(page, "#text", "mine:\n" + boards(4, 8, 16, 32, 64));
  await says(page, "#board-count", /5 boards/);
  await fill(page, "#index", "3");
  await shows(page, "16 . / . 2");
  await page.click("#edit");
  await finish(page, cell(1, 1), "512");
  await holds(page, "#text", "mine:\n" + boards(4, 8, 512, 32, 64));
  await says(page, "#tile", "512");
});

test("a bad cell costs no other, and is named", async (t) => {
  const page = await open(t, { link });
  await page.click("#edit");
  await finish(page, cell(1, 2), "3");
  await finish(page, cell(2, 2), "64");
  await says(page, "#cell-problem", /row 1, column 2/);
  await page.click("#show-best");
  await page.click("#edit");
  await finish(page, cell(1, 2), "8");
  await holds(page, "#text", "2\n2 8\n4 64\n");
  await says(page, "#cell-problem", "");
});

test("my line is kept, or can be brought back", async (t) => {
  const page = await open(t);
  await fill(page, "#line", "RULUL");
  await says(page, "#caption", /^5\. left/);
  for (const id of ["#show-best", "#forward", "#undo", "#edit", "#left"]) await page.click(id);
  await page.keyboard.press("ArrowLeft");
  await holds(page, "#line", "RULUL");
  await page.click("#show-best");
  await page.click("#window");
  await page.keyboard.press("ArrowDown");
  await holds(page, "#line", "down");
  await page.locator("#bring-back").click();
  await holds(page, "#line", "RULUL");
  await pause(100);
  await reload(page);
  await holds(page, "#line", "RULUL");
});

test("a stopped search stays stopped, and its bounds never get worse", async (t) => {
  const page = await open(t);
  await fill(page, "#depth", "30");
  await fill(page, "#text", max2048("gen --size 20"));
  await says(page, "#tile", "at least 32768, at most 65536");
  await page.click("#stop", { count: 2, delay: 150 });
  await pause(500);
  await says(page, "#tile-title", "Stopped, not proven:");
  await page.evaluate(() => ["retry", "stop"].forEach((id) => document.getElementById(id).click()));
  await pause(500);
  await says(page, "#tile-title", "Stopped, not proven:");
  assert.equal(await textOf(page, "#tile"), "at least 32768, at most 65536");
});

test("the address keeps up where the history limits its writes", async (t) => {
  const prepare = () => {
    const [replace, times] = [history.replaceState, []];
    history.replaceState = (...all) => {
      if (times.filter((time) => Date.now() - time < 30_000).length >= 100) throw new DOMException("too many", "SecurityError");
      times.push(Date.now());
      replace.apply(history, all);
    };
  };
  const page = await open(t, { link, prepare });
  for (let key = 0; key < 130; key++) {
    await fill(page, "#depth", String(key % 2));
    await says(page, "#tile-title", new RegExp(`within ${key % 2} move`));
  }
  await fill(page, "#depth", "9");
  await pause(1500);
  assert.equal(await linkOf(page), "#board=2.2-4.0&depth=9");
});

test("Empty empties the cells that were typed in", async (t) => {
  const page = await open(t, { link });
  await page.select("#size", "2");
  await page.click("#clear");
  await page.click("#edit");
  await finish(page, cell(1, 1), "5");
  await finish(page, cell(1, 2), "64");
  await page.click("#clear");
  await shows(page, ". . / . .");
  await says(page, "#tile", "0");
});

test("a bad text shows nothing of the old one", async (t) => {
  const page = await open(t, { prepare: () => (navigator.clipboard.writeText = async (text) => (window.copiedText = text)) });
  await fill(page, "#text", "mine:\n" + boards(4, 8, 16));
  await says(page, "#labels", /1 line/);
  await fill(page, "#text", boards(4, 7, 16));
  await says(page, "#problem", /7 is not a tile/);
  await page.click("#copy");
  for (const id of ["#several", "#labels", "#tile", "#caption", "#cells"]) assert.equal(await textOf(page, id), "", id);
  assert.equal(await page.evaluate(() => window.copiedText), undefined);
});

test("a paste replaces the example", async (t) => {
  const page = await open(t);
  await paste(page, "#text", boards(8));
  await holds(page, "#text", boards(8));
  await says(page, "#tile", "8");
});

test("the chosen board is a whole number in range, and the first of new ones", async (t) => {
  const page = await open(t);
  await fill(page, "#text", boards(4, 8, 16));
  await says(page, "#board-count", /3 boards/);
  for (const [typed, index, tile] of [["0", "1", "4"], ["2.7", "2", "8"], ["9", "3", "16"]]) {
    await fill(page, "#index", typed);
    await holds(page, "#index", index);
    await says(page, "#tile", tile);
  }
  await fill(page, "#text", boards(32, 64, 128));
  await says(page, "#tile", "32");
});

test("the size of a new board stays", async (t) => {
  const page = await open(t);
  await page.select("#size", "20");
  await page.click("#depth-10");
  await says(page, "#tile-title", /10 moves/);
  assert.equal(await valueOf(page, "#size"), "20");
});

test("an unfinished word raises no alarm", async (t) => {
  const page = await open(t, { link });
  for (const [text, isComposing] of [["le", false], ["ㅇ", true], ["왼ㅉ", true], ["왼쪽 오", false]]) {
    await page.$eval("#line", (field, value, isComposing) => {
      field.value = value;
      field.dispatchEvent(new InputEvent("input", { isComposing }));
    }, text, isComposing);
    await pause(200);
    assert.equal(await textOf(page, "#line-problem"), "", text);
  }
  await says(page, "#caption", /^2\. right/);
});

test("a link opens with what sites and sentences add, and a refusal ends with the next edit", async (t) => {
  for (const added of ["&utm_source=x", ".", ")"]) await shows(await open(t, { link: link + added }), "2 2 / 4 .");
  const page = await open(t, { link: "#board=2.2-4" });
  await says(page, "#problem", /cut short/);
  await page.click("#random");
  await says(page, "#problem", "");
});

test("after any actions, the text, the grid, the address and the answer describe one board, and Back undoes a change", async (t) => {
  let seed = 2048;
  const pick = (...items) => items[Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * items.length)];
  // The browser's own limit on writes is another test's matter, and to wait for it would take minutes.
  const prepare = () => {
    let now = 0;
    Date.now = () => (now += 5000);
  };
  const page = await open(t, { prepare });
  const click = (id) => page.$eval(id, (button) => button.checkVisibility({ visibilityProperty: true }) && button.click());
  const tile = () => pick(2, 4, 8, 16);
  const goBack = async () => (await page.evaluate(() => navigation.canGoBack)) && back(page);
  const actions = [
    () => fill(page, "#text", pick(boards(tile()), boards(tile(), tile(), tile()), `[[${tile()}, 2], [2, 4]]`, boards(3))),
    () => fill(page, "#depth", pick("0", "1", "3", "5")),
    async () => (await textOf(page, "#several")) && fill(page, "#index", pick("1", "2", "3", "7")),
    async () => (await page.$(cell(2, 2))) && finish(page, cell(pick(1, 2), pick(1, 2)), pick("", "3", "4", "32")),
    async () => (await textOf(page, "#edit")) && fill(page, "#line", pick("LU", "x", "")),
    () => page.select("#size", pick("2", "3")),
    () => click(pick("#random", "#clear", "#edit", "#edit")),
    () => click(pick("#show-best", "#show-own", "#left", "#down", "#undo", "#hint", "#forward", "#bring-back")),
    goBack,
  ];

  async function disagreement() {
    const [text, index, depth] = await Promise.all(["#text", "#index", "#depth"].map((id) => valueOf(page, id)));
    const [hash, answer, grid] = await Promise.all([linkOf(page), textOf(page, "#tile"), gridOf(page)]);
    if (text.includes("2\n3 0")) return hash + answer + grid;
    const stories = max2048(`explain --depth ${depth}`, text).split("Best tile within").slice(1);
    const [, best, rows] = stories[stories.length > 1 ? index - 1 : 0].match(/: (\d+)\.[^]*?start\n([^]*?)(\n\n|\n$)/);
    const cells = rows.split("\n").map((row) => row.trim().split(/ +/));
    const want = `#board=${cells.map((row) => row.map((tile) => Number(tile) || 0).join(".")).join("-")}&depth=${depth}`;
    // A grid is the board itself at the start of a line, and else has the same mass.
    const mass = (tiles) => (tiles.match(/\d+/g) ?? []).reduce((sum, tile) => sum + Number(tile), 0);
    const isMoved = /^\d/.test(await textOf(page, "#caption"));
    const fits = (shown, i) => shown === "3" || shown === cells.flat()[i];
    const gridAgrees = isMoved ? mass(grid) === mass(rows) : grid.replaceAll(" /", "").split(" ").every(fits);
    return hash === want && answer === best && gridAgrees ? "" : JSON.stringify({ text, index, hash, answer, grid });
  }

  const workOf = async () => JSON.stringify(await Promise.all(["#text", "#depth", "#line"].map((id) => valueOf(page, id))));
  const entryOf = () => page.evaluate(() => history.state.id);

  let undone = 0;
  let before; // the work before the newest entry was begun
  for (let count = 0; count < 300; count++) {
    const [work, entry, action] = [await workOf(), await entryOf(), pick(...actions)];
    await action();
    await pause(40);
    await becomes(disagreement, "");
    const now = await workOf();
    if (action === goBack) {
      before = undefined;
      continue;
    }
    // Keystrokes in one field, and moves that follow each other, are undone together.
    if ((await entryOf()) !== entry) before = work;
    if (now !== work) assert.ok(before, `no entry undoes ${now}`);
    if (now === work || pick(true, false)) continue;
    await back(page);
    await becomes(workOf, before);
    await page.evaluate(() => history.forward());
    await becomes(workOf, now);
    await becomes(disagreement, "");
    before = undefined;
    undone++;
  }
  assert.ok(undone > 20, String(undone));
});
