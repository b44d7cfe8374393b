// Slips, and the advice that each must get, both in the kernel and in a page, which checks no types.
export const SETUP = `
  import { chess, frame, petrie, save, sweep } from "outnumbered";
  const five = { size: 5, chances: [0.5] };
  const office = { groups: { men: five, women: five }, meetings: 20, meetingSizes: [3], rule: petrie.rules.anyone };
  const staff = frame(petrie.simulate(office, { seed: 1 }));`;

export const SLIPS = [
  ["sample", /sample is not set\. (Run the cells above first|No cell above sets it)\.$/m],
  ["runs", /runs is not set.*cells? above.*petrie\.runs/],
  ["petrie.expected(office).woman", /no field "woman"\. Did you mean "women"/],
  ["chess.womansView(chess.simulateGames({ seed: 1, games: 5000 })).efect", /mean .effect/],
  ["staff.heard.value", /Did you mean "values"/],
  ['staff.groupBy(["group"])', /Did you mean "groupby"/],
  ["staff.filter((row) => row.heard > 1)", /where\(table, \(row\)/],
  ["staff.heard.maen()", /Did you mean "mean"/],
  ['staff.column("heard").maen()', /Did you mean .mean/],
  ["staff[staff.heard.gt(3)]", /Brackets cannot choose rows here\. Write table\.query/],
  ['staff[staff.column("heard").gt(3)] = staff.heard', /Brackets cannot choose rows/],
  ['staff.groupby(["group"])["heard"]', /\.col\(\["heard"\]\)/],
  ['staff.groupby(["group"]).heard', /\.col\(\["heard"\]\)/],
  ["petrie.simulate(office)", /petrie\.simulate[^]*\{ seed: /],
  ["frame(petrie.simulate(office))", /petrie\.simulate[^]*\{ seed: /],
  ['save({ name: "a", data: [] }, "a.pdf")', /as in[^]*\{ name: /],
  ["sweep([1], async (size) => ({ size }))", /cannot be async.*write a loop/],
  ["petrie.expected({ ...office, rule: (own, others) => own >= others })", /\(\{ own, others \}\)/],
  ["petrie.expected({ ...office, rule: (own) => own >= 2 })", /\(\{ own, others \}\)/],
  ['petrie.ownRule((own, others) => own === others, "ties")', /\(\{ own, others \}\)/],
  ['staff[["group", "heard"]]', /loc\(\{ columns: \[/],
  ["staff.iloc[0]", /round brackets.*iloc\(\{ rows/],
  ["staff.loc[staff.heard.gt(3)]", /round brackets.*loc\(\{ rows/],
  ["staff.loc(staff.heard.gt(3))", /\{ rows: /],
  ["staff[0]", /rowsOf\(table\)\[0\]/],
  ["staff.age", /no column "age"\. Choose from: person/],
  ['staff.sort_values("heard")', /\.sortValues\("age"/],
  ['staff.sortValues({ by: "heard" })', /sortValues\("age"|by its name alone/],
  ['staff.sortValues("heard", ascending = false)', /\{ ascending: /],
  ["staff.group.value_counts()", /Did you mean "valueCounts"/],
  ['staff.column("group").isin(["men"])', /\.includes\(value\)/],
  ["staff.heard.tolist()", /Write \.values/],
  ["staff.group.str.upper()", /\.toUpperCase\(\)/],
  ['staff.query("heard > 3")', /table\.query\(table\.age\.gt\(30\)\)/],
  ['staff.groupby(["group"]).agg("mean")', /\{ age: \["mean", "max"\] \}/],
  ['staff.rename({ columns: { heard: "remarks" } })', /rename\(\{ old: "new" \}\)/],
  ['staff.drop("heard")', /\{ columns: /],
  ["staff.assign({ one: 1 })", /frame\(table, \{/],
  ["len(staff)", /table\.length/],
].map(([slip, advice]) => [[SETUP, slip], advice]);
