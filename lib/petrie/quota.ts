// Ian Gent's model. Speakers are drawn in proportion to their chances, targets evenly.
import { total } from "../basics/lists";
import { type Random } from "../basics/random";
import { checkpoint } from "../basics/progress";
import { meanChance, type People, population, type QuotaModel } from "./model";

/** Gives each group's share of all the remarks. A group with no one to address makes none. */
function sharesOfRemarks({ groups }: QuotaModel): number[] {
  const everyone = population(groups);
  const weights = Object.values(groups).map((group) =>
    group.size > 0 && group.size < everyone ? group.size * meanChance(group) : 0,
  );
  return weights.map((weight) => weight / total(weights) || 0);
}

/** Makes each of the model's remarks, and adds it to what its target has heard. */
export function spendQuota(model: QuotaModel, { sizes, heard }: People, random: Random): void {
  const share = sharesOfRemarks(model);
  const cumulative = share.map((_, group) => total(share.slice(0, group + 1)));
  const firstMember = sizes.map((_, group) => total(sizes.slice(0, group)));
  for (let remark = 0; remark < model.remarks && total(share) > 0; remark++) {
    checkpoint(remark);
    const draw = random() * total(share);
    const speaker = cumulative.findIndex((limit) => draw < limit);
    // The target is drawn from everyone else, by skipping over the speaker's group.
    const outsider = Math.floor(random() * (heard.length - sizes[speaker]));
    const target = outsider < firstMember[speaker] ? outsider : outsider + sizes[speaker];
    heard[target]++;
  }
}

/** Gives the exact number of remarks that a member of each group can expect to hear. */
export function expectedFromQuota(model: QuotaModel): number[] {
  const sizes = Object.values(model.groups).map(({ size }) => size);
  const perTarget = sharesOfRemarks(model).map((share, group) =>
    share === 0 ? 0 : (model.remarks * share) / (total(sizes) - sizes[group]),
  );
  return sizes.map((size, listener) =>
    size ? total(perTarget.filter((_, speaker) => speaker !== listener)) : NaN,
  );
}
