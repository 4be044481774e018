// The page's words, in each language.
import { element } from "./dom.js";

/** @type {(count: number, thing: string) => string} */
const plural = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

const en = {
  otherLanguage: "한국어",
  about: "The largest tile in 2048 with no new tiles, exactly. Baekjoon 12100 (5 moves) and 12094 (10).",
  board: "Board",
  forms: "Paste it from the judge, a spreadsheet or source code.",
  badBoard: "This text cannot be read, so the last good board stays.",
  badLink: "This link cannot be opened.",
  badLine: "This line cannot be read.",
  size: "Size",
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
  first_moves: "Best tile by first move",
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
  merged: "merged",
  wasted: "Nothing moved.",
  howToPlay: "Play with the arrow keys, the buttons or swipes.",
  unknown: "Stopped before this was known.",
  undoHint: "Hint: undo.",
  labels: (/** @type {number} */ count) => `Passed over ${plural(count, "line")} with words.`,
  boards: (/** @type {number} */ count) => `The text has ${count} boards. Show number`,
  badDepth: (/** @type {string} */ most) => `The number of moves must be from 0 to ${most}.`,
  best: (/** @type {number} */ depth) => `Best tile within ${plural(depth, "move")}:`,
  between: (/** @type {number} */ low, /** @type {number} */ high) => `at least ${low}, at most ${high}`,
  cell: (/** @type {number} */ row, /** @type {number} */ column) => `row ${row}, column ${column}`,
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
  badBoard: "입력을 읽을 수 없어 이전 보드를 그대로 둡니다.",
  badLink: "이 링크를 열 수 없습니다.",
  badLine: "이동 순서를 읽을 수 없습니다.",
  size: "크기",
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
  first_moves: "첫 이동에 따른 최대 블록",
  game: "경로 보기, 직접 풀기",
  bestLine: "최적 경로",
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
  merged: "합쳐짐",
  wasted: "움직인 블록이 없습니다.",
  howToPlay: "방향키, 버튼, 스와이프로 직접 움직여 보세요.",
  unknown: "확인하기 전에 중지되었습니다.",
  undoHint: "힌트: 한 수 무르세요.",
  labels: (count) => `글자가 있는 ${count}줄을 건너뛰었습니다.`,
  boards: (count) => `보드가 ${count}개 있습니다. 볼 번호`,
  badDepth: (most) => `이동 횟수는 0 이상 ${most} 이하여야 합니다.`,
  best: (depth) => `${depth}번 이내에 만드는 최대 블록:`,
  between: (low, high) => `${low} 이상 ${high} 이하`,
  cell: (row, column) => `${row}행 ${column}열`,
  largest: (tile) => `가장 큰 블록: ${tile}.`,
  target: (tile, proven) => `${proven ? "" : "지금까지 찾은 "}최대 블록 ${tile}:`,
  made: () => "완성했습니다.",
  open: (left) => `아직 만들 수 있습니다. ${left}번 남았습니다.`,
  lost: (left) => (left > 0 ? "이제 만들 수 없습니다." : "이동 횟수 안에 만들지 못했습니다."),
  nextMove: (move) => `힌트: ${move}.`,
};

/** The words of the language in use. */
export let words = en;

/** @param {boolean} korean */
function use(korean) {
  words = korean ? ko : en;
  document.documentElement.lang = korean ? "ko" : "en";
  Object.assign(element("language"), { textContent: words.otherLanguage, lang: korean ? "en" : "ko", hidden: false });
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
function stored(choice) {
  try {
    if (choice) localStorage.setItem("max2048.language", choice);
    return localStorage.getItem("max2048.language");
  } catch {
    return null; // storage is blocked, so a choice lasts until a reload
  }
}

/** @param {() => void} onSwitch */
export function chooseLanguage(onSwitch) {
  const language = stored() ?? navigator.languages.find((tag) => /^(en|ko)\b/.test(tag));
  use(language?.startsWith("ko") ?? false);
  element("language").onclick = () => {
    use(words === en);
    stored(document.documentElement.lang);
    onSwitch();
  };
}
