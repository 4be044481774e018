// The fields that give the board and the depth.
import { editOf, element, fill, find, isKeystroke, showProblem, write } from "./dom.js";
import { ask } from "./engine.js";
import { change, revise, state, view } from "./state.js";
import { worded, words } from "./words.js";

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
  showProblem("problem", heading ?? "", worded(state.linkProblem ?? view.textProblem));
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

/**
 * Boards that are pasted into a text of the page's own take its place, unless a part of that text is selected.
 * @param {InputEvent} event
 */
function beforeTextInput(event) {
  const hasSeveralNumbers = /\d\D+\d/.test(event.data ?? "");
  if (state.isOurs && hasSeveralNumbers && text.selectionStart === text.selectionEnd) {
    event.preventDefault();
    revise({ text: (event.data ?? "").replace(/\r\n?/g, "\n"), index: 0 }); // A text area has no other line ends.
  }
}

/** The chosen board stays chosen, unless most of the text is replaced. */
function onTextInput() {
  const isMostlyNew = 2 * editOf(state.text, text.value).removed > state.text.length;
  revise({ text: text.value, index: isMostlyNew ? 0 : state.index }, isKeystroke(state.text, text.value) ? "text" : "");
}

/** @param {string} made */
const offer = (made) => revise({ text: made, index: 0, isOurs: true });

/** @param {{size: number, depth: number}} limits */
export function listen(limits) {
  depth.max = String(limits.depth);
  for (let n = 1; n <= limits.size; n++) size.add(new Option(`${n}×${n}`, String(n)));

  text.onbeforeinput = beforeTextInput;
  text.oninput = onTextInput;
  index.oninput = () => index.value && change({ index: Math.max(0, Math.trunc(Math.min(index.valueAsNumber, 1e9)) - 1) });
  index.onblur = () => change({});
  depth.oninput = () => {
    if (depth.validity.valid) revise({ depth: depth.valueAsNumber, isDepthBad: false }, "depth");
    else change({ isDepthBad: true });
  };
  for (const moves of [5, 10]) element(`depth-${moves}`).onclick = () => revise({ depth: moves, isDepthBad: false });

  size.onchange = () => change({ size: Number(size.value) });
  element("random").onclick = async () => offer(await ask("random", { size: state.size, depth: state.depth }));
  element("clear").onclick = () => offer(`${state.size}\n${`${Array(state.size).fill(0).join(" ")}\n`.repeat(state.size)}`);
  element("copy").onclick = copy;
}
