// By default Arimo: free, with Arial's metrics, so a browser that has either lays out as we do.
import { create, type Font } from "fontkit";
import { InputError } from "../../lib/basics/errors";
import { ARIMO_FILES, readFont } from "./font-files";

interface Face {
  bold?: boolean;
  italic?: boolean;
}

/** The files of the regular, bold, italic and bold italic faces. */
export interface Family {
  name: string;
  files: string[];
}

const placeOf = ({ bold, italic }: Face): number => Number(!!bold) + 2 * Number(!!italic);

export const ARIMO: Family = { name: "Arimo", files: ARIMO_FILES };

export const fontFile = (family: Family, face: Face): string => family.files[placeOf(face)];

const opened = new Map<string, { font: Font; widths: Map<string, number> }>();

function open(path: string): { font: Font; widths: Map<string, number> } {
  try {
    const font = opened.get(path)?.font ?? create(readFont(path));
    if (!("layout" in font)) throw new Error("it is a collection of fonts");
    return opened.get(path) ?? opened.set(path, { font, widths: new Map() }).get(path)!;
  } catch (error) {
    throw new InputError(
      `${path}: this font cannot be read (${(error as Error).message}). Give a .ttf or .otf file.`,
    );
  }
}

/** An author's own files. The regular face stands in for any that is missing. */
export function familyOf(paths: string | string[] = []): Family {
  const faces = [paths].flat().map((path) => {
    const { familyName: name, subfamilyName: style, type } = open(path).font;
    if (/WOFF/.test(type))
      throw new InputError(`${path}: this is a web font. Give a .ttf or .otf file.`);
    return {
      path,
      name,
      place: placeOf({ bold: /bold/i.test(style), italic: /italic|oblique/i.test(style) }),
    };
  });
  if (faces.length === 0) return ARIMO;
  const other = faces.find(({ name }) => name !== faces[0].name);
  if (other)
    throw new InputError(
      `${other.path} is ${other.name}, not ${faces[0].name}. Give the faces of one font.`,
    );
  const at = (wanted: number): string | undefined =>
    faces.find(({ place }) => place === wanted)?.path;
  return {
    name: faces[0].name,
    files: [0, 1, 2, 3].map((place) => at(place) ?? at(place & 1) ?? at(0) ?? faces[0].path),
  };
}

let current = ARIMO;

/** Text is measured in this family for as long as `work` holds the thread. */
export function measuredIn<Result>(family: Family, work: () => Result): Result {
  current = family;
  try {
    return work();
  } finally {
    current = ARIMO;
  }
}

/** The font as it was first read, with the tables that it has decoded since. */
export const fontAt = (path: string): Font => open(path).font;

export function textWidth(text: string, size: number, face: Face = {}): number {
  const { font, widths } = open(fontFile(current, face));
  if (!widths.has(text)) {
    // A browser takes a letter that the font lacks from another font, where it may be an em wide.
    const own = [...text].filter((character) => canDraw(character, current));
    const lacking = [...text].length - own.length;
    widths.set(text, font.layout(own.join("")).advanceWidth / font.unitsPerEm + lacking);
  }
  return widths.get(text)! * size;
}

export const canDraw = (character: string, family: Family): boolean =>
  /[\s\u200b]/.test(character) ||
  open(family.files[0]).font.hasGlyphForCodePoint(character.codePointAt(0)!);
