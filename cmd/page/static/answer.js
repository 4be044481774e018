// Shows what is known of the best tile.
/** @import { Bounds, Solution } from "./engine.js" */
import { element, make, write } from "./dom.js";
import { stop } from "./engine.js";
import { arrows, change, moves, state, view } from "./state.js";
import { words } from "./words.js";

export const isProven = (/** @type {Bounds} */ bounds) => bounds.tile === bounds.upper_bound;
const describe = (/** @type {Bounds} */ bounds) => (isProven(bounds) ? String(bounds.tile) : words.between(bounds.tile, bounds.upper_bound));

/**
 * @param {Solution} known
 * @param {boolean} isSearching
 */
function describeLine(known, isSearching) {
  if (known.moves.length > 0) return `${known.shortest ? words.shortestLine : words.someLine} ${known.moves.map((move) => words[move]).join(", ")}`;
  if (known.shortest) return words.noMove;
  return isSearching && isProven(known) ? words.findingLine : "";
}

export function draw() {
  const { solution, isSearching = false } = view.game ?? {};
  const proven = solution !== undefined && isProven(solution);
  const isComplete = solution?.shortest && Object.values(solution.first_moves ?? {}).every(isProven);
  const isStopped = view.game !== undefined && !isSearching && !isComplete;
  element("answer").dataset.state = isSearching ? "searching" : "done";
  // Stop keeps its place, or the second click of a double one would land on Search again.
  element("stop").hidden = !isSearching && !isStopped;
  element("stop").ariaDisabled = String(isStopped);
  element("retry").hidden = !isStopped;

  const title = proven ? words.best(state.depth) : words[isSearching ? "searching" : "stopped"];
  write("tile-title", view.game ? title : "");
  write("tile", solution ? describe(solution) : "");
  element("tile").className = proven ? "proven" : "";
  write("best-line", solution ? describeLine(solution, isSearching) : "");
  element("first-moves").hidden = state.depth === 0 || !view.game;
  element("first-rows").replaceChildren(
    make("tr", {}, ...moves.map((move) => make("th", { scope: "col" }, `${arrows[move]} ${words[move]}`))),
    make("tr", {}, ...moves.map((move) => {
      const bounds = solution?.first_moves?.[move];
      return make("td", { className: bounds?.tile === solution?.tile ? "best" : "" }, bounds ? describe(bounds) : "…");
    })),
  );
}

export function listen() {
  element("stop").onclick = () => {
    stop("solve");
    stop("reach");
  };
  element("retry").onclick = (event) => {
    if (event.detail < 2) change({ attempts: { solve: state.attempts.solve + 1, reach: state.attempts.reach + 1 } });
  };
}
