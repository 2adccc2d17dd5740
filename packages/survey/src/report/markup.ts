/** HTML that `html` has made, in which all text is escaped already. */
export class Markup {
  constructor(readonly source: string) {}
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function sourceOf(part: Part): string {
  if (part instanceof Markup) return part.source;
  if (typeof part === "object") return part.map(sourceOf).join("");
  if (part === false || part === undefined) return "";
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template in which every value stays text, unless it is `Markup`. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.map((text, index) => text.replace(/\n\s*/g, "\n") + sourceOf(parts[index])).join(""));
}

export function figure(value: number, digits = 0): string {
  return value.toLocaleString("en", { maximumFractionDigits: digits }).replace(/^-0$/, "0");
}

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
