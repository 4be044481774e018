// The fields that give the board and the depth.
import { replaceText } from "./address.js";
import { element, fill, find, showProblem, write } from "./dom.js";
import { ask } from "./engine.js";
import { change, example, state, view } from "./state.js";
import { words } from "./words.js";

const text = find("text", HTMLTextAreaElement);
const index = find("index", HTMLInputElement);
const size = find("size", HTMLSelectElement);
const depth = find("depth", HTMLInputElement);

/** @param {boolean} isSettled */
export function draw(isSettled) {
  const reading = view.game?.reading;
  fill(text, state.text);
  fill(size, String(state.size));
  if (!state.isDepthBad && depth.valueAsNumber !== state.depth) fill(depth, String(state.depth));
  showProblem("depth-problem", state.isDepthBad ? words.badDepth(depth.max) : "", "");
  write("copied", state.copy && words[state.copy]);
  if (!isSettled) return;

  const heading = state.linkProblem ? words.badLink : view.textProblem && words.badBoard;
  showProblem("problem", heading ?? "", state.linkProblem || (view.textProblem ?? ""));
  text.ariaInvalid = String(!reading);
  element("copy").ariaDisabled = String(!reading);
  element("labels").hidden = !reading?.labels;
  write("labels", reading?.labels ? words.labels(reading.labels) : "");
  element("several").hidden = !reading || reading.boards < 2;
  write("board-count", reading ? words.boards(reading.boards) : "");
  index.max = String(reading?.boards ?? 1);
  const isBeingCleared = index.value === "" && document.activeElement === index;
  if (!isBeingCleared) fill(index, String(state.index + 1));
}

async function copy() {
  if (!view.game) return;
  try {
    await navigator.clipboard.writeText(view.game.reading.text);
    change({ copy: "copied" });
  } catch {
    change({ copy: "notCopied" }); // as over plain HTTP, from any host but this one
  }
}

/** Several numbers that come at once are new boards, and no edit of the old ones. */
const bringsBoards = (/** @type {Event} */ event) => event instanceof InputEvent && /\d\D+\d/.test(event.data ?? "");

/** @param {{size: number, depth: number}} limits */
export function listen(limits) {
  depth.max = String(limits.depth);
  for (let n = 1; n <= limits.size; n++) size.add(new Option(`${n}×${n}`, String(n)));

  let isPasting = false;
  text.onbeforeinput = (event) => {
    isPasting = bringsBoards(event);
    if (isPasting && state.text === example) {
      event.preventDefault();
      replaceText(event.data ?? "");
    }
  };
  text.oninput = (event) => {
    if (isPasting || bringsBoards(event)) replaceText(text.value);
    else change({ text: text.value, index: text.value ? state.index : 0 });
    isPasting = false;
  };
  index.oninput = () => index.value && change({ index: Math.max(0, Math.trunc(Math.min(index.valueAsNumber, 1e9)) - 1) });
  index.onblur = () => change({});
  depth.oninput = () => change(depth.validity.valid ? { depth: depth.valueAsNumber, isDepthBad: false } : { isDepthBad: true });
  for (const moves of [5, 10]) element(`depth-${moves}`).onclick = () => change({ depth: moves, isDepthBad: false });

  size.onchange = () => change({ size: Number(size.value) });
  element("random").onclick = async () => replaceText(await ask("random", { size: state.size, depth: state.depth }));
  element("clear").onclick = () => replaceText(`${state.size}\n${`${Array(state.size).fill(0).join(" ")}\n`.repeat(state.size)}`);
  element("copy").onclick = copy;
}
