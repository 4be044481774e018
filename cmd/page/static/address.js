// Keeps the board in the address, and the rest of the person's work in the browser's history.
/** @import { Work } from "./state.js" */
import { ask, problemOf } from "./engine.js";
import { change, currentWork, newEntry, state, view } from "./state.js";

// Safari allows 100 writes in 30 seconds. After 40, ours are spread so that 50 more fill that time.
const windowMilliseconds = 30_000;
const quickWrites = 40;
const pauseMilliseconds = 600;
const longestKeptText = 500_000; // Browsers limit an entry's size.
const mostEntries = 100; // No browser's history is longer.
const latestKey = "max2048.latest";

/**
 * The history may lag behind the work, or have no room for it. So the work of each entry is also kept
 * here until the page is left, and the latest work in the session's storage, which outlasts a reload.
 * @type {Map<string, Work>}
 */
const kept = new Map();

/** @typedef {{id?: string, link: string, work?: Partial<Work>}} Entry */
/** @type {{entry: Entry, isNew: boolean}[]} those that are yet to be written, in order */
let pending = [];
/** @type {number[]} */
let writtenAt = [];
let timer = 0;
/** @type {Entry} the last that was saved or opened */
let last = { link: "" };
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

/**
 * @param {string} id
 * @param {Work} work
 */
function keep(id, work) {
  kept.delete(id);
  kept.set(id, work);
  for (const old of [...kept.keys()].slice(0, -mostEntries)) kept.delete(old);
  try {
    sessionStorage.removeItem(latestKey);
    sessionStorage.setItem(latestKey, JSON.stringify({ id, work }));
  } catch {
    // Storage is blocked or full, so a reload has only the history.
  }
}

/**
 * @param {Entry | null} entry
 * @returns {Partial<Work> | undefined}
 */
function workOf(entry) {
  if (!entry) return undefined;
  let latest;
  try {
    latest = JSON.parse(sessionStorage.getItem(latestKey) ?? "null");
  } catch {
    // Storage is blocked.
  }
  const isLatest = entry.id !== undefined && latest?.id === entry.id;
  return kept.get(entry.id ?? "") ?? (isLatest ? latest.work : entry.work);
}

/**
 * Saves the work at once. The link follows when the text has been read.
 * @param {boolean} isSettled
 */
export function save(isSettled) {
  // A link that cannot be opened stays in the address until the next edit, to be mended.
  if (isOpening || state.linkProblem) return;
  const work = currentWork();
  const link = isSettled ? (view.game?.reading.link ?? "") : last.link;
  const isNew = state.entry !== last.id;
  const old = kept.get(state.entry);
  const isKept = old !== undefined && Object.entries(work).every(([key, value]) => value === Reflect.get(old, key));
  if (isKept && !isNew && link === last.link) return;

  keep(state.entry, work);
  last = { id: state.entry, link, work: work.text.length > longestKeptText ? undefined : work };
  const waiting = pending.at(-1);
  if (waiting && !isNew) waiting.entry = last;
  else pending.push({ entry: last, isNew });
  flush();
}

/**
 * @param {string} link
 * @returns {Promise<Partial<typeof state>>}
 */
async function openLink(link) {
  try {
    return link ? { ...(await ask("open", { text: link })), index: 0 } : {};
  } catch (error) {
    return { text: "", linkProblem: problemOf(error) };
  }
}

/** Takes up the work that the history has kept for this address, or else opens its link. */
export async function open() {
  [pending, isOpening] = [[], true];
  const link = location.hash.slice(1);
  const id = history.state?.id ?? newEntry();
  const work = workOf(history.state) ?? (await openLink(link));
  kept.delete(id); // so that the entry is written, even if nothing changes
  [last, isOpening] = [{ id, link }, false];
  change({ ...work, entry: id, gesture: "", isDepthBad: false });
}
