// node our-rooms.mjs SEATS FILE: reads a made-up attendance list, solves it and simulates it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { loadAttendance, petrie } from "outnumbered";

const seats = Number(process.argv[2]);
const path = process.argv[3];
const group = (share) => ({ size: (share * seats) / 50, chances: [0] });
const rule = petrie.rules.notOutnumbered;
const groups = { men: group(0.75), women: group(0.25) };
const rows = petrie
  .minutes({ groups, meetings: seats / 5, meetingSizes: [2, 3, 5, 10], rule }, { seed: 1 })
  .map(({ meeting, person, group }) => `Meeting ${meeting},Person ${person},${group}\n`);
writeFileSync(path, `meeting,person,group\n${rows.join("")}`);

const print = console.log;
console.log = () => {};
const start = performance.now();
const model = { ...(await loadAttendance(path)), rule, chance: 0.3 };
const exact = petrie.expected(model);
const run = petrie.runs(model, { seed: 1, count: 1 }).find(({ group }) => group === "women");
assert(Math.abs(run.perPerson / exact.women - 1) < 0.05);
print(JSON.stringify({ seconds: (performance.now() - start) / 1000 }));
