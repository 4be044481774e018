// Runs the search for the best tile, and shows what is known of it.
/** @import { Board, Bounds, Move, Solution } from "./engine.js" */
import { element, make, write } from "./dom.js";
import { ask, stop } from "./engine.js";
import { words } from "./words.js";

/** @type {Move[]} */
export const moves = ["left", "right", "up", "down"];
export const arrows = { left: "←", right: "→", up: "↑", down: "↓" };

/** @type {Solution | undefined} */
let solution;
let depth = 0;
let searching = false;

const isProven = (/** @type {Bounds} */ bounds) => bounds.tile === bounds.upper_bound;
const describe = (/** @type {Bounds} */ bounds) => (isProven(bounds) ? String(bounds.tile) : words.between(bounds.tile, bounds.upper_bound));

/**
 * @param {Board} board
 * @param {number} newDepth
 * @param {(solution: Solution) => void} onNews
 */
export async function solve(board, newDepth, onNews) {
  const learn = (/** @type {Solution} */ news) => {
    solution = news;
    show();
    onNews(news);
  };
  [solution, depth, searching] = [undefined, newDepth, true];
  element("stop").onclick = () => {
    stop("solve");
    stop("reach");
  };
  element("retry").onclick = () => solve(board, newDepth, onNews);
  show();
  const last = await ask("solve", { board, depth }, learn);
  searching = false;
  learn(last);
}

/** @param {Solution} known */
function describeLine({ line, shortest, tile, upper_bound }) {
  if (line.length > 0) return `${shortest ? words.shortestLine : words.someLine} ${line.map((move) => words[move]).join(", ")}`;
  if (shortest) return words.noMove;
  return searching && tile === upper_bound ? words.findingLine : "";
}

export function show() {
  const proven = solution !== undefined && isProven(solution);
  const first_moves = solution?.first_moves ?? {};
  const hadFocus = document.activeElement?.matches("#stop, #retry");
  element("answer").dataset.state = searching ? "searching" : "done";
  element("stop").hidden = !searching;
  element("retry").hidden = searching || (solution?.shortest === true && Object.values(first_moves).every(isProven));
  if (hadFocus) ["stop", "retry", "depth-10"].map(element).find((button) => !button.hidden)?.focus();

  write("tile-title", proven ? words.best(depth) : words[searching ? "searching" : "stopped"]);
  write("tile", solution ? describe(solution) : "");
  element("tile").className = proven ? "proven" : "";
  write("best-line", solution ? describeLine(solution) : "");
  element("first-moves").hidden = depth === 0;
  element("first-rows").replaceChildren(
    make("tr", {}, ...moves.map((move) => make("th", { scope: "col" }, `${arrows[move]} ${words[move]}`))),
    make("tr", {}, ...moves.map((move) => {
      const bounds = first_moves[move];
      return make("td", { className: bounds?.tile === solution?.tile ? "best" : "" }, bounds ? describe(bounds) : "…");
    })),
  );
}
