// Small helpers for the document. Text only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is no ${type.name}`);
  return found;
}

/** @param {string} id */
export const element = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Leaves the same text alone, or a screen reader would say it again.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/**
 * Leaves the same value alone, and so the caret too.
 * @param {{value: string}} field
 * @param {string} value
 */
export function fill(field, value) {
  if (field.value !== value) field.value = value;
}

/**
 * Shows a message under a heading; or with no heading, nothing.
 * @param {string} id
 * @param {string} heading
 * @param {string} message
 */
export function showProblem(id, heading, message) {
  element(id).hidden = !heading;
  if (element(id).textContent !== heading + message) {
    element(id).replaceChildren(make("strong", {}, heading), make("span", {}, message));
  }
}

/**
 * Counts the characters that an edit has taken out of a text, and those that it has put in their place.
 * @param {string} before
 * @param {string} after
 */
export function editOf(before, after) {
  const shorter = Math.min(before.length, after.length);
  let same = 0;
  while (same < shorter && before[same] === after[same]) same++;
  for (let back = 1; same < shorter && before.at(-back) === after.at(-back); back++) same++;
  return { removed: before.length - same, added: after.length - same };
}

/**
 * Reports whether one key could have made a text of another. An input method may replace a letter with two.
 * @param {string} before
 * @param {string} after
 */
export function isKeystroke(before, after) {
  const { removed, added } = editOf(before, after);
  return removed <= 1 && added <= 2;
}
