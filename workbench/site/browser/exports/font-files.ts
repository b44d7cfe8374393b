// Stands in for figures/font-files.ts: here the fonts are part of the script.
import regular from "@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf";
import italic from "@expo-google-fonts/arimo/400Regular_Italic/Arimo_400Regular_Italic.ttf";
import bold from "@expo-google-fonts/arimo/700Bold/Arimo_700Bold.ttf";
import boldItalic from "@expo-google-fonts/arimo/700Bold_Italic/Arimo_700Bold_Italic.ttf";

const FONTS: Record<string, Uint8Array> = { regular, bold, italic, boldItalic };

export const ARIMO_FILES = Object.keys(FONTS);

export const readFont = (path: string): Buffer => Buffer.from(FONTS[path]);
