import type { Level } from "./level.js";

const LAST = Number.MAX_SAFE_INTEGER;
const modules = import.meta.glob<Level>("./*.level.ts", { eager: true, import: "default" });

/** Every level by name, in the picker's order. */
export const LEVELS: ReadonlyMap<string, Level> = new Map(
  Object.entries(modules)
    .sort(([, a], [, b]) => (a.order ?? LAST) - (b.order ?? LAST) || a.title.localeCompare(b.title))
    .map(([path, level]) => [path.slice("./".length, -".level.ts".length), level]),
);

export const DEFAULT_LEVEL = "third-person";

export function findLevel(name: string): Level {
  const level = LEVELS.get(name);
  if (!level) throw new Error(`There is no level "${name}". The levels are: ${[...LEVELS.keys()].join(", ")}.`);
  return level;
}
