// Steps through the best line or the player's own, and says how the player stands.
/** @import { Board, Frame, Move, Prospect, Solution } from "./engine.js" */
import { arrows, moves } from "./answer.js";
import * as view from "./board.js";
import { element, find, make, messageOf, showProblem, write } from "./dom.js";
import { ask, drop, stop } from "./engine.js";
import { words } from "./words.js";

const stepMilliseconds = 800;
const lineField = find("line", HTMLInputElement);

/** @type {Board} */
let board = [];
let depth = 0;
/** @type {Solution | undefined} */
let solution;
/** @type {Move[]} */
let own = [];
/** @type {"best" | "own" | "edit"} */
let mode = "best";
let step = 0; // the moves of the line that are made
/** @type {Frame | undefined} */
let frame;
/** @type {Prospect | undefined} */
let prospect;
let reaching = false; // whether the search for it goes on
let wantsHint = false;
let lineProblem = "";
let watching = 0; // the timer
/** @type {(cells: string[][]) => void} */
let onEdit;

const line = () => ({ best: solution?.line ?? [], own, edit: [] })[mode];
const isPlaying = () => mode === "own" || wantsHint;

/**
 * The player's line stays, to be tried on the new board.
 * @param {Board} newBoard
 * @param {number} newDepth
 * @param {boolean} fromFields whether the fields show it already
 */
export function setPuzzle(newBoard, newDepth, fromFields) {
  [board, depth, solution] = [newBoard, newDepth, undefined];
  if (mode !== "edit") go("best", 0);
  else if (!fromFields) go("edit", 0);
}

/** @param {Solution} news */
export function setSolution(news) {
  const old = solution;
  solution = news;
  if (mode === "best" && String(news.line) !== String(old?.line ?? [])) go("best", 0);
  else if (news.tile !== old?.tile) askReach();
  showControls();
}

/**
 * @param {typeof mode} newMode
 * @param {number} newStep
 * @param {PlaybackDirection} [motion] of the move between the old frame and the new
 */
async function go(newMode, newStep, motion) {
  clearTimeout(watching);
  [mode, step, watching, wantsHint] = [newMode, newStep, 0, false];
  askReach();
  showControls();
  if (mode === "edit") {
    drop("frame");
    write("caption", "");
    view.drawFields(board, onEdit);
    return;
  }
  const old = frame;
  frame = undefined;
  frame = await ask("frame", { board, line: line().slice(0, step) });
  showFrame(frame);
  const slides = motion === "reverse" ? old?.slides : frame.slides;
  if (motion && slides) view.animate(slides, board.length, motion);
}

async function askReach() {
  const learn = (/** @type {Prospect} */ news) => {
    prospect = news;
    showControls();
  };
  [prospect, reaching] = [undefined, false];
  drop("reach");
  if (!solution || !isPlaying()) return;
  reaching = true;
  const last = await ask("reach", { board, line: line().slice(0, step), tile: solution.tile, depth }, learn);
  reaching = false;
  learn(last);
}

/** @param {number} to */
function stepTo(to) {
  if (to < 0 || to > line().length) return;
  /** @type {Record<number, PlaybackDirection | undefined>} */
  const motions = { [step + 1]: "normal", [step - 1]: "reverse" };
  go(mode, to, motions[to]);
}

function watch() {
  stepTo(step < line().length ? step + 1 : 0);
  if (step < line().length) watching = setTimeout(watch, stepMilliseconds);
  showControls();
}

/**
 * @param {Move[]} played
 * @param {PlaybackDirection} motion
 */
function play(played, motion) {
  [own, lineProblem, lineField.value] = [played, "", played.map((move) => words[move]).join(", ")];
  go("own", own.length, motion);
}

async function readLine() {
  try {
    const old = own;
    [own, lineProblem] = [await ask("line", { text: lineField.value }), ""];
    go("own", own.length, own.length === old.length + 1 ? "normal" : undefined);
  } catch (error) {
    lineProblem = messageOf(error);
    showControls();
  }
}

