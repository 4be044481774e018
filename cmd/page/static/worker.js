// Runs cmd/page/wasm, which takes over this worker's messages.
import "./wasm_exec.js";

async function run() {
  const go = new (Reflect.get(globalThis, "Go"))();
  const response = await fetch("solver.wasm"); // not streamed, as some hosts send the wrong type
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  await go.run(instance);
  throw new Error("the solver has exited");
}

run().catch(reportError);
