// Three remedies: educating a group, recruiting to it, and speaking up against remarks.
import { refuse } from "../basics/errors";
import { range } from "../basics/lists";
import { pick, type Random } from "../basics/random";
import type { Watcher } from "./meetings";
import { chancesInUse, evenGroup, type Groups, type People, population } from "./model";

/** Gives the groups with the chances of the named one lowered by the fraction `by`. */
export function educated(groups: Groups, name: string, by: number): Groups {
  const { size, chances } = groups[name];
  return { ...groups, [name]: { size, chances: chances.map((chance) => chance * (1 - by)) } };
}

/**
 * Gives the groups with the named one at this share of the same total. The others divide the
 * remaining places in proportion to their sizes, and every group keeps its mean chance.
 */
export function recruited(groups: Groups, recruiting: string, share: number): Groups {
  const wanted = Math.round(share * population(groups));
  let placesLeft = population(groups) - wanted;
  let othersLeft = population(groups) - groups[recruiting].size;
  if (placesLeft > 0 && othersLeft === 0) refuse("recruit.share", share, "1 with no other group");
  const resized = { ...groups };
  for (const [name, group] of Object.entries(groups)) {
    let size = wanted;
    if (name !== recruiting) {
      size = group.size === 0 ? 0 : Math.round((placesLeft * group.size) / othersLeft);
      placesLeft -= size;
      othersLeft -= group.size;
    }
    if (size !== group.size) resized[name] = evenGroup(size, chancesInUse(group));
  }
  return resized;
}

/**
 * People may object to a remark: as a target, from another group, or as an ally, from the speaker's
 * own. This follows Momennejad, Sinclair and Cikara (2019), doi:10.1101/776211.
 */
export interface SpeakUp {
  /** Everyone draws from these lists one chance of objecting as a target, and one as an ally. */
  targets: number[];
  allies: number[];
  /** What a speaker's chance is multiplied by after a remark. If both kinds object, both apply. */
  unchallenged: number;
  byTarget: number;
  byAlly: number;
}

/**
 * Gives everyone their chances of objecting, and returns two functions. After a meeting, `watch`
 * lets those present object, and changes each speaker's chance. `welcome` draws a newcomer's
 * chances of objecting.
 */
export function objections(
  settings: SpeakUp,
  { group, chance }: People,
  random: Random,
): { watch: Watcher; welcome: (person: number) => void } {
  const asTarget = new Float64Array(group.length);
  const asAlly = new Float64Array(group.length);
  const welcome = (person: number): void => {
    asTarget[person] = pick(settings.targets, random());
    asAlly[person] = pick(settings.allies, random());
  };
  range(group.length).forEach(welcome);
  const watch: Watcher = (size, present, remarked) => {
    for (let seat = 0; seat < size; seat++) {
      if (!remarked[seat]) continue;
      const speaker = present[seat];
      // Once one target has objected, no other is asked. The same goes for allies.
      let targetObjects = false;
      let allyObjects = false;
      for (let other = 0; other < size; other++) {
        const person = present[other];
        if (group[person] !== group[speaker]) targetObjects ||= random() < asTarget[person];
        else if (person !== speaker) allyObjects ||= random() < asAlly[person];
      }
      const byTarget = targetObjects ? settings.byTarget : 1;
      const byAlly = allyObjects ? settings.byAlly : 1;
      const factor = targetObjects || allyObjects ? byTarget * byAlly : settings.unchallenged;
      chance[speaker] = Math.min(1, chance[speaker] * factor);
    }
  };
  return { watch, welcome };
}
