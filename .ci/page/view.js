// Keys, scrolling and size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes, cell, fill, finish, holds, isWithin, max2048, open, pause, phone, says, valueOf } from "./driver.js";

const link = "#board=2.2-4.0&depth=2";
const widthOf = (page, id) => page.$eval(id, (node) => node.offsetWidth);

async function openSize(t, size, viewport) {
  const page = await open(t, { viewport });
  await fill(page, "#text", max2048(`gen --size ${size}`));
  await becomes(() => page.$$eval("#cells tr", (rows) => rows.length), size);
  return page;
}

test("the arrow keys play only in the game, a held one once, and the focus stays", async (t) => {
  const page = await open(t, { link, viewport: phone });
  await page.keyboard.press("ArrowDown");
  await becomes(() => page.evaluate(() => scrollY > 0), true);
  assert.equal(await valueOf(page, "#line"), "");
  await page.focus("#hint");
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down("ArrowDown");
  await page.keyboard.up("ArrowDown");
  await page.keyboard.press("ArrowLeft");
  await holds(page, "#line", "down, left");
  assert.ok(await page.$("#hint:focus"));
});

test("a zoomed board is larger, pans, follows the best tile, and ends with its board", async (t) => {
  const page = await open(t, { link: `#board=${"0.0.0.0.0.0.0.0.0.0.0.0-".repeat(11)}0.0.0.0.0.0.0.0.0.0.0.8&depth=5` });
  const plain = await widthOf(page, "#stage");
  await page.click("#zoom");
  assert.ok((await widthOf(page, "#stage")) > plain);
  await becomes(() => isWithin(page, ".largest", "#window"), true);
  await page.click("#up");
  await says(page, "#caption", /^1/);
  await becomes(() => page.$eval("#window", (pane) => pane.scrollTop), 0);
  await pause(300);

  const box = await (await page.$("#window")).boundingBox();
  await page.mouse.move(box.x + 100, box.y + 200);
  await page.mouse.down();
  await page.mouse.move(box.x + 100, box.y + 150, { steps: 5 });
  await page.mouse.up();
  await becomes(() => page.$eval("#window", (pane) => Math.round(pane.scrollTop / 10)), 5);
  await page.keyboard.press("ArrowDown");
  await becomes(() => page.$eval("#window", (pane) => pane.scrollTop > 60), true);
  assert.equal(await valueOf(page, "#line"), "up");

  await fill(page, "#text", max2048("gen --size 12"));
  await becomes(() => widthOf(page, "#stage"), plain);
});

test("the board, the verdict, Undo and Hint are in view together", async (t) => {
  for (const viewport of [{ width: 1280, height: 800 }, { width: 1366, height: 650 }]) {
    for (const size of [4, 20]) {
      const page = await openSize(t, size, viewport);
      for (const id of ["#stage", "#reach", "#undo", "#hint"]) assert.ok(await isWithin(page, id), `${id} of ${size} at ${viewport.height}`);
    }
  }
});

test("on a phone, a bad cell's message stands by the grid, and targets are 44 px", async (t) => {
  const page = await openSize(t, 4, phone);
  await page.click("#edit");
  await finish(page, cell(2, 3), "5");
  await says(page, "#cell-problem", /row 2, column 3/);
  const gap = await page.evaluate(() => document.getElementById("cell-problem").getBoundingClientRect().top - document.getElementById("stage").getBoundingClientRect().bottom);
  assert.ok(gap >= 0 && gap < 30, String(gap));
  const isSmall = (all) => all.filter((node) => node.offsetWidth > 0 && Math.min(node.offsetWidth, node.offsetHeight) < 44).map((node) => node.id);
  assert.deepEqual(await page.$$eval("button, input, select", isSmall), []);
});

test("marks are explained, and moves past the depth look different", async (t) => {
  const page = await open(t, { link });
  await fill(page, "#line", "LUR");
  await says(page, "#caption", /^3\. right.*does not count/);
  await says(page, "#legend", /largest tile.*merge/);
  assert.deepEqual(await page.$$eval("#steps .late, .largest", (all) => all.map((node) => node.textContent)), ["8", "3→"]);
});

test("a switch of language changes every word", async (t) => {
  const page = await open(t, { link });
  await page.click("#edit");
  await finish(page, cell(1, 1), "5");
  await says(page, "#cell-problem", /row 1/);
  await page.click("#language");
  const english = (all) => all.flatMap((node) => [node.checkVisibility() && node.innerText, node.ariaLabel, node.title, node.placeholder]).filter((word) => word && /[a-z]/i.test(word));
  assert.deepEqual(await page.$$eval("#app *", english), []);
});
