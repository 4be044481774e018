// Draws the board: as tiles that slide, or as fields to edit.
/** @import { Board, Cell, Frame, Move, Slide } from "./engine.js" */
/** @import { Game } from "./state.js" */
import { element, fill, make, showProblem } from "./dom.js";
import { change, state } from "./state.js";
import { words } from "./words.js";

const slideMilliseconds = 180;
const swipePixels = 24;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Record<string, Move | undefined>} */
export const moveOfKey = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

/**
 * @param {HTMLElement} node
 * @param {number} tile
 * @param {string} label
 */
function paint(node, tile, label) {
  node.classList.add("tile");
  node.dataset.tile = tile > 2048 ? "more" : String(tile);
  node.style.setProperty("--letters", String(Math.max(label.length, 2)));
  return node;
}

const isLarge = (/** @type {number} */ size) => size > 8;

/** @param {Frame} frame */
export const legendOf = ({ board, largest }) => (isLarge(board.length) && largest >= 1024 ? " 1k = 1024" : "");

/**
 * @param {number} tile
 * @param {number} size
 */
function tileNode(tile, size) {
  let label = tile ? String(tile) : "";
  if (isLarge(size) && tile >= 1024) label = tile >= 2 ** 20 ? `${tile >> 20}M` : `${tile >> 10}k`;
  return paint(make("span", { title: tile ? String(tile) : "" }, label), tile, label);
}

/** @param {HTMLElement[][]} rows */
function lay(rows) {
  element("window").style.setProperty("--size", String(rows.length));
  element("sliding").replaceChildren();
  element("cells").replaceChildren(...rows.map((row) => make("tr", {}, ...row.map((node) => make("td", {}, node)))));
}

/** @type {{picture: string, board?: string, made?: string[], slides?: Slide[]}} what is on the screen */
let drawn = { picture: "" };

/** @param {Game | undefined} game */
export function draw(game) {
  const { board = [], badCells = [] } = game?.reading ?? {};
  const [row, column] = [Math.floor(badCells[0] / board.length), badCells[0] % board.length];
  showProblem("cell-problem", badCells.length > 0 ? words.badCell(words.cell(row + 1, column + 1)) : "", "");
  element("zoom").hidden = !isLarge(board.length);
  element("window").classList.toggle("zoomed", state.isZoomed);
  if (!game || state.mode === "edit") drawFields(board, badCells);
  else if (game.frame) drawTiles(game, game.frame);
}

/**
 * @param {Game} game
 * @param {Frame} frame
 */
function drawTiles({ reading, line, step }, { board, slides, largest, followed }) {
  const made = line.slice(0, step);
  const picture = [reading.text, made, state.language, state.isZoomed, followed.Row, followed.Column].join();
  if (picture === drawn.picture) return;
  const rows = board.map((row) => row.map((tile) => tileNode(tile, board.length)));
  for (const { To } of slides.filter((slide) => slide.Merged)) {
    rows[To.Row][To.Column].classList.add("merged");
    rows[To.Row][To.Column].title = `${board[To.Row][To.Column]}, ${words.merged}`;
  }
  const tiles = board.flat();
  const best = rows.flat().filter((_, cell) => largest > 0 && tiles[cell] === largest);
  for (const node of best) node.classList.add("largest");
  lay(rows);
  centre(rows[followed.Row][followed.Column]);

  const follows = (/** @type {string[]} */ longer, /** @type {string[]} */ shorter) => longer.length > 0 && String(longer.slice(0, -1)) === String(shorter);
  if (drawn.board === reading.text && drawn.made && drawn.slides) {
    if (follows(made, drawn.made)) animate(slides, board.length, "normal");
    if (follows(drawn.made, made)) animate(drawn.slides, board.length, "reverse");
  }
  drawn = { picture, board: reading.text, made, slides };
}