function describeReach() {
  if (!isPlaying()) return words.howToPlay;
  if (!solution || !prospect) return words.searching;
  const { verdict, line: [next] } = prospect;
  if (verdict === "unknown") return words.unknown;
  const standing = `${words.target(solution.tile, solution.tile === solution.upper_bound)} ${words[verdict](depth - step)}`;
  if (!wantsHint || verdict === "made") return standing;
  return `${standing} ${next ? words.nextMove(`${arrows[next]} ${words[next]}`) : words.undoHint}`;
}

/** @param {Frame} shown */
function showFrame(shown) {
  view.draw(shown);
  const title = step > 0 ? `${step}. ${words[line()[step - 1]]}` : words.start;
  write("caption", `${title} · ${shown.wasted ? words.wasted : words.largest(shown.largest)}${view.legendOf(shown)}`);
}

function showControls() {
  element("game").dataset.mode = mode;
  element("zoom").hidden = !view.isLarge(board.length);
  for (const [id, its] of Object.entries({ "show-best": "best", "show-own": "own", edit: "edit" })) {
    element(id).ariaPressed = String(mode === its);
  }
  // A button that is really disabled would lose the keyboard's focus.
  const idle = { back: step === 0, undo: step === 0, forward: step === line().length, watch: line().length === 0, hint: mode === "edit" };
  for (const [id, isIdle] of Object.entries(idle)) element(id).ariaDisabled = String(isIdle);
  write("watch", watching ? words.pause : words.watch);

  const labels = [words.start, ...line().map((move, i) => `${i + 1}${arrows[move]}`)];
  if (element("steps").textContent !== labels.join("")) {
    element("steps").replaceChildren(...labels.map((label, i) => make("button", { onclick: () => stepTo(i) }, label)));
  }
  [...element("steps").children].forEach((button, i) => (button.ariaCurrent = i === step ? "step" : null));
  const current = element("steps").children[step];
  if (current instanceof HTMLElement) element("steps").scrollLeft = current.offsetLeft - element("steps").clientWidth / 2;
  write("reach", describeReach());
  element("stop-reach").hidden = !reaching;
  element("reach").dataset.verdict = prospect?.verdict ?? "";
  for (const move of moves) element(move).classList.toggle("hinted", wantsHint && prospect?.line[0] === move);
  showProblem("line-problem", lineProblem && words.badLine, lineProblem);
}

export function show() {
  showControls();
  if (frame && mode !== "edit") showFrame(frame);
}

/** @param {typeof onEdit} onCellEdit */
export function listen(onCellEdit) {
  onEdit = onCellEdit;
  const makeMove = (/** @type {Move} */ move) => play([...line().slice(0, step), move], "normal");
  for (const move of moves) element(move).onclick = () => makeMove(move);
  view.listenForSwipes(makeMove);
  document.onkeydown = (event) => {
    const move = view.moveOfKey[event.key];
    const isTyping = document.activeElement?.matches("input, textarea, select");
    if (!move || isTyping || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    makeMove(move);
  };
  lineField.oninput = readLine;
  element("undo").onclick = () => step > 0 && play(line().slice(0, step - 1), "reverse");
  element("hint").onclick = () => {
    wantsHint = mode !== "edit";
    if (!reaching && (!prospect || prospect.verdict === "unknown")) askReach();
    showControls();
  };
  element("stop-reach").onclick = () => stop("reach");
  element("back").onclick = () => stepTo(step - 1);
  element("forward").onclick = () => stepTo(step + 1);
  element("watch").onclick = () => (watching ? stepTo(step) : watch());
  element("show-best").onclick = () => go("best", 0);
  element("show-own").onclick = () => go("own", own.length);
  element("edit").onclick = () => go(mode === "edit" ? "best" : "edit", 0);
  element("zoom").onclick = () => {
    element("zoom").ariaPressed = String(element("window").classList.toggle("zoomed"));
  };
}
