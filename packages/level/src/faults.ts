const LONGEST_NAME = 80;

export const damaged = (what: string, cause?: unknown): Error => new Error(`It is damaged: ${what}.`, { cause });

/** A name from the file, in quotes and of a length that fits a message. */
export function quoted(name: string): string {
  return `"${name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name}"`;
}

/** `"a", "b", "c" and 4 more`. */
export function listed(names: readonly string[]): string {
  return names.slice(0, 3).map(quoted).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
}
