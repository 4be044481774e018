// The largest tile that a board of 2048 can reach, when no new tile appears.
//
// This module asks the command max2048, which must be on the PATH. It needs nothing else, so
// the file can be copied beside your program. A script that uses it ends without closing anything.
//
//     await solve([[2, 2, 2], [4, 4, 4], [8, 8, 8]]) // 16
//
// Each call has a solver process to itself until its answer has come. So no call can get the
// answer to another, and a deep search holds up no quick one.

import { spawn } from "node:child_process";
import process from "node:process";

/**
 * N rows of N cells, as arrays or typed arrays. A cell is 0 if it is empty, and otherwise a power of two.
 * @typedef {ReadonlyArray<ArrayLike<number>>} Board
 */

/** @typedef {"left" | "right" | "up" | "down"} Direction */

/**
 * What a search found. It is true even if the search ran out of time.
 * @typedef {object} Answer
 * @property {number} tile The largest tile that was found.
 * @property {Direction[]} moves These make the tile.
 * @property {boolean} exact The tile is the answer.
 * @property {boolean} shortest No shorter line makes the tile.
 * @property {number} upper_bound The answer is proven to be no larger.
 */

/** The command max2048 is missing, or ended before it had answered. Bad input is a RangeError or a TypeError. */
export class SolverError extends Error {
  name = "SolverError";
}

/**
 * Gives the largest tile that at most `depth` moves can make.
 * @param {Board} board
 * @param {number} [depth]
 * @param {never} [nothing] It shows a call by `boards.map(solve)`, which is refused.
 * @returns {Promise<number>}
 */
export async function solve(board, depth = 5, nothing = undefined) {
  checkDepth(depth, nothing);
  const answer = await ask({ board, depth, moves: false });
  return answer.tile;
}

/**
 * Gives the best tile with its moves, or what is known after `timeout` milliseconds of searching.
 * @param {Board} board
 * @param {number} [depth]
 * @param {number | null} [timeout]
 * @returns {Promise<Answer>}
 */
export async function search(board, depth = 5, timeout = null) {
  checkDepth(depth, timeout);
  return ask({ board, depth, timeout: timeout === null ? undefined : duration(timeout) });
}

/**
 * Gives the first move of the shortest line to the best tile, or null if no tile is larger.
 * @param {Board} board
 * @param {number} [depth]
 * @param {never} [nothing] It shows a call by `boards.map(hint)`, which is refused.
 * @returns {Promise<Direction | null>}
 */
export async function hint(board, depth = 5, nothing = undefined) {
  checkDepth(depth, nothing);
  const answer = await ask({ board, depth });
  return answer.moves[0] ?? null;
}

/**
 * Gives a new board, with the move made.
 * @param {Board} board
 * @param {Direction} direction
 * @returns {Promise<number[][]>}
 */
export async function move(board, direction) {
  if (!["left", "right", "up", "down"].includes(direction)) {
    throw new RangeError(`${direction} is no direction; write "left", "right", "up" or "down"`);
  }
  const answer = await ask({ board, play: [direction], depth: 0, moves: false });
  return answer.board;
}

/**
 * Refuses what would silently become another depth. JSON writes NaN as null, which means the
 * default; and Array.map passes an index in the place of the depth, and then the array.
 * @param {unknown} depth
 * @param {unknown} thirdArgument
 */
function checkDepth(depth, thirdArgument) {
  if (Array.isArray(thirdArgument)) {
    throw new TypeError("an array's index would be taken for the depth; write boards.map((board) => solve(board))");
  }
  if (!Number.isInteger(depth)) throw new RangeError(`depth: ${depth} is not a whole number`);
}

/**
 * Writes a time as the solver reads it. There, 0 means no limit, and 292 years are the most.
 * @param {number} milliseconds
 */
function duration(milliseconds) {
  if (typeof milliseconds !== "number" || !(milliseconds >= 0)) {
    throw new RangeError(`timeout: ${milliseconds} is not a number of milliseconds from 0 up`);
  }
  const nanoseconds = Math.ceil(Math.min(milliseconds, 9e12) * 1e6);
  return `${Math.max(nanoseconds, 1)}ns`;
}

/**
 * @param {Record<string, unknown>} question
 * @returns {Promise<any>}
 */
async function ask(question) {
  const line = JSON.stringify(question, plain) + "\n"; // The board may change while the call waits.
  await takePermit();
  try {
    const answer = await askAnySolver(line, question.timeout !== undefined);
    if ("error" in answer) throw new RangeError(answer.error);
    return answer;
  } finally {
    returnPermit();
  }
}

