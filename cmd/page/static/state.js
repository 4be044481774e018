// The one state of the page. Only change() alters it, and everything is drawn from it and
// from what the solver says of it.
/** @import { Bounds, Edits, Frame, Move, Problem, Prospect, Reading, Solution } from "./engine.js" */
import { drop, follow } from "./engine.js";

const example = "4\n2 0 2 8\n0 4 0 16\n32 0 0 0\n0 0 0 4\n";
/** @type {Move[]} */
export const moves = ["left", "right", "up", "down"];
export const arrows = { left: "←", right: "→", up: "↑", down: "↓" };

/** A step that lies past the end of any line. */
export const atEnd = Number.MAX_SAFE_INTEGER;

/** The person's work, and how they are looking at it. Each entry of the browser's history keeps one. */
const firstWork = {
  text: example,
  isOurs: true, // The page has made the text, and the person has not changed it.
  index: 0,
  depth: 5,
  line: "",
  /** @type {string[]} lines of the person's that a move has replaced */
  formerLines: [],
  /** @type {"best" | "own" | "edit"} */
  mode: "best",
  step: 0, // So many moves of the line are made, or all if it has fewer.
  isZoomed: false,
};
/** @typedef {typeof firstWork} Work */

export const state = {
  ...firstWork,
  entry: "", // This names the entry of the history that keeps the work.
  gesture: "", // While the person goes on with this, the changes share an entry.

  /** @type {Move[] | undefined} the moves of the line, if they were played and so need no reading */
  played: undefined,
  /** @type {{cell: number, text: string} | undefined} what is being typed into a cell */
  draft: undefined,
  /** @type {Edits} finished edits of cells that are not in the text yet, or are no tiles */
  edits: {},

  isWatching: false,
  wantsHint: false,
  isComposing: false, // An input method is in the middle of a syllable.
  isDepthBad: false,
  size: 4, // This is for Random and Empty.
  attempts: { solve: 0, reach: 0 },
  language: "en",
  /** @type {"copied" | "notCopied" | ""} */
  copy: "",
  /** @type {Problem | undefined} */
  linkProblem: undefined,
};

/** @returns {Work} */
export function currentWork() {
  const { text, isOurs, index, depth, line, formerLines, mode, step, isZoomed } = state;
  return { text, isOurs, index, depth, line, formerLines, mode, step, isZoomed };
}

export const newEntry = () => Math.random().toString(36).slice(2);

/**
 * @typedef {object} Game what follows from a text that can be read
 * @property {Reading} reading
 * @property {Solution | undefined} solution
 * @property {boolean} isSearching
 * @property {Move[]} line the one that is shown
 * @property {number} step
 * @property {Frame | undefined} frame
 * @property {Prospect | undefined} prospect
 * @property {boolean} isReaching
 *
 * @typedef {{game?: Game, own: Move[], textProblem?: Problem, lineProblem?: Problem}} View
 */

/** @type {View} */
export let view = { own: [] };
/** @type {(isSettled: boolean) => void} */
let draw;

/** @param {typeof draw} drawAll told whether the view has caught up with the text */
export function drawWith(drawAll) {
  draw = drawAll;
}

/**
 * Alters the state. Whatever changes the text, the depth or the line calls revise instead.
 * @param {Partial<typeof state>} patch
 */
export function change(patch) {
  /** @type {Partial<typeof state>} */
  const consequences = { copy: "" };
  const has = (/** @type {string[]} */ ...keys) => keys.some((key) => key in patch);
  if (has("mode", "step", "text", "index", "depth")) Object.assign(consequences, { isWatching: false, wantsHint: false });
  if (has("mode", "text", "index")) consequences.draft = undefined;
  if (has("depth") && state.mode === "best") consequences.step = 0;
  if (has("text", "index")) Object.assign(consequences, { edits: {}, isZoomed: false, step: 0, mode: state.mode === "edit" ? "edit" : "best" });
  if (has("text")) Object.assign(consequences, { isOurs: false, linkProblem: undefined });
  if (has("line")) Object.assign(consequences, { played: undefined, isComposing: false });
  Object.assign(state, consequences, patch);
  refresh();
}

