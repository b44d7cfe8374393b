/** Gives a count with commas between the thousands, such as "12,500", in any locale. */
export const formatCount = (count: number): string => count.toLocaleString("en-US");
