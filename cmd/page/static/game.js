// The controls that step through the best line or the player's own, and say how the player stands.
/** @import { Move } from "./engine.js" */
/** @import { Game } from "./state.js" */
import { isProven } from "./answer.js";
import * as board from "./board.js";
import { element, fill, find, isKeystroke, make, showProblem, write } from "./dom.js";
import { stop } from "./engine.js";
import { arrows, atEnd, change, moves, revise, state, view } from "./state.js";
import { worded, words } from "./words.js";

const stepMilliseconds = 800;
const lineField = find("line", HTMLInputElement);
let watchTimer = 0;

/** @param {Game} game */
function describeReach({ solution, prospect, step }) {
  if (state.mode === "edit" || (state.mode === "own" && view.lineProblem)) return "";
  if (state.mode === "best" && !state.wantsHint) return words.howToPlay;
  if (!solution || !prospect) return words.searching;
  const { verdict, line: [next] } = prospect;
  if (verdict === "unknown") return words.unknown;
  const standing = `${words.target(solution.tile, isProven(solution))} ${words[verdict](state.depth - step)}`;
  if (!state.wantsHint || verdict === "made") return standing;
  return `${standing} ${next ? words.nextMove(`${arrows[next]} ${words[next]}`) : words.undoHint}`;
}

/** @param {Game} game */
function drawCaption({ frame, line, step }) {
  if (!frame) return;
  const title = step > 0 ? `${step}. ${words[line[step - 1]]}` : words.start;
  const caption = `${title} · ${frame.wasted ? words.wasted : words.largest(frame.largest)}${step > state.depth ? ` ${words.late}` : ""}`;
  write("caption", state.mode === "edit" ? "" : caption);
  write("legend", state.mode === "edit" ? "" : words.legend + board.legendOf(frame));
}

/** Keeps the buttons that there are, and so the focus. @param {Game} game */
function drawSteps({ line, step }) {
  const steps = element("steps");
  const labels = [words.start, ...line.map((move, i) => `${i + 1}${arrows[move]}`)];
  while (steps.children.length > labels.length) steps.lastChild?.remove();
  labels.forEach((label, i) => {
    const button = steps.children[i] ?? steps.appendChild(make("button", { onclick: () => change({ step: i }) }));
    if (button.textContent !== label) button.textContent = label;
    if (i === step && !button.ariaCurrent && button instanceof HTMLElement) steps.scrollLeft = button.offsetLeft - steps.clientWidth / 2;
    button.ariaCurrent = i === step ? "step" : null;
    button.classList.toggle("late", i > state.depth);
  });
}

export function draw() {
  const { game } = view;
  element("game").dataset.mode = game ? state.mode : "none";
  board.draw(game);
  if (!game) return;
  const { line, step, prospect } = game;
  const isEditing = state.mode === "edit";
  const pressed = { "show-best": state.mode === "best", "show-own": state.mode === "own", edit: isEditing, zoom: state.isZoomed };
  for (const [id, isPressed] of Object.entries(pressed)) element(id).ariaPressed = String(isPressed);
  // A button that is really disabled would lose the keyboard's focus.
  const idle = { back: step === 0, undo: step === 0, forward: step === line.length, watch: line.length === 0 };
  for (const [id, isIdle] of Object.entries(idle)) element(id).ariaDisabled = String(isIdle);
  for (const id of [...moves, "hint"]) element(id).ariaDisabled = String(isEditing);
  for (const move of moves) element(move).classList.toggle("hinted", state.wantsHint && prospect?.line[0] === move);
  write("watch", state.isWatching ? words.pause : words.watch);
  drawCaption(game);
  drawSteps(game);
  write("reach", describeReach(game));
  element("reach").dataset.verdict = prospect?.verdict ?? "";
  element("stop-reach").hidden = !game.isReaching;
  fill(lineField, state.line);
  element("bring-back").hidden = state.formerLines.length === 0;
  showProblem("line-problem", view.lineProblem ? words.badLine : "", worded(view.lineProblem));
}

