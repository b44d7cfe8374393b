// jsdom compiles each selector and builds live lists for it, which took a fifth of an export.
// Nearly all of Plotly's are made of tags and classes, which a plain walk finds far sooner.
import type { DOMWindow } from "jsdom";

/** Behind each element is jsdom's own object, with the same members and none of the checks. */
// eslint-disable-next-line @typescript-eslint/no-require-imports
const { implForWrapper, wrapperForImpl } = require("jsdom/lib/jsdom/living/generated/utils");

type Test = (element: Element) => boolean;

const ELEMENT_NODE = 1;

/** Tags and classes, in lists and as ancestors: "g.trace path, .point". */
const PLAIN = /^(?:\*|[a-z]\w*|\.[\w-]+)(?:(?:, ?| )?\.[\w-]+|(?:, ?| )[a-z]\w*)*$/;

/** The last step describes the element itself, and those before it describe its ancestors. */
function testOf(steps: string[]): Test {
  const [tag, ...classes] = steps.at(-1)!.split(".");
  const isAncestor = steps.length > 1 && testOf(steps.slice(0, -1));
  const isInside = ({ parentElement: parent }: Element): boolean =>
    !isAncestor || (parent !== null && (isAncestor(parent) || isInside(parent)));
  return (element) =>
    (!tag || tag === "*" || element.localName === tag) &&
    classes.every((name) => element.getAttributeNS(null, "class")?.split(" ").includes(name)) &&
    isInside(element);
}

function walk(root: Element, selector: string, most: number): Element[] {
  const found: Element[] = [];
  const tests = selector.split(/, ?/).map((one) => testOf(one.split(" ")));
  const visit = (parent: Element): void => {
    for (let node = parent.firstChild; node && found.length < most; node = node.nextSibling) {
      if (node.nodeType !== ELEMENT_NODE) continue;
      const child = node as Element;
      if (tests.some((test) => test(child))) found.push(wrapperForImpl(child));
      visit(child);
    }
  };
  visit(implForWrapper(root));
  return found;
}

export function quickenSelectors({ Element: { prototype } }: DOMWindow): void {
  const { querySelector, querySelectorAll } = prototype;
  Object.assign(prototype, {
    querySelector(this: Element, selector: string) {
      return PLAIN.test(selector)
        ? (walk(this, selector, 1)[0] ?? null)
        : querySelector.call(this, selector);
    },
    querySelectorAll(this: Element, selector: string) {
      return PLAIN.test(selector)
        ? walk(this, selector, Infinity)
        : querySelectorAll.call(this, selector);
    },
  });
}
