import { rules } from "../../../lib/petrie";

export const USUAL = [1, 0.8, 0.6, 0.4, 0.2, 0, 0, 0, 0, 0];
export const RARE = [0.2, 0, 0, 0, 0, 0, 0, 0, 0, 0];

export const blog = (rule = rules.asPublished, run = 1) => ({
  groups: {
    men: { size: 40, chances: run === 1 ? USUAL : RARE },
    women: { size: 10, chances: run === 2 ? RARE : USUAL },
  },
  meetings: 500,
  meetingSizes: [2, 2, 2, 3, 3, 4, 5, 6, 7, 8],
  rule,
});
