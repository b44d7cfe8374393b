// Ian Gent's model. Speakers are drawn in proportion to their chances, targets evenly.
import { total } from "../basics/lists";
import { type Random } from "../basics/random";
import { meanChance, type People, population, type QuotaModel } from "./model";

/** The share of all remarks that each group makes. A group with no one to address makes none. */
function shares({ groups }: QuotaModel): number[] {
  const everyone = population(groups);
  const weights = Object.values(groups).map((group) =>
    group.size > 0 && group.size < everyone ? group.size * meanChance(group) : 0,
  );
  return weights.map((weight) => weight / total(weights) || 0);
}

export function spendQuota(model: QuotaModel, { sizes, heard }: People, random: Random): void {
  const share = shares(model);
  const upTo = share.map((_, group) => total(share.slice(0, group + 1)));
  const first = sizes.map((_, group) => total(sizes.slice(0, group)));
  for (let remark = 0; remark < model.remarks && total(share) > 0; remark++) {
    const draw = random() * total(share);
    const speaker = upTo.findIndex((limit) => draw < limit);
    const other = Math.floor(random() * (heard.length - sizes[speaker]));
    heard[other < first[speaker] ? other : other + sizes[speaker]]++;
  }
}

export function expectedFromQuota(model: QuotaModel): number[] {
  const sizes = Object.values(model.groups).map(({ size }) => size);
  const perTarget = shares(model).map(
    (share, group) => share && (model.remarks * share) / (total(sizes) - sizes[group]),
  );
  return sizes.map((size, listener) =>
    size ? total(perTarget.filter((_, speaker) => speaker !== listener)) : NaN,
  );
}