/**
 * Changes the person's work so that Back undoes the change.
 * @param {Partial<typeof state>} patch
 * @param {string} gesture names something that goes on, such as typing in one field; Back undoes that as a whole
 */
export function revise(patch, gesture = "") {
  const isSame = (/** @type {"text" | "depth" | "line"} */ key) => !(key in patch) || patch[key] === state[key];
  if (isSame("text") && isSame("depth") && isSame("line")) return change(patch);
  const goesOn = gesture !== "" && gesture === state.gesture;
  change({ ...patch, gesture, entry: goesOn ? state.entry : newEntry() });
}

function refresh() {
  const { text, index, depth, edits } = state;
  const read = follow("read", { text, index, depth, edits }, refresh);
  const reading = read.reply;
  if (reading && (reading.edited || reading.index !== index)) {
    const badEdits = Object.fromEntries((reading.badCells ?? []).map((cell) => [cell, edits[cell]]));
    const { draft, isZoomed, mode } = state;
    revise({ text: reading.edited ?? text, index: reading.index, edits: badEdits, draft, isZoomed, mode });
    return;
  }
  const typed = follow("line", { text: state.line }, refresh);
  // Until the line has been read, or while a syllable is unfinished, the last moves stand.
  const lineProblem = state.isComposing ? undefined : typed.problem;
  view = { ...view, lineProblem, own: lineProblem ? [] : (state.played ?? typed.reply ?? view.own) };
  if (read.isDone) {
    view = { ...view, textProblem: read.problem, game: reading && gameOf(reading) };
    if (!reading) drop("solve");
    if (!view.game?.isReaching && !view.game?.prospect) drop("reach");
  }
  draw(read.isDone);
}

/**
 * @param {Reading} reading
 * @returns {Game}
 */
function gameOf(reading) {
  const { board } = reading;
  const { depth, mode, attempts } = state;
  const search = follow("solve", { board, depth, attempt: attempts.solve }, refresh);
  const solution = bestOf(view.game?.reading.link === reading.link ? view.game.solution : undefined, search.reply);
  const line = { best: solution?.moves ?? [], own: view.own, edit: [] }[mode];
  const step = Math.min(state.step, line.length);
  const made = line.slice(0, step);
  const frame = follow("frame", { board, line, step }, refresh).reply;
  const wantsVerdict = mode === "own" ? !view.lineProblem : state.wantsHint;
  const isPlaying = solution !== undefined && wantsVerdict;
  const reach = isPlaying ? follow("reach", { board, line: made, tile: solution.tile, depth, attempt: attempts.reach }, refresh) : undefined;
  return { reading, solution, isSearching: !search.isDone, line, step, frame, prospect: reach?.reply, isReaching: reach?.isDone === false };
}

/**
 * Joins what two searches of one puzzle have found, so that nothing shown ever gets worse.
 * @param {Solution | undefined} old
 * @param {Solution | undefined} news
 * @returns {Solution | undefined}
 */
function bestOf(old, news) {
  if (!old || !news) return old ?? news;
  const upper_bound = Math.min(old.upper_bound, news.upper_bound);
  const length = (/** @type {Solution} */ found) => (found.shortest ? 0 : found.moves.length || Infinity);
  const better = (news.tile - old.tile || length(old) - length(news)) > 0 ? news : old;
  /** @type {(a: Bounds, b: Bounds) => Bounds} */
  const join = (a, b) => ({ tile: Math.max(a.tile, b.tile), upper_bound: Math.min(a.upper_bound, b.upper_bound, upper_bound) });
  const [a, b] = [old.first_moves ?? news.first_moves, news.first_moves ?? old.first_moves];
  const first_moves = a && b && { left: join(a.left, b.left), right: join(a.right, b.right), up: join(a.up, b.up), down: join(a.down, b.down) };
  return { ...better, upper_bound, first_moves };
}
