// A TypeDoc plugin that writes docs/api.md. It fails if an entry lacks its sentence, an example or
// a default.
import { readFileSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { Comment, Converter, ReflectionKind } from "typedoc";
import { membersOf } from "./members.mjs";

/** An entry comes under the first heading that matches its file. */
const SECTIONS = [
  { heading: "Sexist remarks", files: /\/lib\/petrie\//, prefix: "petrie." },
  { heading: "Chess", files: /\/lib\/chess\//, prefix: "chess." },
  { heading: "Reading data", files: /\/(load[\w-]*|stored)\.ts$/ },
  { heading: "Tables", files: /\/(frame|compare)\.ts$/ },
  { heading: "Figures and text", files: /./ },
];

/** This has what the compiler says of each export, by its reflection. */
const entries = new Map();

function addEntry(context, reflection) {
  if (!reflection.parent.isProject() || ["chess", "petrie"].includes(reflection.name)) return;
  const symbol = context.resolveAliasedSymbol(context.getSymbolFromReflection(reflection));
  const { fileName } = symbol.declarations[0].getSourceFile();
  const section = SECTIONS.find(({ files }) => files.test(fileName));
  const name = (section.prefix ?? "") + reflection.name;
  entries.set(name, { name, section, reflection, ...membersOf(symbol, context) });
}

const code = (text) => `\`${text}\``;
const link = (name) => `[${code(name)}](#${name.replace(".", "").toLowerCase()})`;
const textOf = (parts) => Comment.combineDisplayParts(parts);
const oneLine = (text) => text.replace(/(?<!\n)\n(?!\n|- |\d\. ) */g, " ");

function defaultOf({ comment, isRequired }) {
  // TypeDoc takes a default for code, and fences it.
  const stated = textOf(comment?.getTag("@defaultValue")?.content).replace(/^```ts\n|\n```$/g, "");
  return stated || (isRequired ? "required" : "");
}

function tableOf(rows, { hasDefaults, heading }) {
  const lines = rows.map((row) => [
    row.names.map(code).join(", "),
    defaultOf(row),
    oneLine(textOf(row.comment?.summary)),
  ]);
  return [[heading, "Default", "Meaning"], ["-", "-", "-"], ...lines]
    .map((cells) => `| ${(hasDefaults ? cells : cells.toSpliced(1, 1)).join(" | ")} |`)
    .join("\n");
}

function sentenceOf({ isList, always, sometimes }) {
  const more = sometimes.length ? `, and may have ${sometimes.map(code).join(", ")}` : "";
  return `${isList ? "Each row" : "The result"} has ${always.map(code).join(", ")}${more}.`;
}

function entryOf({ name, reflection, parameters, options, fields, result }, logger) {
  const comments = [reflection, ...(reflection.signatures ?? [])].flatMap(
    (each) => each.comment ?? [],
  );
  const summary = [...new Set(comments.map((each) => oneLine(textOf(each.summary))))].join(" ");
  const examples = new Set(
    comments.flatMap((each) => each.getTags("@example")).map(({ content }) => textOf(content)),
  );
  // A comment that says "the options of `other`" has them listed only there.
  const other = entries.get(/the options of `([\w.]+)`/.exec(summary)?.[1]);
  const elsewhere = (other?.options ?? other?.fields ?? []).flatMap(({ names }) => names);
  const rows = (options ?? fields ?? []).filter(({ names }) => !elsewhere.includes(names[0]));
  const hasDefaults = Boolean(options) || rows.every(defaultOf);

  if (!summary) logger.error(`${name} needs a doc comment.`);
  if (!examples.size && !reflection.kindOf(ReflectionKind.TypeAlias))
    logger.error(`${name} needs an @example.`);
  for (const row of rows) {
    if (!row.comment) logger.error(`${row.names}, of ${name}, needs a doc comment.`);
    if (options && !defaultOf(row))
      logger.error(`${row.names}, of ${name}, needs a @defaultValue.`);
  }
  const hasOptional = rows.some(({ isRequired }) => !isRequired);
  return [
    `### ${name}`,
    parameters && code(`${name}(${parameters.join(", ")})`),
    summary.replace(/(?<=the options of )`([\w.]+)`/, (_, target) => link(target)),
    rows.length &&
      tableOf(rows, {
        heading: options ? "Option" : "Field",
        hasDefaults: hasDefaults && (options || hasOptional),
      }),
    result?.always.length && sentenceOf(result),
    ...examples,
  ];
}

/** Functions come first, then types, each in the order of the alphabet. */
const isType = ({ reflection }) => Number(/^[A-Z]/.test(reflection.name));
const inOrder = (a, b) => isType(a) - isType(b) || a.name.localeCompare(b.name, "en");

function pageOf(logger) {
  const sorted = [...entries.values()].sort(inOrder);
  const contents = [];
  const sections = [];
  for (const section of SECTIONS) {
    const own = sorted.filter((entry) => entry.section === section);
    contents.push(`- **${section.heading}:** ${own.map(({ name }) => link(name)).join(", ")}`);
    sections.push(`## ${section.heading}`, ...own.flatMap((entry) => entryOf(entry, logger)));
  }
  const introduction = readFileSync(new URL("introduction.md", import.meta.url), "utf8");
  return [introduction, contents.join("\n"), ...sections].filter(Boolean).join("\n\n");
}

export function load({ converter, outputs, logger }) {
  converter.on(Converter.EVENT_CREATE_DECLARATION, addEntry);
  outputs.addOutput("reference", async (path) => {
    const style = { ...(await resolveConfig(path)), parser: "markdown" };
    writeFileSync(path, await format(pageOf(logger), style));
  });
}
