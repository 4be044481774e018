// Draws a board: as tiles that slide, or as fields to edit.
/** @import { Board, Cell, Frame, Move, Slide } from "./engine.js" */
import { element, make } from "./dom.js";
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

export const isLarge = (/** @type {number} */ size) => size > 8;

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
  element("stage").style.setProperty("--size", String(rows.length));
  element("sliding").replaceChildren();
  element("cells").replaceChildren(...rows.map((row) => make("tr", {}, ...row.map((node) => make("td", {}, node)))));
}

/** @param {Frame} frame */
export function draw({ board, slides }) {
  const rows = board.map((row) => row.map((tile) => tileNode(tile, board.length)));
  for (const { To } of slides.filter((slide) => slide.Merged)) {
    rows[To.Row][To.Column].classList.add("merged");
    rows[To.Row][To.Column].title = `${board[To.Row][To.Column]}, ${words.merged}`;
  }
  lay(rows);
}

/**
 * Slides a move's tiles over the board that is drawn, which shows again when they arrive.
 * @param {Slide[]} slides
 * @param {number} size
 * @param {PlaybackDirection} direction
 */
export function animate(slides, size, direction) {
  if (reducedMotion.matches) return;
  const at = (/** @type {Cell} */ cell) => ({ translate: `${100 * cell.Column}% ${100 * cell.Row}%` });
  for (const slide of slides) {
    const mover = element("sliding").appendChild(make("div", {}, tileNode(slide.Tile, size)));
    const motion = mover.animate([at(slide.From), at(slide.To)], { duration: slideMilliseconds, easing: "ease-in-out", fill: "both", direction });
    motion.onfinish = () => mover.remove();
  }
}

/**
 * @param {Board} board
 * @param {(cells: string[][]) => void} onEdit
 */
export function drawFields(board, onEdit) {
  const fields = board.map((tiles, row) =>
    tiles.map((tile, column) => {
      const field = make("input", { value: tile ? String(tile) : "", inputMode: "numeric", ariaLabel: words.cell(row + 1, column + 1) });
      field.onfocus = () => field.select();
      field.oninput = () => {
        paint(field, Number(field.value), field.value);
        onEdit(fields.map((line) => line.map((each) => each.value.trim() || "0")));
      };
      field.onkeydown = (event) => {
        const move = moveOfKey[event.key];
        if (!move) return;
        event.preventDefault();
        const [down, across] = { left: [0, -1], right: [0, 1], up: [-1, 0], down: [1, 0] }[move];
        fields[row + down]?.[column + across]?.focus();
      };
      paint(field, tile, field.value);
      return field;
    }),
  );
  lay(fields);
}

/** @param {(move: Move) => void} onSwipe */
export function listenForSwipes(onSwipe) {
  const stage = element("stage");
  stage.onpointerdown = (start) => {
    if (!start.isPrimary || start.button !== 0 || start.target instanceof HTMLInputElement) return;
    stage.setPointerCapture(start.pointerId);
    stage.onlostpointercapture = () => (stage.onpointerup = null);
    stage.onpointerup = (end) => {
      const [x, y] = [end.clientX - start.clientX, end.clientY - start.clientY];
      if (Math.hypot(x, y) < swipePixels) return;
      if (Math.abs(x) > Math.abs(y)) onSwipe(x < 0 ? "left" : "right");
      else onSwipe(y < 0 ? "up" : "down");
    };
  };
}
