// Where fonts come from in Node. The pages have a stand-in.
import { readFileSync } from "node:fs";

/** The regular, bold, italic and bold italic faces. */
export const ARIMO_FILES = ["400Regular", "700Bold", "400Regular_Italic", "700Bold_Italic"].map(
  (name) => require.resolve(`@expo-google-fonts/arimo/${name}/Arimo_${name}.ttf`),
);

export const readFont = (path: string): Buffer => readFileSync(path);
