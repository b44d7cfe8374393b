/** Wraps one of tslab's internal functions, which is why its version is pinned exactly. */
export function mend<Holder, Name extends keyof Holder>(
  holder: Holder,
  name: Name,
  wrap: (original: Holder[Name]) => Holder[Name],
): void {
  holder[name] = wrap(holder[name]);
}
