// Runs before a solution, so that it finds its input as it would on the judge.
const fs = require("fs");

// The judge runs Linux, where /dev/stdin exists, and takes ./dev/stdin and dev/stdin for the same.
const isStdin = (path) => /^(\.?\/)?dev\/stdin$/.test(path);
for (const name of ["readFileSync", "readFile"]) {
  const read = fs[name];
  fs[name] = (path, ...rest) => read(isStdin(path) ? 0 : path, ...rest);
}
const { createReadStream } = fs;
fs.createReadStream = (path, options) => {
  const stream = isStdin(path) ? { ...(typeof options === "string" ? { encoding: options } : options), fd: 0 } : options;
  return createReadStream(path, stream);
};
Object.defineProperty(process, "platform", { value: "linux" });
