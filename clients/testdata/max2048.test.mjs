// The Node.js client, as installed. clients_test.go runs this beside cases.json.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { hint, move, search, solve, SolverError } from "max2048";

const { boards: cases, hopeless } = JSON.parse(readFileSync("cases.json", "utf8"));

function processes() {
  const rows = spawnSync("ps", ["-A", "-o", "pid=,ppid=,stat=,comm="], { encoding: "utf8" }).stdout.trim().split("\n");
  return rows.map((row) => row.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith("Z"));
}

function solversOf(parent) {
  return processes()
    .filter(([, ppid, , command]) => Number(ppid) === parent && command.endsWith("max2048"))
    .map(([pid]) => Number(pid));
}

function signalSolvers(signal) {
  for (const pid of solversOf(process.pid)) process.kill(pid, signal);
}

async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    assert.ok(tries < 3000, "it never happened");
    await sleep(20);
  }
}

// Starts a program that has the client and the hopeless board.
function start(code, options = {}) {
  const prelude = `import * as max2048 from "max2048"; const hopeless = ${JSON.stringify(hopeless)};`;
  const program = spawn(process.execPath, ["--input-type=module", "-e", prelude + code], options);
  let text = "";
  program.stdout.on("data", (part) => (text += part));
  return { program, output: once(program, "close").then(() => text) };
}

test("many calls at once get their own answers, from few solvers", async () => {
  const tiles = await Promise.all(cases.map(({ board }) => solve(board)));
  assert.deepEqual(tiles, cases.map(({ tile }) => tile));
  assert.ok(solversOf(process.pid).length <= 16);
  for (const { board, down } of cases) assert.deepEqual(await move(board, "down"), down);
});

test("hints lead to the tile", async () => {
  for (const { board: start, tile } of cases) {
    let board = start;
    for (let moves = 0, next; (next = await hint(board)) !== null; moves++) {
      assert.ok(moves < 100);
      board = await move(board, next);
    }
    assert.ok(Math.max(...board.flat()) >= tile);
  }
});

test("search gives the whole answer", async () => {
  const answer = { tile: 8, moves: ["left", "up"], exact: true, shortest: true, upper_bound: 8 };
  assert.deepEqual(await search([[2, 2], [4, 0]]), answer);
  assert.deepEqual(await search([Int32Array.of(2, 2), Float64Array.of(4, 0)], 5, Infinity), answer);
  for (const milliseconds of [0, 1e-9, 20]) {
    const cutShort = await search(hopeless, 28, milliseconds);
    assert.ok(!cutShort.exact && cutShort.tile < cutShort.upper_bound);
  }
});

test("a board may change while its call waits", async () => {
  const board = [[2]];
  const calls = Array.from({ length: 20 }, (_, exponent) => solve(Object.assign(board, [[2 ** exponent]])));
  assert.deepEqual(await Promise.all(calls), calls.map((_, exponent) => 2 ** exponent));
});

test("bad input is refused, and harms nothing", async () => {
  for (const [call, message] of [
    [() => solve([[2, 3], [0, 0]]), /row 1, column 2/],
    [() => solve([[NaN]]), /row 1, column 1/],
    [() => solve(), /no board/],
    [() => solve([[2]], NaN), /depth/],
    [() => solve([[2]], 65), /depth/],
    [() => [[[2]]].map(solve)[0], /index/],
    [() => [[[2]]].map(search)[0], /index/],
    [() => [[[2]]].map(hint)[0], /index/],
    [() => search([[2]], 5, -1), /timeout/],
    [() => move([[2]], "lr"), /no direction/],
  ]) {
    await assert.rejects(call, message);
    assert.equal(await solve(cases[0].board), cases[0].tile);
  }
});

test("a missing command says how to install it", async () => {
  const { output } = start("await max2048.solve([[2]]).catch((error) => console.log(`${error}`))", { env: { PATH: "/nowhere" } });
  assert.match(await output, /^SolverError.*go install/);
});

test("a script ends by itself, once every call is answered", async () => {
  const { output } = start("await max2048.solve([[2]]); max2048.search(hopeless, 28, 100).then(() => console.log('answered'))");
  assert.equal(await output, "answered\n");
});

test("a solver that died while idle is replaced", async () => {
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    await solve([[2]]);
    signalSolvers(signal);
    await until(() => solversOf(process.pid).length === 0);
    assert.equal(await solve(cases[1].board), cases[1].tile);
  }
});

test("a deep search holds up no other, and gives no tile if its solver dies", async () => {
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    const deep = assert.rejects(solve(hopeless, 28), SolverError);
    assert.equal(await solve(cases[1].board), cases[1].tile);
    const killer = setInterval(signalSolvers, 300, signal);
    await deep.finally(() => clearInterval(killer));
  }
});

test("a Ctrl-C that the program catches stops no search", async () => {
  const code = `
    const interrupted = new Promise((resolve) => process.once("SIGINT", resolve));
    const answer = max2048.solve(hopeless, 28).then(() => "a tile", () => "an error");
    await interrupted;
    console.log(await Promise.race([answer, new Promise((resolve) => setTimeout(resolve, 300, "still searching"))]));
    process.exit();`;
  const { program, output } = start(code, { detached: true });
  await until(() => solversOf(program.pid).length > 0);
  const [solver] = solversOf(program.pid);
  process.kill(-program.pid, "SIGINT");
  assert.equal(await output, "still searching\n");
  await until(() => processes().every(([pid]) => Number(pid) !== solver)); // Nor does the search outlive the program.
});
