import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { findInternalNames } from "./internalNames.js";
import { findNeighbours } from "./neighbourNames.js";
import { readProjectJson, root } from "./project.js";
import { findPublicNames } from "./publicNames.js";

const CAPITALS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** The commonest first, which packs best. */
const SMALL = [..."tesiornalchufpmdgybvkwxjqz"];
/** They start with a capital, so that no member of a user's subclass of a public class is likely to be called the same. */
const SHORT_NAMES = [...CAPITALS, ...CAPITALS.flatMap((first) => [...SMALL, ...CAPITALS].map((next) => first + next))];

/**
 * Gives the internal members of the built modules short names. A game's bundler cannot, as it does not know which they are.
 * Members that never meet on one object share a name, which packs better.
 * @param {import("typescript").Program} program
 * @param {string} dist
 */
export function shortenNames(program, dist) {
  const entries = Object.values(readProjectJson("package.json").exports).flatMap(({ types }) => types ?? []);
  const publicNames = findPublicNames(entries.map((path) => join(root, path)));
  const names = findInternalNames(program, publicNames);
  const modules = readdirSync(dist, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".js"))
    .map((path) => ({ path: join(dist, path), code: readFileSync(join(dist, path), "utf8") }));
  const taken = new Set(modules.flatMap(({ code }) => code.match(/(?<=\.)\w+|\w+(?=:)/g) ?? []));
  const neighbours = findNeighbours(program, publicNames);

  /** @type {Record<string, string>} */
  const mangleCache = Object.create(null);
  const given = new Set();
  for (const name of names) {
    const { others, isInPublicClass, isProbed } = neighbours(name);
    const near = new Set([...others].map((other) => mangleCache[other] ?? other));
    const choices = isInPublicClass || isProbed ? SHORT_NAMES : [...SMALL, ...SHORT_NAMES];
    const short = choices.find((each) => !taken.has(each) && !(isProbed ? given : near).has(each));
    if (!short) throw new RangeError("There are more internal names than short ones.");
    given.add((mangleCache[name] = short));
    if (isProbed) taken.add(short);
  }
  const mangleProps = new RegExp(`^(${names.join("|")})$`);
  for (const { path, code } of modules) writeFileSync(path, transformSync(code, { mangleProps, mangleCache }).code);
}
