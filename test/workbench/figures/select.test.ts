// The reference is jsdom's own search, in a window that we leave alone.
import fc from "fast-check";
import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { quickenSelectors } from "../../../workbench/figures/export/select";

const PAGE = `<svg class="a"><g id="root" class="b">
  <g id="1" class="a b"><path id="2" class="a-b"/><g id="3"><path id="4" class="b"/></g></g>
  <text id="5" class="b a">words<a id="6"/></text><clipPath id="7"><path id="8"/></clipPath>
</g></svg>`;

test("a selector finds the elements that jsdom finds, in the same order", () => {
  const windows = [new JSDOM(PAGE).window, new JSDOM(PAGE).window];
  quickenSelectors(windows[0]);
  const [ours, theirs] = windows.map(({ document }) => document.getElementById("root"));
  const step = fc.constantFrom("*", "g", "path", "text", ".a", ".b", "g.a", ".a.b", "path.a-b");
  const joined = (part, joints) =>
    fc
      .tuple(fc.array(part, { minLength: 1, maxLength: 3 }), fc.constantFrom(...joints))
      .map(([parts, joint]) => parts.join(joint));
  const found = (root, selector) =>
    [root.querySelector(selector), ...root.querySelectorAll(selector)].map((each) => each?.id);
  fc.assert(
    fc.property(joined(joined(step, [" ", " ", " > "]), [",", ", "]), (selector) => {
      expect(found(ours, selector)).toEqual(found(theirs, selector));
    }),
    { seed: 1, numRuns: 500 },
  );
});