/** Pans a zoomed board to a tile. @param {HTMLElement} node */
function centre(node) {
  const [tile, pane] = [node, element("window")].map((each) => each.getBoundingClientRect());
  element("window").scrollBy(tile.x + tile.width / 2 - pane.x - pane.width / 2, tile.y + tile.height / 2 - pane.y - pane.height / 2);
}

/**
 * Slides a move's tiles over the board that is drawn, which shows again when they arrive.
 * @param {Slide[]} slides
 * @param {number} size
 * @param {PlaybackDirection} direction
 */
function animate(slides, size, direction) {
  if (reducedMotion.matches) return;
  const at = (/** @type {Cell} */ cell) => ({ translate: `${100 * cell.Column}% ${100 * cell.Row}%` });
  for (const slide of slides) {
    const mover = element("sliding").appendChild(make("div", {}, tileNode(slide.Tile, size)));
    const motion = mover.animate([at(slide.From), at(slide.To)], { duration: slideMilliseconds, easing: "ease-in-out", fill: "both", direction });
    motion.onfinish = () => mover.remove();
  }
}

/**
 * Keeps the fields that there are, and so the focus.
 * @param {Board} board
 * @param {number[]} badCells
 */
function drawFields(board, badCells) {
  const size = board.length;
  if (drawn.picture !== String(size)) lay(board.map((tiles, row) => tiles.map((_, column) => newField(row, column))));
  drawn = { picture: String(size) };
  element("cells").querySelectorAll("input").forEach((field, cell) => {
    const [row, column] = [Math.floor(cell / size), cell % size];
    const tile = board[row][column];
    const draft = state.draft?.cell === cell ? state.draft.text : undefined;
    fill(field, draft ?? state.edits[cell] ?? (tile ? String(tile) : ""));
    paint(field, tile, field.value);
    field.ariaLabel = words.cell(row + 1, column + 1);
    field.ariaInvalid = String(badCells.includes(cell));
  });
}

/** What is typed into a cell counts only now. On the way to 1024, it was 1, 10 and 102. */
function finishEdit() {
  const { draft, edits } = state;
  if (draft) change({ draft: undefined, edits: { ...edits, [draft.cell]: draft.text } });
}

/**
 * @param {number} row
 * @param {number} column
 */
function newField(row, column) {
  const field = make("input", { inputMode: "numeric" });
  const rows = element("cells").children;
  field.onfocus = () => field.select();
  field.oninput = () => change({ draft: { cell: row * rows.length + column, text: field.value } });
  field.onblur = finishEdit;
  field.onkeydown = (event) => {
    if (event.key === "Enter") finishEdit();
    const move = moveOfKey[event.key];
    if (!move) return;
    event.preventDefault();
    finishEdit();
    const [down, across] = { left: [0, -1], right: [0, 1], up: [-1, 0], down: [1, 0] }[move];
    rows[row + down]?.querySelectorAll("input")[column + across]?.focus();
  };
  return field;
}

/** A drag plays a move in My line, or pans a zoomed board. @param {(move: Move) => void} onSwipe */
export function listen(onSwipe) {
  const stage = element("stage");
  stage.onpointerdown = (start) => {
    if (!start.isPrimary || start.button !== 0 || start.target instanceof HTMLInputElement) return;
    let last = start;
    stage.setPointerCapture(start.pointerId);
    stage.onlostpointercapture = () => (stage.onpointerup = stage.onpointermove = null);
    stage.onpointermove = (now) => {
      if (now.pointerType === "mouse") element("window").scrollBy(last.clientX - now.clientX, last.clientY - now.clientY);
      last = now;
    };
    stage.onpointerup = (end) => {
      const [x, y] = [end.clientX - start.clientX, end.clientY - start.clientY];
      if (state.mode !== "own" || state.isZoomed || Math.hypot(x, y) < swipePixels) return;
      if (Math.abs(x) > Math.abs(y)) onSwipe(x < 0 ? "left" : "right");
      else onSwipe(y < 0 ? "up" : "down");
    };
  };
}
