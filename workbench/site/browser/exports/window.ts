// Stands in for figures/export/window.ts: here Plotly draws in the hidden frame that runs this code.
import type { DOMWindow } from "jsdom";
import { teachMeasuring } from "../../../figures/export/measure";

const own = window as unknown as DOMWindow;

teachMeasuring(own);
// A browser keeps its own ways to measure on these narrower kinds, where they would hide ours.
for (const kind of [SVGGraphicsElement, SVGTextContentElement, SVGGeometryElement, SVGPathElement])
  for (const name of ["getBBox", "getComputedTextLength", "getTotalLength", "getPointAtLength"])
    Reflect.deleteProperty(kind.prototype, name);

export const plotlyWindow = (): DOMWindow => own;
