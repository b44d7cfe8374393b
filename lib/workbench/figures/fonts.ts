// Arimo: free, with the same metrics as Arial, so a browser that has either lays out as we do.
import { type Font, openSync } from "fontkit";

interface Face {
  bold?: boolean;
  italic?: boolean;
}

export function fontFile({ bold, italic }: Face): string {
  const name = (bold ? "700Bold" : "400Regular") + (italic ? "_Italic" : "");
  return require.resolve(`@expo-google-fonts/arimo/${name}/Arimo_${name}.ttf`);
}

const loaded: Font[] = [];
const fontOf = (face: Face): Font =>
  (loaded[Number(!!face.bold) + 2 * Number(!!face.italic)] ??= openSync(fontFile(face)) as Font);

const widths = new Map<string, number>();

export function textWidth(text: string, size: number, face: Face = {}): number {
  const [font, key] = [fontOf(face), `${!face.bold} ${!face.italic} ${text}`];
  if (!widths.has(key)) widths.set(key, font.layout(text).advanceWidth / font.unitsPerEm);
  return widths.get(key)! * size;
}

export const canDraw = (character: string): boolean =>
  /[\s\u200b]/.test(character) || fontOf({}).hasGlyphForCodePoint(character.codePointAt(0)!);
