// This is no module, so that it runs even where modules cannot: in a file opened from disk.

/** @param {unknown} cause */
function showFailure(cause) {
  console.error(cause);
  document.getElementById("loading")?.remove();
  document.getElementById("failure")?.removeAttribute("hidden");
}

import("./main.js").then((main) => main.start(showFailure)).catch(showFailure);
