// Puts questions to the solver in its worker. cmd/internal/page answers them.

/**
 * @typedef {number[][]} Board
 * @typedef {"left" | "right" | "up" | "down"} Move
 * @typedef {{Row: number, Column: number}} Cell
 * @typedef {{From: Cell, To: Cell, Tile: number, Merged: boolean}} Slide
 * @typedef {{board: Board, largest: number, slides: Slide[], wasted: boolean, followed: Cell}} Frame
 * @typedef {{tile: number, upper_bound: number}} Bounds
 * @typedef {Bounds & {moves: Move[], shortest: boolean, first_moves?: Record<Move, Bounds>}} Solution
 * @typedef {Record<number, string>} Edits what has been typed into cells, which count row by row
 * @typedef {{board: Board, text: string, link: string, index: number, boards: number, labels: number,
 *   edited?: string, badCells?: number[]}} Reading
 * @typedef {{verdict: "made" | "open" | "lost" | "unknown", line: Move[]}} Prospect
 *
 * @typedef {object} Topics each with its question and its reply
 * @property {[{}, {size: number, depth: number}]} limits
 * @property {[{text: string, index: number, depth: number, edits: Edits}, Reading]} read
 * @property {[{size: number, depth: number}, string]} random
 * @property {[{text: string}, {text: string, depth: number}]} open
 * @property {[{text: string}, Move[]]} line
 * @property {[{board: Board, line: Move[], step: number}, Frame]} frame
 * @property {[{board: Board, depth: number, attempt: number}, Solution]} solve
 * @property {[{board: Board, line: Move[], tile: number, depth: number, attempt: number}, Prospect]} reach
 *
 * @typedef {{en: string, ko: string}} Problem why a question has no reply, in each language
 * @typedef {{id: number, reply: any, partial: boolean, problem?: Problem}} Response
 */

/**
 * @template T
 * @typedef {{reply?: T, problem?: Problem, isDone: boolean}} Known
 */

/** @type {Worker} */
let worker;
let lastID = 0;
/** @type {Map<string, {id: number, hear: (response: Response) => void}>} */
const newest = new Map();
/** @type {Map<string, {key: string, known: Known<any>}>} */
const followed = new Map();

/**
 * Resolves once the solver takes questions.
 * @param {(cause: unknown) => void} onFailure called if it cannot be loaded, or dies
 * @returns {Promise<void>}
 */
export function start(onFailure) {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = onFailure;
  return new Promise((resolve) => {
    worker.onmessage = (event) => {
      /** @type {Response} */
      const response = JSON.parse(event.data);
      resolve();
      [...newest.values()].find((question) => question.id === response.id)?.hear(response);
    };
  });
}

/**
 * Asks a question. An older one on the same topic is dropped: its promise never settles.
 * @template {keyof Topics} T
 * @param {T} topic
 * @param {Topics[T][0]} question
 * @param {(soFar: Topics[T][1]) => void} [onProgress]
 * @returns {Promise<Topics[T][1]>}
 */
export function ask(topic, question, onProgress) {
  drop(topic);
  return new Promise((resolve, reject) => {
    newest.set(topic, {
      id: ++lastID,
      hear({ reply, partial, problem }) {
        if (problem) reject(new Error(problem.en, { cause: problem }));
        else if (partial) onProgress?.(reply);
        else resolve(reply);
      },
    });
    worker.postMessage(JSON.stringify({ id: lastID, topic, ...question }));
  });
}

/** Returns the problem for which ask has failed. @param {unknown} error */
export const problemOf = (error) => /** @type {Problem} */ (/** @type {Error} */ (error).cause);

/**
 * Makes a search reply now, with what it knows.
 * @param {keyof Topics} topic
 */
export function stop(topic) {
  worker.postMessage(JSON.stringify({ topic: "stop", text: topic }));
}

/** @param {keyof Topics} topic */
export function drop(topic) {
  followed.delete(topic);
  if (newest.delete(topic)) stop(topic);
}

/**
 * Returns what is known so far of a question, and asks it unless it was the last on its topic.
 * @template {keyof Topics} T
 * @param {T} topic
 * @param {Topics[T][0]} question
 * @param {() => void} onNews
 * @returns {Known<Topics[T][1]>}
 */
export function follow(topic, question, onNews) {
  const key = JSON.stringify(question);
  const last = followed.get(topic);
  if (last?.key === key) return last.known;
  /** @type {Known<Topics[T][1]>} */
  const known = { isDone: false };
  const learn = (/** @type {typeof known} */ news) => {
    Object.assign(known, news);
    onNews();
  };
  ask(topic, question, (reply) => learn({ reply, isDone: false })).then(
    (reply) => learn({ reply, isDone: true }),
    (error) => learn({ problem: problemOf(error), isDone: true }),
  );
  followed.set(topic, { key, known });
  return known;
}
