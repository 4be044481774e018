// Runs before a solution, so that its test for the judge's system holds on any other.
const fs = require("fs");
if (process.platform !== "linux") {
  const read = fs.readFileSync;
  fs.readFileSync = (path, ...rest) => read(path === "/dev/stdin" ? 0 : path, ...rest);
  Object.defineProperty(process, "platform", { value: "linux" });
}
