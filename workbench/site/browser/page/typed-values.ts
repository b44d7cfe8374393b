// Reads values that were typed into the parameters cell. The kernel's reader needs all of
// TypeScript, which is too large for a page.
import { type Parameter, parseValue } from "../../../kernel/parameter-values";

/** A text in either kind of quotes, a number, or a comma at the end of a list. */
const PIECES = /"(?:\\.|[^"\\])*"|'[^'\\]*'|[\d.][\d._]*(?:e[+-]?\d+)?|,\s*\]/g;

function asJson(piece: string): string {
  if (piece.startsWith('"')) return piece;
  if (piece.startsWith("'")) return JSON.stringify(piece.slice(1, -1));
  return piece.startsWith(",") ? "]" : String(Number(piece.replaceAll("_", "")));
}

/** Gives the value of a plain literal, if it is of the parameter's type. */
function literalFor(parameter: Parameter, code: string): unknown {
  try {
    const value = JSON.parse(code.replace(PIECES, asJson));
    const json = JSON.stringify(value);
    const checked = parseValue(parameter, typeof value === "string" ? value : json, (path) => path);
    return JSON.stringify(checked) === json ? checked : undefined;
  } catch {
    return undefined;
  }
}

/** Gives every parameter's value, if `typed` differs from `source` in plain values alone. */
export function valuesTypedIn(
  typed: string,
  source: string,
  parameters: Parameter[],
): Map<string, unknown> | undefined {
  const values = new Map<string, unknown>();
  const opening = source.slice(0, parameters[0]?.start);
  const code = typed.trimEnd();
  if (!parameters.length || !code.startsWith(opening)) return undefined;
  let start = opening.length;
  for (const [index, parameter] of parameters.entries()) {
    const next = parameters[index + 1];
    const between = source.trimEnd().slice(parameter.end, next?.start);
    const end = next ? code.indexOf(between, start) : code.length - between.length;
    if (end < start || !code.startsWith(between, end)) return undefined;
    const literal = code.slice(start, end);
    const isSame = literal === source.slice(parameter.start, parameter.end);
    const value = isSame ? parameter.value : literalFor(parameter, literal);
    if (value === undefined) return undefined;
    values.set(parameter.name, value);
    start = end + between.length;
  }
  return values;
}
