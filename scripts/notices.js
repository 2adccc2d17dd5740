import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./project.js";

/** @param {string} folder @param {string} name */
function licenceOf(folder, name) {
  // Its package leaves the text out.
  if (name === "draco3dgltf") return readFileSync(join(root, "scripts/dracoLicence.txt"), "utf8");
  const file = readdirSync(join(root, folder)).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${folder} has no licence file, so it cannot be bundled.`);
  return readFileSync(join(root, folder, file), "utf8");
}

/**
 * The licence of each package that some files are from.
 * @param {string[]} files
 */
export function noticesOf(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const name = folder.replace(/^.*node_modules\//, "");
    return `/*! This file includes ${name}.\n\n${licenceOf(folder, name)}*/\n`;
  });
  return notices.join("");
}
