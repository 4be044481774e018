// The page's words, in each language.
/** @import { Problem } from "./engine.js" */
import { element } from "./dom.js";

/** @type {(count: number, thing: string) => string} */
const plural = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

const en = {
  otherLanguage: "한국어",
  about: "The largest tile in 2048 with no new tiles, exactly. Baekjoon 12100 (5 moves) and 12094 (10).",
  board: "Board",
  forms: "Paste it from the judge, a spreadsheet or source code.",
  badBoard: "This text cannot be read.",
  badLink: "This link cannot be opened.",
  badLine: "This line cannot be read.",
  size: "New board",
  random: "Random",
  clear: "Empty",
  copy: "Copy",
  copied: "Copied in the judge's format.",
  notCopied: "The browser refused to copy.",
  answer: "Answer",
  depth: "Moves",
  stop: "Stop",
  retry: "Search again",
  searching: "Searching…",
  stopped: "Stopped, not proven:",
  noMove: "No move is needed.",
  findingLine: "Looking for the shortest line…",
  shortestLine: "Shortest line:",
  someLine: "A line, not proven the shortest:",
  firstMoves: "Best tile by first move",
  game: "Watch and play",
  bestLine: "Best line",
  ownLine: "My line",
  edit: "Edit cells",
  zoom: "Zoom",
  start: "Start",
  back: "One move back",
  forward: "One move forward",
  watch: "Watch",
  pause: "Pause",
  left: "left",
  right: "right",
  up: "up",
  down: "down",
  undo: "Undo",
  hint: "Hint",
  bringBack: "Bring back my line",
  lineExample: "LURD, or up, right",
  legend: "Purple is the largest tile, and a blue frame marks a merge.",
  late: "This move is past the limit, and does not count.",
  merged: "merged",
  wasted: "Nothing moved.",
  howToPlay: "Play with the buttons, or click the board and use the arrow keys. In My line, swipes play too.",
  unknown: "Stopped before this was known.",
  undoHint: "Hint: undo.",
  labels: (/** @type {number} */ count) => `Passed over ${plural(count, "line")} with words.`,
  boards: (/** @type {number} */ count) => `The text has ${count} boards. Show number`,
  badDepth: (/** @type {string} */ most) => `The number of moves must be from 0 to ${most}.`,
  best: (/** @type {number} */ depth) => `Best tile within ${plural(depth, "move")}:`,
  between: (/** @type {number} */ low, /** @type {number} */ high) => `at least ${low}, at most ${high}`,
  cell: (/** @type {number} */ row, /** @type {number} */ column) => `row ${row}, column ${column}`,
  badCell: (/** @type {string} */ cell) => `What is typed in ${cell} is no tile, and does not count yet. Tiles are powers of two.`,
  largest: (/** @type {number} */ tile) => `Largest tile: ${tile}.`,
  target: (/** @type {number} */ tile, /** @type {boolean} */ proven) => `The best tile${proven ? "" : " so far"}, ${tile},`,
  made: () => "is made.",
  open: (/** @type {number} */ left) => `is still in reach, with ${plural(left, "move")} left.`,
  /** @type {(left: number) => string} */
  lost: (left) => (left > 0 ? "is out of reach." : "was not made in time: no move is left."),
  nextMove: (/** @type {string} */ move) => `Hint: ${move}.`,
};

