// Starts the solver, and joins the parts of the page to its state.
import * as address from "./address.js";
import * as answer from "./answer.js";
import { element } from "./dom.js";
import * as engine from "./engine.js";
import * as form from "./form.js";
import * as game from "./game.js";
import { change, drawWith, state } from "./state.js";
import { firstLanguage, remember, speak } from "./words.js";

/** @param {boolean} isSettled */
function draw(isSettled) {
  const focused = document.activeElement;
  const section = focused?.closest("section");
  speak(state.language);
  form.draw(isSettled);
  address.save(isSettled);
  if (!isSettled) return;
  element("app").hidden = false;
  document.getElementById("loading")?.remove();
  answer.draw();
  game.draw();
  // The focus stays near a control that has gone.
  if (focused?.getClientRects().length === 0) section?.focus({ preventScroll: true });
}

/** @param {(cause: unknown) => void} onFailure */
export async function start(onFailure) {
  await engine.start(onFailure);
  form.listen(await engine.ask("limits", {}));
  answer.listen();
  game.listen();
  element("language").onclick = () => {
    change({ language: state.language === "en" ? "ko" : "en" });
    remember(state.language);
  };
  window.onpopstate = address.open;
  drawWith(draw);
  change({ language: firstLanguage() });
  await address.open();
}
