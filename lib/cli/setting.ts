import { refuse } from "../common";

/** "name=value", where the value may hold more equals signs. */
export function splitSetting(text: string): [name: string, value: string] {
  const parts = /^([^=]+)=(.*)$/s.exec(text) ?? refuse("A setting", text, "written name=value");
  return [parts[1].trim(), parts[2]];
}
