import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { findInternalNames } from "./internalNames.js";
import { readProjectJson, root } from "./project.js";
import { findPublicNames } from "./publicNames.js";

const CAPITALS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const SMALL = CAPITALS.map((letter) => letter.toLowerCase());
/** They start with a capital, so that no member of a user's subclass is likely to be called the same. */
const SHORT_NAMES = [...CAPITALS, ...CAPITALS.flatMap((first) => [...SMALL, ...CAPITALS].map((next) => first + next))];

/**
 * Gives the internal members of the built modules short names. A game's bundler cannot, as it does not know which they are.
 * @param {import("typescript").Program} program
 * @param {string} dist
 */
export function shortenNames(program, dist) {
  const entries = Object.values(readProjectJson("package.json").exports).flatMap(({ types }) => types ?? []);
  const names = findInternalNames(program, findPublicNames(entries.map((path) => join(root, path))));
  const modules = readdirSync(dist, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".js"))
    .map((path) => ({ path: join(dist, path), code: readFileSync(join(dist, path), "utf8") }));
  const taken = new Set(modules.flatMap(({ code }) => code.match(/(?<=\.)\w+|\w+(?=:)/g) ?? []));
  const free = SHORT_NAMES.filter((name) => !taken.has(name));
  if (names.length > free.length) throw new RangeError("There are more internal names than short ones.");

  const mangleProps = new RegExp(`^(${names.join("|")})$`);
  const mangleCache = Object.fromEntries(names.map((name, index) => [name, free[index]]));
  for (const { path, code } of modules) writeFileSync(path, transformSync(code, { mangleProps, mangleCache }).code);
}
