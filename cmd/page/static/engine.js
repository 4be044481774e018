// Puts questions to the solver in its worker. cmd/internal/page answers them.

/**
 * @typedef {number[][]} Board
 * @typedef {"left" | "right" | "up" | "down"} Move
 * @typedef {{Row: number, Column: number}} Cell
 * @typedef {{From: Cell, To: Cell, Tile: number, Merged: boolean}} Slide
 * @typedef {{board: Board, largest: number, slides: Slide[], wasted: boolean}} Frame
 * @typedef {{tile: number, upper_bound: number}} Bounds
 * @typedef {Bounds & {line: Move[], shortest: boolean, first_moves: Partial<Record<Move, Bounds>>}} Solution
 * @typedef {{verdict: "made" | "open" | "lost" | "unknown", line: Move[]}} Prospect
 *
 * @typedef {object} Topics each with its question and its reply
 * @property {[{}, {size: number, depth: number}]} limits
 * @property {[{text: string, index: number, depth: number}, {board: Board, text: string, boards: number, labels: number, notes?: string[]}]} read
 * @property {[{size: number}, string]} random
 * @property {[{board: Board, depth: number}, string]} link
 * @property {[{text: string}, {text: string, depth: number}]} open
 * @property {[{text: string}, Move[]]} line
 * @property {[{board: Board, line: Move[]}, Frame]} frame
 * @property {[{board: Board, depth: number}, Solution]} solve
 * @property {[{board: Board, line: Move[], tile: number, depth: number}, Prospect]} reach
 *
 * @typedef {{id: number, reply: any, partial: boolean, error: string}} Response
 */

/** @type {Worker} */
let worker;
let lastID = 0;
/** @type {Map<string, {id: number, hear: (response: Response) => void}>} */
const newest = new Map();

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
      hear({ reply, partial, error }) {
        if (error) reject(new Error(error));
        else if (partial) onProgress?.(reply);
        else resolve(reply);
      },
    });
    worker.postMessage(JSON.stringify({ id: lastID, topic, ...question }));
  });
}

/**
 * Makes a search reply now, with what it knows.
 * @param {keyof Topics} topic
 */
export function stop(topic) {
  worker.postMessage(JSON.stringify({ topic: "stop", text: topic }));
}

/** @param {keyof Topics} topic */
export function drop(topic) {
  if (newest.delete(topic)) stop(topic);
}
