// node our-petrie.mjs PEOPLE MEETINGS
import { petrie } from "outnumbered";

const [people, meetings] = process.argv.slice(2).map(Number);
const chances = [1, 0.8, 0.6, 0.4, 0.2, 0, 0, 0, 0, 0];
const model = {
  groups: { men: { size: 0.8 * people, chances }, women: { size: 0.2 * people, chances } },
  meetings,
  meetingSizes: [2, 2, 2, 3, 3, 4, 5, 6, 7, 8],
  rule: petrie.rules.asPublished,
};

// As numba is compiled before its clock starts.
petrie.runs({ ...model, meetings: 100_000 }, { seed: 0, count: 3 });
const start = process.cpuUsage();
const [, women] = petrie.runs(model, { seed: 1, count: 1 });
const { user, system } = process.cpuUsage(start);
const exact = petrie.expected(model).women;
console.log(
  JSON.stringify({
    rate: meetings / ((user + system) / 1e6),
    heard: women.perPerson / meetings,
    exact: exact / meetings,
  }),
);
