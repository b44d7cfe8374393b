// danfojs asks for an xlsx with known vulnerabilities. It gets the maintained one that we read with.
const { readFileSync, writeFileSync } = require("node:fs");

const sheets = () => require("@e965/xlsx");

module.exports = {
  read: (...given) => sheets().read(...given),
  readFile: (path, options) => sheets().read(readFileSync(path), options),
  writeFile: (book, path, options) =>
    writeFileSync(path, sheets().write(book, { bookType: "xlsx", ...options, type: "buffer" })),
  get utils() {
    return sheets().utils;
  },
};
