// Drives the page in headless Chromium, as `go run ./cmd/page` serves it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = join(import.meta.dirname, "../..");
const work = mkdtempSync(join(tmpdir(), "max2048-"));
const example = "4\n2 0 2 8\n0 4 0 16\n32 0 0 0\n0 0 0 4\n";
const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const max2048 = (words, input) => execFileSync(join(work, "max2048"), words.split(" "), { input, encoding: "utf8" });
let server, browser, address;

before(async () => {
  execFileSync("go", ["build", "-o", work, "./cmd/page", "./cmd/max2048"], { cwd: root });
  execFileSync(join(work, "page"), ["-out", join(work, "site")], { cwd: root });
  server = spawn(join(work, "page"), { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
  address = String(await once(server.stdout, "data")).trim();
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(work, { recursive: true });
});

// A test fails if the page logs an error, or asks anything of another host.
async function open(t, { url = address, ...options } = {}) {
  const context = await browser.newContext({ locale: "en-GB", ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  await page.waitForSelector("#answer[data-state=done]");
  return page;
}

async function becomes(get, want) {
  const fits = (got) => (want instanceof RegExp ? want.test(got) : got === want);
  let got = await get();
  for (const end = Date.now() + 60_000; !fits(got) && Date.now() < end; got = await get()) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  assert.ok(fits(got), `got ${JSON.stringify(got)}, want ${want}`);
}

const says = (page, id, want) => becomes(() => page.locator(id).innerText(), want);
const shows = (page, want) =>
  becomes(() => page.$$eval("#cells tr", (rows) => rows.map((row) =>
    [...row.querySelectorAll(".tile")].map((tile) => (tile.textContent || ".") + (tile.matches(".merged") ? "*" : "")).join(" ")).join(" / ")), want);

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
  await page.fill("#text", "board = [[2, 2], [4, 0]]");
  await shows(page, "2 2 / 4 .");
  await page.fill("#text", "예제\n\t8\n8\t\n\n1\n2\n");
  await shows(page, ". 8 / 8 .");
  await says(page, "#labels", "Passed over 1 line with words.");
  await page.fill("#index", "2");
  await shows(page, "2");

  await page.selectOption("#size", "2");
  await page.click("#clear");
  await says(page, "#tile", "0");
  await page.click("#edit");
  await page.getByLabel("row 1, column 1").click();
  for (const key of ["3", "2", "ArrowDown", "3", "2", "ArrowRight", "6", "4"]) await page.keyboard.press(key);
  await says(page, "#tile", "128");
  assert.equal(await page.inputValue("#text"), "2\n32 0\n32 64\n");

  await page.selectOption("#size", "20");
  await page.click("#random");
  await page.getByLabel("row 20, column 20").waitFor();
  await solvesAsTheCommandDoes(page, await page.inputValue("#text"), 5);
});

test("sees the answer for any number of moves", async (t) => {
  const page = await open(t);
  const text = max2048("gen --family near-miss --size 6");
  await page.fill("#text", text);
  await solvesAsTheCommandDoes(page, text, 5);
  await page.click("#depth-10");
  await solvesAsTheCommandDoes(page, text, 10);
  await page.fill("#depth", "3");
  await solvesAsTheCommandDoes(page, text, 3);
  await page.fill("#depth", "65");
  await says(page, "#depth-problem", /from 0 to 64/);
  await solvesAsTheCommandDoes(page, text, 3);
  await page.fill("#depth", "0");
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
  const page = await open(t, { url: `${address}#board=2.2-4.0&depth=2` });
  await countAnimations(page);
  await page.click("#forward");
  await shows(page, "4* . / 4 .");
  await page.click("#back");
  await shows(page, "2 2 / 4 .");
  const slid = await page.evaluate(() => window.slid);
  assert.deepEqual(slid.filter((slide) => slide.includes("100% 0%")), ["2: 100% 0% to 0% 0% normal", "2: 100% 0% to 0% 0% reverse"]);
  await page.click("#watch");
  await shows(page, "8* . / . .");

  await page.fill("#line", "우, right, U");
  await shows(page, ". 8* / . .");
  await says(page, "#reach", /8, was not made in time/);
  await page.getByRole("button", { name: "2→" }).click();
  await shows(page, ". 4 / . 4");
  await says(page, "#caption", "2. right · Nothing moved.");
  await page.fill("#line", "LX");
  await says(page, "#line-problem", /cannot be read[^]*'X' is no move/);
});

test("nothing slides under reduced motion", async (t) => {
  const page = await open(t, { url: `${address}#board=2.2-4.0&depth=2`, reducedMotion: "reduce" });
  await countAnimations(page);
  await page.click("#forward");
  await shows(page, "4* . / 4 .");
  assert.deepEqual(await page.evaluate(() => window.slid), []);
});

test("plays by keys and buttons, with undo and hints", async (t) => {
  const page = await open(t, { url: `${address}#board=2.2-4.0&depth=2` });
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
  assert.equal(await page.inputValue("#line"), "right, up");
});

test("plays by swipes on a phone, where 20×20 fits", async (t) => {
  const page = await open(t, { url: `${address}#board=2.2-4.0&depth=2`, ...phone });
  await page.locator("#stage").scrollIntoViewIfNeeded();
  const box = await page.locator("#stage").boundingBox();
  const touch = await page.context().newCDPSession(page);
  for (const [type, y] of [["touchStart", 50], ["touchMove", 100], ["touchMove", 150], ["touchEnd"]]) {
    await touch.send("Input.dispatchTouchEvent", { type, touchPoints: y ? [{ x: box.x + 100, y: box.y + y }] : [] });
  }
  await shows(page, "2 . / 4 2");
  await page.fill("#text", max2048("gen --size 20"));
  await page.locator("#cells tr:nth-child(20)").waitFor();
  assert.deepEqual(await page.$$eval("html, #window, td .tile", (all) => all.filter((node) => node.scrollWidth > node.clientWidth).length), 0);
});

test("every control can be reached by Tab", async (t) => {
  const page = await open(t);
  const controls = await page.$$("button:visible, input:visible, select:visible, textarea:visible, #window");
  assert.ok(controls.length > 25);
  for (const control of controls) {
    await page.keyboard.press("Tab");
    assert.ok(await control.evaluate((node) => node === document.activeElement), await control.evaluate((node) => node.id));
  }
});

test("shares by the address, and copies in the judge's format", async (t) => {
  const page = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.fill("#text", "{{2, 2}, {4, 0}}");
  await page.fill("#depth", "1");
  await becomes(() => page.url(), `${address}#board=2.2-4.0&depth=1`);
  await page.click("#copy");
  await says(page, "#copied", /^Copied/);
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "2\n2 2\n4 0\n");
  await page.reload();
  await shows(page, "2 2 / 4 .");
  await says(page, "#tile", "4");
  await page.goto(`${address}#board=16&depth=7`);
  await shows(page, "16");
  assert.equal(await page.inputValue("#depth"), "7");
});

test("a long search shows its bounds, can be stopped, and gives way", async (t) => {
  const page = await open(t);
  await page.fill("#depth", "30");
  await page.fill("#text", max2048("gen --size 20"));
  await says(page, "#tile", "at least 32768, at most 65536"); // which no search here will settle
  await page.click("#left");
  await says(page, "#caption", /^1\. left/);
  await says(page, "#tile-title", "Searching…");
  await page.click("#stop");
  await says(page, "#tile-title", "Stopped, not proven:");
  await says(page, "#tile", "at least 32768, at most 65536");
  await says(page, "#best-line", /^A line, not proven the shortest: \w+/);
  await page.fill("#line", "L");
  await page.click("#stop-reach");
  await says(page, "#reach", /^Stopped before|in reach/);

  await page.click("#retry");
  await says(page, "#tile-title", "Searching…");
  await page.click("#depth-5");
  await solvesAsTheCommandDoes(page, max2048("gen --size 20"), 5);
});

test("bad input keeps the text and the board, and stays text", async (t) => {
  const page = await open(t, { url: `${address}#board=2.2-4.0&depth=2` });
  const text = "2\n2 2\n<b>bold</b>\n";
  await page.fill("#text", text);
  await says(page, "#problem", /cannot be read[^]*line 3: "<b>bold<\/b>" is no row of tiles/);
  assert.equal(await page.inputValue("#text"), text);
  await shows(page, "2 2 / 4 .");
  await page.click("#language");
  await says(page, "#problem", /읽을 수 없어[^]*line 3: /);
  for (const [link, cause] of [["board=2.2-4", /cut short/], [`board=${"2.".repeat(9000)}2&depth=5`, /over 4096 bytes/]]) {
    const other = await open(t, { url: `${address}#${link}` });
    await says(other, "#problem", cause);
    await says(other, "#tile", "64");
    assert.equal(other.url(), `${address}#${link}`);
  }
});

test("speaks the browser's language, and remembers a switch", async (t) => {
  const page = await open(t, { locale: "ko-KR" });
  await says(page, "#tile-title", "5번 이내에 만드는 최대 블록:");
  assert.doesNotMatch(await page.innerText("#app"), /[a-z]/i);
  await page.click("#language");
  await says(page, "#tile-title", "Best tile within 5 moves:");
  await page.reload();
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
    await page.locator("#failure").waitFor();
    assert.equal(await page.locator("#loading").count(), 0);
    await page.close();
  }
});