/**
 * Turns a typed array into what JSON has.
 * @param {string} _key
 * @param {any} value
 */
function plain(_key, value) {
  return ArrayBuffer.isView(value) ? Array.from(/** @type {any} */ (value), Number) : value;
}

// A call needs a permit, so that thousands of calls at once start only a few solvers.
let permits = 16;
// The calls that wait are two stacks, as Array.shift takes long on a long array.
/** @type {(() => void)[]} */
let arrived = [];
/** @type {(() => void)[]} */
let nextToGo = [];

/** @returns {Promise<void> | void} */
function takePermit() {
  if (permits === 0) return new Promise((resolve) => arrived.push(resolve));
  permits--;
}

function returnPermit() {
  if (nextToGo.length === 0) [nextToGo, arrived] = [arrived.reverse(), nextToGo];
  const wake = nextToGo.pop();
  if (wake) wake();
  else permits++;
}

/** @type {Solver[]} */
const idleSolvers = [];

// A solver that fails within so many milliseconds of a question was already ending while idle.
const endingTime = 200;

/**
 * @param {string} line
 * @param {boolean} mayBeCutShort
 */
async function askAnySolver(line, mayBeCutShort) {
  const askAndKeep = async (/** @type {Solver} */ solver) => {
    const answer = await solver.ask(line, mayBeCutShort);
    idleSolvers.push(solver);
    return answer;
  };
  const idle = idleSolvers.pop();
  if (idle && !idle.failure) {
    const asked = Date.now();
    try {
      return await askAndKeep(idle);
    } catch (error) {
      if (Date.now() - asked > endingTime) throw error;
    }
  }
  return askAndKeep(new Solver());
}

/** One process of `max2048 query`. It ends when the program does, as its pipes then close. */
class Solver {
  /** @type {SolverError | undefined} */
  failure;
  /** @type {{resolve: (reply: string) => void, reject: (error: Error) => void} | undefined} */
  #call;
  #reply = "";
  // Apart from our process group, the solver does not get the terminal's Ctrl-C.
  #child = spawn("max2048", ["query"], {
    stdio: ["pipe", "pipe", "ignore"],
    detached: process.platform !== "win32",
    windowsHide: true,
  });

  constructor() {
    this.#child.on("error", (error) => this.#fail(startFailure(error)));
    this.#child.on("close", () => this.#fail("max2048 ended before it had answered"));
    this.#child.stdin.on("error", () => {}); // "close" reports a dead solver.
    this.#child.stdout.setEncoding("utf8").on("data", (part) => this.#receive(part));
  }

  /**
   * Gives the answer to a question. After any error, the solver is gone.
   * @param {string} line
   * @param {boolean} mayBeCutShort
   * @returns {Promise<any>}
   */
  async ask(line, mayBeCutShort) {
    this.#keepProgramAlive(true);
    try {
      const answer = JSON.parse(await this.#exchange(line));
      // A solver that is told to end gives what it has so far, as after a time-out.
      if (isCutShort(answer) && !mayBeCutShort) {
        throw new SolverError("max2048 was stopped before it had proven its answer");
      }
      return answer;
    } catch (error) {
      this.#child.kill("SIGKILL");
      throw error;
    } finally {
      this.#keepProgramAlive(false);
    }
  }

  /**
   * @param {string} line
   * @returns {Promise<string>}
   */
  #exchange(line) {
    return new Promise((resolve, reject) => {
      this.#call = { resolve, reject };
      this.#reply = "";
      this.#child.stdin.write(line);
    });
  }

  /** @param {string} part */
  #receive(part) {
    this.#reply += part;
    if (this.#reply.endsWith("\n")) this.#call?.resolve(this.#reply);
  }

  /** @param {string} message */
  #fail(message) {
    this.failure ??= new SolverError(message);
    this.#call?.reject(this.failure);
  }

  /** @param {boolean} isBusy */
  #keepProgramAlive(isBusy) {
    const output = /** @type {import("node:net").Socket} */ (this.#child.stdout);
    for (const handle of [this.#child, output]) {
      if (isBusy) handle.ref();
      else handle.unref();
    }
  }
}

/** @param {Record<string, unknown>} answer */
function isCutShort(answer) {
  if ("error" in answer) return false;
  return !("moves" in answer ? answer.shortest : answer.exact);
}

/** @param {Error & {code?: string}} error */
function startFailure(error) {
  if (error.code !== "ENOENT") return `max2048 cannot be started: ${error.message}`;
  return (
    "the command max2048 is not on the PATH; run `go install ./cmd/max2048` " +
    "in a clone of max2048, and put Go's bin folder on the PATH"
  );
}