/** @param {number} by */
function stepBy(by) {
  const { line = [], step = 0 } = view.game ?? {};
  if (step + by >= 0 && step + by <= line.length) change({ step: step + by });
}

function watch() {
  const { line = [], step = 0 } = view.game ?? {};
  const next = step < line.length ? step + 1 : 0;
  change({ step: next, isWatching: next < line.length });
  clearTimeout(watchTimer);
  watchTimer = setTimeout(() => state.isWatching && watch(), stepMilliseconds);
}

/**
 * Makes some moves the player's line. If that loses anything of the old line, the old one can be brought back.
 * @param {Move[]} played
 * @param {boolean} losesLine
 */
function setLine(played, losesLine) {
  const formerLines = losesLine && state.line !== "" ? [state.line, ...state.formerLines] : state.formerLines;
  const line = played.map((move) => words[move]).join(", ");
  if (losesLine) change({ gesture: "" });
  revise({ line, played, formerLines, mode: "own", step: atEnd }, "play");
}

/** The moves up to the board that is shown. @param {Game} game */
const movesMade = (game) => (state.mode === "own" ? view.own.slice(0, state.step) : game.line.slice(0, game.step));

/** @param {Move} move */
function makeMove(move) {
  if (!view.game || state.mode === "edit") return;
  const made = movesMade(view.game);
  const continuesLine = !view.lineProblem && String(made.slice(0, view.own.length)) === String(view.own);
  setLine([...made, move], !continuesLine);
}

/** Takes back the last move of the player's line. Anywhere else in a line, it only steps back. */
function undo() {
  const isAtOwnEnd = state.mode === "own" && view.own.length > 0 && state.step >= view.own.length;
  const wasTyped = state.played === undefined;
  if (isAtOwnEnd) setLine(view.own.slice(0, -1), wasTyped);
  else stepBy(-1);
}

function bringBack() {
  const [line, ...others] = state.formerLines;
  revise({ line, formerLines: state.line ? [...others, state.line] : others, mode: "own", step: atEnd });
}

/** The arrow keys play only where the focus shows that the person is playing. @param {EventTarget | null} focused */
function isPlayingOn(focused) {
  if (focused === element("window")) return !state.isZoomed; // A zoomed board pans.
  return focused instanceof HTMLElement && focused.matches(".pad button, #show-own");
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const move = board.moveOfKey[event.key];
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!move || isModified || state.mode === "edit" || !isPlayingOn(event.target)) return;
  event.preventDefault();
  element("window").scrollIntoView({ block: "nearest" });
  if (!event.repeat) makeMove(move);
}

/** @param {boolean} isComposing */
function readLine(isComposing) {
  const line = lineField.value;
  revise({ line, isComposing, mode: "own", step: atEnd }, isKeystroke(state.line, line) ? "line" : "");
}

function zoom() {
  change({ isZoomed: !state.isZoomed });
  if (state.isZoomed) element("window").focus({ preventScroll: true }); // so that the arrow keys pan
}

export function listen() {
  for (const move of moves) element(move).onclick = () => makeMove(move);
  board.listen(makeMove);
  element("game").onkeydown = onKey;
  lineField.oninput = (event) => readLine(event instanceof InputEvent && event.isComposing);
  lineField.addEventListener("compositionend", () => readLine(false));
  element("bring-back").onclick = bringBack;
  element("undo").onclick = undo;
  element("hint").onclick = () => {
    const reach = state.attempts.reach + Number(view.game?.prospect?.verdict === "unknown");
    change({ wantsHint: state.mode !== "edit", attempts: { ...state.attempts, reach } });
  };
  element("stop-reach").onclick = () => stop("reach");
  element("back").onclick = () => stepBy(-1);
  element("forward").onclick = () => stepBy(1);
  element("watch").onclick = () => (state.isWatching ? change({ isWatching: false }) : watch());
  element("show-best").onclick = () => change({ mode: "best", step: 0 });
  element("show-own").onclick = () => change({ mode: "own", step: atEnd });
  element("edit").onclick = () => change({ mode: state.mode === "edit" ? "best" : "edit", step: 0 });
  element("zoom").onclick = zoom;
}
