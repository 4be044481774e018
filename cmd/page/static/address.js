// Keeps the board in the address, and the rest of the person's work in the browser's history.
import { messageOf } from "./dom.js";
import { ask } from "./engine.js";
import { change, state, view } from "./state.js";

// Safari allows 100 writes in 30 seconds. After 40, ours are spread so that 50 more fill that time.
const windowMilliseconds = 30_000;
const quickWrites = 40;
const pauseMilliseconds = 600;
const longestKeptText = 500_000; // Browsers limit an entry's size.

/** @typedef {{link: string, work?: Partial<typeof state>}} Entry */
/** @type {{entry: Entry, isNew: boolean}[]} those that are yet to be written, in order */
let pending = [];
/** @type {number[]} */
let writtenAt = [];
let timer = 0;
let saved = "";
let isOpening = true;

function flush() {
  clearTimeout(timer);
  writtenAt = writtenAt.filter((time) => Date.now() - time < windowMilliseconds);
  try {
    while (pending.length > 0) {
      const [{ entry, isNew }] = pending;
      const canWait = pending.length === 1 && !isNew;
      if (canWait && writtenAt.length >= quickWrites && Date.now() - Math.max(...writtenAt) < pauseMilliseconds) break;
      history[isNew ? "pushState" : "replaceState"](entry, "", `#${entry.link}`);
      writtenAt.push(Date.now());
      pending.shift();
    }
  } catch {
    // The browser has had enough for now, so the entry waits.
  }
  if (pending.length > 0) timer = setTimeout(flush, pauseMilliseconds);
}

/** A link that cannot be opened stays in the address until the next edit, to be mended. */
export function save() {
  const { text, index, depth, line, formerLines } = state;
  const entry = { link: view.game?.reading.link ?? "", work: text.length > longestKeptText ? undefined : { text, index, depth, line, formerLines } };
  if (isOpening || state.linkProblem || saved === JSON.stringify(entry)) return;
  saved = JSON.stringify(entry);
  const last = pending.at(-1);
  if (last) last.entry = entry;
  else pending.push({ entry, isNew: false });
  flush();
}

/**
 * Replaces the text so that Back brings the old one again.
 * @param {string} text
 */
export function replaceText(text) {
  pending.push({ entry: pending.at(-1)?.entry ?? history.state ?? { link: "" }, isNew: true });
  flush();
  change({ text, index: 0 });
}

/** Takes up the work that the history has kept for this address, or else opens its link. */
export async function open() {
  [pending, saved, isOpening] = [[], "", true];
  const link = location.hash.slice(1);
  /** @type {Partial<typeof state>} */
  let work = history.state?.link === link ? history.state.work : undefined;
  try {
    work ??= link ? { ...(await ask("open", { text: link })), index: 0 } : {};
  } catch (error) {
    work = { linkProblem: messageOf(error) };
  }
  isOpening = false;
  change({ ...work, isDepthBad: false });
}