/** @type {typeof en} */
const ko = {
  otherLanguage: "English",
  about: "새 블록이 생기지 않는 2048에서 가장 큰 블록을 정확히 구합니다. 백준 12100(5번 이동), 12094(10번).",
  board: "보드",
  forms: "백준 입력, 스프레드시트, 소스 코드에서 그대로 붙여 넣으세요.",
  badBoard: "입력을 읽을 수 없습니다.",
  badLink: "이 링크를 열 수 없습니다.",
  badLine: "이동 순서를 읽을 수 없습니다.",
  size: "새 보드",
  random: "무작위",
  clear: "비우기",
  copy: "복사",
  copied: "백준 입력 형식으로 복사했습니다.",
  notCopied: "브라우저가 복사를 허용하지 않았습니다.",
  answer: "정답",
  depth: "이동 횟수",
  stop: "중지",
  retry: "다시 탐색",
  searching: "탐색 중…",
  stopped: "중지됨, 확정 전:",
  noMove: "이동하지 않아도 됩니다.",
  findingLine: "최단 경로를 찾는 중…",
  shortestLine: "최단 경로:",
  someLine: "찾은 경로(최단이 아닐 수 있음):",
  firstMoves: "첫 이동에 따른 최대 블록",
  game: "경로 보기, 직접 풀기",
  bestLine: "최단 경로",
  ownLine: "내 경로",
  edit: "칸 편집",
  zoom: "확대",
  start: "시작",
  back: "한 수 뒤로",
  forward: "한 수 앞으로",
  watch: "재생",
  pause: "멈춤",
  left: "왼쪽",
  right: "오른쪽",
  up: "위",
  down: "아래",
  undo: "무르기",
  hint: "힌트",
  bringBack: "이전 내 경로 되살리기",
  lineExample: "상하좌우 또는 위, 오른쪽",
  legend: "보라색은 가장 큰 블록, 파란 테두리는 방금 합쳐진 블록입니다.",
  late: "이동 횟수를 넘겨 결과에 포함되지 않습니다.",
  merged: "합쳐짐",
  wasted: "움직인 블록이 없습니다.",
  howToPlay: "버튼으로 움직이거나, 보드를 누른 뒤 방향키를 쓰세요. 내 경로에서는 스와이프로도 움직입니다.",
  unknown: "확인하기 전에 중지되었습니다.",
  undoHint: "힌트: 한 수 무르세요.",
  labels: (count) => `글자가 있는 ${count}줄을 건너뛰었습니다.`,
  boards: (count) => `보드가 ${count}개 있습니다. 볼 번호`,
  badDepth: (most) => `이동 횟수는 0 이상 ${most} 이하여야 합니다.`,
  best: (depth) => `${depth}번 이내에 만드는 최대 블록:`,
  between: (low, high) => `${low} 이상 ${high} 이하`,
  cell: (row, column) => `${row}행 ${column}열`,
  badCell: (cell) => `${cell}의 값은 블록이 아니어서 아직 반영되지 않았습니다. 블록은 2의 거듭제곱입니다.`,
  largest: (tile) => `가장 큰 블록: ${tile}.`,
  target: (tile, proven) => `${proven ? "" : "지금까지 찾은 "}최대 블록 ${tile}:`,
  made: () => "완성했습니다.",
  open: (left) => `아직 만들 수 있습니다. ${left}번 남았습니다.`,
  lost: (left) => (left > 0 ? "이제 만들 수 없습니다." : "이동 횟수 안에 만들지 못했습니다."),
  nextMove: (move) => `힌트: ${move}.`,
};

/** The words of the language in use. */
export let words = en;

/** Gives a problem in the language in use. @param {Problem | undefined} problem */
export const worded = (problem) => problem?.[words === ko ? "ko" : "en"] ?? "";

/** Puts the page's fixed words into a language, unless they are in it. @param {string} language */
export function speak(language) {
  if (document.documentElement.lang === language && !element("language").hidden) return;
  words = language === "ko" ? ko : en;
  document.documentElement.lang = language;
  Object.assign(element("language"), { textContent: words.otherLanguage, lang: language === "ko" ? "en" : "ko", hidden: false });
  element("line").setAttribute("placeholder", words.lineExample);
  for (const [key, word] of Object.entries(words)) {
    if (typeof word !== "string") continue;
    document.querySelectorAll(`[data-word=${key}]`).forEach((node) => (node.textContent = word));
    document.querySelectorAll(`[data-label=${key}]`).forEach((node) => (node.ariaLabel = word));
  }
}

/**
 * Reads the stored choice of language, after storing one if it is given.
 * @param {string} [choice]
 */
export function remember(choice) {
  try {
    if (choice) localStorage.setItem("max2048.language", choice);
    return localStorage.getItem("max2048.language");
  } catch {
    return null; // storage is blocked, so a choice lasts until a reload
  }
}

export function firstLanguage() {
  const language = remember() ?? navigator.languages.find((tag) => /^(en|ko)\b/.test(tag));
  return language?.startsWith("ko") ? "ko" : "en";
}
