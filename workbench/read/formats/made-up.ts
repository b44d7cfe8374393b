// Our made-up samples are known by their names, also once a reader has downloaded one.

export const isSample = (path: string): boolean => /(^|[\\/])made-up-[^\\/]*$/.test(path);
