import fc from "fast-check";
import { rules } from "../../../lib/petrie";

/** An arbitrary function of the head counts, one for each salt. */
const arbitraryRule =
  (salt) =>
  ({ group, heads }) =>
    Object.values(heads).reduce(
      (sum, count) => (sum * 31 + count) % 1009,
      salt + group.charCodeAt(0),
    ) %
      3 >
    0;

export const symmetricRules = fc.constantFrom(rules.notOutnumbered, rules.withAlly, rules.anyone);

export const anyRule = fc.oneof(symmetricRules, fc.nat(1000).map(arbitraryRule));

export const communities = ({ groups = 4, size = 12, rule = anyRule } = {}) => {
  const chances = fc.array(
    fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10),
    { minLength: 1, maxLength: 4 },
  );
  const group = fc.record({ size: fc.integer({ min: 1, max: size }), chances });
  return fc
    .tuple(
      fc.array(group, { minLength: 2, maxLength: groups }),
      fc.array(fc.nat(6), { minLength: 1, maxLength: 3 }),
      rule,
    )
    .map(([list, sizes, rule]) => ({
      groups: Object.fromEntries(list.map((each, index) => ["abcdefghij"[index], each])),
      meetings: 60,
      meetingSizes: sizes.map((extra) =>
        Math.min(
          2 + extra,
          list.reduce((sum, { size }) => sum + size, 0),
        ),
      ),
      rule,
    }));
};
