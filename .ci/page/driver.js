// Drives the page as `go run ./cmd/page` serves it, in the headless browser that $BROWSER names.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import puppeteer from "puppeteer-core";

const root = join(import.meta.dirname, "../..");
const name = process.env.BROWSER ?? "chromium";
export const isChromium = name === "chromium";
export const work = mkdtempSync(join(tmpdir(), "max2048-"));
export const max2048 = (words, input) => execFileSync(join(work, "max2048"), words.split(" "), { input, encoding: "utf8" });
export const phone = { width: 360, height: 740 };
export let browser, address;
let server;

before(async () => {
  execFileSync("go", ["build", "-o", work, "./cmd/page", "./cmd/max2048"], { cwd: root });
  execFileSync(join(work, "page"), ["-out", join(work, "site")], { cwd: root });
  server = spawn(join(work, "page"), { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
  address = String(await once(server.stdout, "data")).trim();
  const executablePath = execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
  const args = ["--disable-quic", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  const extraPrefsFirefox = { "security.fileuri.strict_origin_policy": true }; // as people have it; the driver turns it off
  browser = await puppeteer.launch(isChromium ? { executablePath, args } : { executablePath, browser: "firefox", extraPrefsFirefox });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(work, { recursive: true });
});

// A test fails if the page logs an error, or asks anything of another host. prepare runs in the page before its scripts.
export async function open(t, { link = "", url = address + link, viewport = { width: 1280, height: 800 }, prepare } = {}) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith("data:") || new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.setViewport(viewport);
  if (prepare) await page.evaluateOnNewDocument(prepare);
  await page.goto(url);
  await ready(page);
  return page;
}

export const ready = (page) => page.waitForSelector("#app:not([hidden]) #answer[data-state=done]");
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function becomes(get, want) {
  const fits = (got) => (want instanceof RegExp ? want.test(got) : got === want);
  let got = await get();
  for (const end = Date.now() + Number(process.env.PATIENCE ?? 60_000); !fits(got) && Date.now() < end; got = await get()) await pause(20);
  assert.ok(fits(got), `got ${JSON.stringify(got)}, want ${want}`);
}

// textOf gives what a person sees, which is nothing of a hidden element.
export const textOf = (page, id) => page.$eval(id, (node) => (node.checkVisibility({ visibilityProperty: true }) ? node.innerText : ""));
export const valueOf = (page, id) => page.$eval(id, (field) => field.value);
export const linkOf = (page) => page.evaluate(() => location.hash);
export const gridOf = (page) =>
  page.$$eval("#cells tr", (rows) => rows.map((row) =>
    [...row.querySelectorAll(".tile")].map((tile) => (tile.value || tile.textContent || ".") + (tile.matches(".merged") ? "*" : "")).join(" ")).join(" / "));
export const says = (page, id, want) => becomes(() => textOf(page, id), want);
export const holds = (page, id, want) => becomes(() => valueOf(page, id), want);
export const shows = (page, want) => becomes(() => gridOf(page), want);
export const cell = (row, column) => `#cells tr:nth-child(${row}) td:nth-child(${column}) input`;

// fill replaces all of a field at once.
export async function fill(page, id, text) {
  await page.waitForSelector(id);
  await page.$eval(id, (field, text) => {
    field.focus();
    field.select();
    document.execCommand(text ? "insertText" : "delete", false, text);
  }, text);
}

// paste goes through the real clipboard, to wherever a click puts the caret.
export async function paste(page, id, text) {
  const control = async (key) => {
    await page.keyboard.down("Control");
    await page.keyboard.press(key);
    await page.keyboard.up("Control");
  };
  const source = await page.evaluateHandle((value) => document.body.appendChild(Object.assign(document.createElement("textarea"), { value })), text);
  await source.focus();
  await control("a");
  await control("c");
  await source.evaluate((node) => node.remove());
  await page.click(id);
  await control("v");
}

// finish types into a cell, and ends the edit.
export async function finish(page, id, text) {
  await fill(page, id, text);
  await page.keyboard.press("Enter");
}

export async function reload(page) {
  await page.reload();
  await ready(page);
}

export const back = (page) =>
  page.evaluate(() => new Promise((resolve) => {
    addEventListener("popstate", () => resolve(), { once: true });
    history.back();
  }));

export async function swipe(page, right, down) {
  const stage = await page.$("#stage");
  await stage.scrollIntoView();
  const box = await stage.boundingBox();
  const touch = await page.touchscreen.touchStart(box.x + 100, box.y + 50);
  await touch.move(box.x + 100 + right, box.y + 50 + down);
  await touch.end();
}

export const isWithin = (page, inner, outer) =>
  page.$eval(inner, (node, outer) => {
    const box = node.getBoundingClientRect();
    const pane = outer ? document.querySelector(outer).getBoundingClientRect() : new DOMRect(0, 0, innerWidth, innerHeight);
    return box.top >= pane.top && box.bottom <= pane.bottom && box.left >= pane.left && box.right <= pane.right;
  }, outer);
