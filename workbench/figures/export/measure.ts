// Plotly's questions about sizes are answered from the font, because jsdom lays nothing out and a
// browser may have other fonts.
import type { DOMWindow } from "jsdom";
import { textWidth } from "../fonts";

type Point = [x: number, y: number];

/** Arimo's height above and below the baseline, in font sizes. */
const ASCENT = 0.905;
const DESCENT = 0.212;

function inherited(element: Element | null, property: string): string {
  if (!element) return "";
  const own =
    (element as SVGElement).style?.getPropertyValue(property) || element.getAttribute(property);
  return own || inherited(element.parentElement, property);
}

function fontSize(element: Element | null): number {
  if (!element) return 12;
  const size = (element as SVGElement).style?.getPropertyValue("font-size");
  if (size?.endsWith("%")) return (parseFloat(size) / 100) * fontSize(element.parentElement);
  return parseFloat(size) || fontSize(element.parentElement);
}

function lengthOf(node: Node): number {
  if (node.nodeType !== node.TEXT_NODE)
    return [...node.childNodes].reduce((sum, child) => sum + lengthOf(child), 0);
  const parent = node.parentElement;
  const bold = /bold|[6-9]00/.test(inherited(parent, "font-weight"));
  return textWidth(node.textContent!, fontSize(parent), {
    bold,
    italic: inherited(parent, "font-style") === "italic",
  });
}

const number = (element: Element, name: string): number =>
  parseFloat(element.getAttribute(name) ?? "") || 0;

const corners = (x: number, y: number, width: number, height: number): Point[] => [
  [x, y],
  [x + width, y],
  [x, y + height],
  [x + width, y + height],
];

function textCorners(text: Element): Point[] {
  const lines = [...text.querySelectorAll("tspan.line")];
  const size = fontSize(text);
  const before = { middle: 0.5, end: 1 }[inherited(text, "text-anchor")] ?? 0;
  return (lines.length ? lines : [text]).flatMap((line) => {
    const width = lengthOf(line);
    const baseline =
      number(text, "y") +
      number(line, "dy") * (/em/.test(line.getAttribute("dy") ?? "") ? size : 1);
    return corners(
      number(text, "x") - before * width,
      baseline - ASCENT * size,
      width,
      (ASCENT + DESCENT) * size,
    );
  });
}

function transformed(element: Element, points: Point[]): Point[] {
  const steps = [...(element.getAttribute("transform") ?? "").matchAll(/(\w+)\(([^)]*)\)/g)];
  return steps.reduceRight((moved, [, kind, list]) => {
    const numbers = list.split(/[\s,]+/).map(Number);
    const [a, b = kind === "scale" ? numbers[0] : 0, c = 0] = numbers;
    const cos = Math.cos((a * Math.PI) / 180);
    const sin = Math.sin((a * Math.PI) / 180);
    return moved.map(([x, y]): Point => {
      if (kind === "rotate")
        return [b + (x - b) * cos - (y - c) * sin, c + (x - b) * sin + (y - c) * cos];
      return kind === "scale" ? [x * a, y * b] : [x + a, y + b];
    });
  }, points);
}

function outline(element: Element): Point[] {
  if (["text", "tspan"].includes(element.localName))
    return element.textContent ? textCorners(element) : [];
  if (element.localName === "rect") {
    return corners(
      number(element, "x"),
      number(element, "y"),
      number(element, "width"),
      number(element, "height"),
    );
  }
  return [...element.children].flatMap((child) => transformed(child, outline(child)));
}

function box(points: Point[]): DOMRect {
  const [xs, ys] = [0, 1].map((axis) => (points.length ? points.map((point) => point[axis]) : [0]));
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  const right = Math.max(...xs);
  const bottom = Math.max(...ys);
  return {
    x: left,
    y: top,
    left,
    top,
    right,
    bottom,
    width: right - left,
    height: bottom - top,
  } as DOMRect;
}

/** Plotly measures only the shafts of arrows, which are straight. */
function shaftOf(path: Element): { x: number; y: number; dx: number; dy: number } {
  const [x, y, toX, toY] = path.getAttribute("d")!.slice(1).split(/[L,]/).map(Number);
  return { x, y, dx: toX - x, dy: toY - y };
}

export function teachMeasuring(window: DOMWindow): void {
  Object.assign(window.SVGElement.prototype, {
    getBBox(this: Element): DOMRect {
      return box(outline(this));
    },
    getComputedTextLength(this: Element): number {
      return lengthOf(this);
    },
    getTotalLength(this: Element): number {
      const { dx, dy } = shaftOf(this);
      return Math.hypot(dx, dy);
    },
    getPointAtLength(this: Element, length: number): { x: number; y: number } {
      const { x, y, dx, dy } = shaftOf(this);
      const share = length / Math.hypot(dx, dy) || 0;
      return { x: x + share * dx, y: y + share * dy };
    },
    getBoundingClientRect(this: Element): DOMRect {
      let points = this.localName === "svg" ? [] : outline(this);
      points = transformed(this, points);
      for (let element = this.parentElement; element; element = element.parentElement) {
        points = transformed(element, points);
      }
      return box(points);
    },
  });
}
