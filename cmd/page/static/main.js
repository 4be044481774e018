// Takes the board and the depth from the form or the address, and hands them on.
/** @import { Topics } from "./engine.js" */
import * as answer from "./answer.js";
import { element, find, messageOf, showProblem, write } from "./dom.js";
import * as engine from "./engine.js";
import * as game from "./game.js";
import { chooseLanguage, words } from "./words.js";

const text = find("text", HTMLTextAreaElement);
const index = find("index", HTMLInputElement);
const size = find("size", HTMLSelectElement);
const depthField = find("depth", HTMLInputElement);

/** @type {Topics["read"][1] | undefined} the last good one */
let reading;
let depth = depthField.valueAsNumber;
let posed = ""; // the board and the depth, as they were last handed on
/** @type {{heading: "badBoard" | "badLink", message: string} | undefined} */
let problem;

function show() {
  const { boards, labels } = reading ?? { boards: 0, labels: 0 };
  showProblem("problem", problem ? words[problem.heading] : "", problem?.message ?? "");
  showProblem("depth-problem", depthField.validity.valid ? "" : words.badDepth(depthField.max), "");
  text.ariaInvalid = String(problem?.heading === "badBoard");
  const notes = [...(labels > 0 ? [words.labels(labels)] : []), ...(reading?.notes ?? [])];
  element("labels").hidden = notes.length === 0;
  write("labels", notes.join(" "));
  element("several").hidden = boards < 2;
  write("board-count", words.boards(boards));
  write("copied", "");
}

/** Solves the board, if it or the depth is new. */
function pose(fromFields = false) {
  show();
  if (!reading || posed === reading.text + depth) return;
  posed = reading.text + depth;
  size.value = String(reading.board.length);
  game.setPuzzle(reading.board, depth, fromFields);
  answer.solve(reading.board, depth, game.setSolution);
}

async function updateAddress() {
  if (reading) history.replaceState(null, "", `#${await engine.ask("link", { board: reading.board, depth })}`);
}

async function read() {
  try {
    reading = await engine.ask("read", { text: text.value, depth, index: Math.trunc(Math.min(index.valueAsNumber || 1, 1e9)) - 1 });
    index.max = String(reading.boards);
    if (index.validity.rangeOverflow) index.value = index.max;
    problem = undefined;
  } catch (error) {
    problem = { heading: "badBoard", message: messageOf(error) };
  }
}

async function takeText(fromFields = false) {
  await read();
  updateAddress();
  pose(fromFields);
}

/** @param {string} newText */
function setText(newText, fromFields = false) {
  text.value = newText;
  takeText(fromFields);
}

/** @param {string[][]} cells */
const textOf = (cells) => `${cells.length}\n${cells.map((row) => `${row.join(" ")}\n`).join("")}`;

function takeDepth() {
  if (depthField.validity.valid) depth = depthField.valueAsNumber;
  updateAddress();
  pose();
}

/** A link that cannot be opened stays in the address, to be mended. */
async function takeAddress() {
  try {
    if (location.hash.length > 1) {
      ({ text: text.value, depth } = await engine.ask("open", { text: location.hash.slice(1) }));
      depthField.valueAsNumber = depth;
    }
    await takeText();
  } catch (error) {
    await read();
    problem = { heading: "badLink", message: messageOf(error) };
    pose();
  }
}

async function copy() {
  try {
    await navigator.clipboard.writeText(reading?.text ?? "");
    write("copied", words.copied);
  } catch {
    write("copied", words.notCopied); // as over plain HTTP, from any host but this one
  }
}

/** @param {(cause: unknown) => void} onFailure */
export async function start(onFailure) {
  await engine.start(onFailure);
  const limits = await engine.ask("limits", {});
  depthField.max = String(limits.depth);
  for (let n = 1; n <= limits.size; n++) size.add(new Option(`${n}×${n}`, String(n)));
  chooseLanguage(() => [show, answer.show, game.show].forEach((again) => again()));

  game.listen((cells) => setText(textOf(cells), true));
  text.oninput = index.oninput = () => takeText();
  depthField.oninput = takeDepth;
  for (const moves of ["5", "10"]) {
    element(`depth-${moves}`).onclick = () => {
      depthField.value = moves;
      takeDepth();
    };
  }
  element("random").onclick = async () => setText(await engine.ask("random", { size: Number(size.value) }));
  element("clear").onclick = () => setText(textOf(Array(Number(size.value)).fill(Array(Number(size.value)).fill("0"))));
  element("copy").onclick = copy;
  window.onhashchange = takeAddress;

  await takeAddress();
  element("loading").remove();
  element("app").hidden = false;
}
