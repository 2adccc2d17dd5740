import { describeUnknown, quote } from "./names.js";

/** Refuses options that would otherwise be ignored without a word: a misspelt key, or something else in their place. */
export function checkKeys<T extends object>(call: string, options: T, known: readonly (keyof T & string)[]): void {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${call}: Expected options, not ${quote(options)}.`);
  }
  for (const [key, value] of Object.entries(options)) {
    if (value === undefined || known.includes(key as never)) continue;
    throw new TypeError(`${call}: ${describeUnknown("option", key, known)}`);
  }
}
