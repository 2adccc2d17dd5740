import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import type { CameraAsset } from "babylon-gameplay-cameras/core";
import { UsageError } from "./files.js";

const HEADING = "// Written by gameplay-cameras from the asset beside it. Edit that, not this.";

/** A string literal. JSON leaves two characters as they are that TypeScript counts as ending a line. */
const literal = (name: string): string =>
  JSON.stringify(name).replace(/[\u2028\u2029]/g, (character) => `\\u${character.charCodeAt(0).toString(16)}`);

function declarationOf(asset: CameraAsset): string {
  const parameters = Object.entries(asset.parameters).map(([name, { type }]) => `    ${literal(name)}: "${type}";\n`);
  const rigs = Object.keys(asset.toJSON().rigs ?? {}).map(literal);
  return `${HEADING}
import type { TypedAssetSource } from "babylon-gameplay-cameras/core";

export type Names = {
  parameters: {
${parameters.join("")}  };
  rigs: ${rigs.join(" | ") || "never"};
};

declare const asset: TypedAssetSource<Names>;
export default asset;
`;
}

/** Writes where TypeScript looks: `hero.camera.d.json.ts` for `hero.camera.json`. Gives that path. */
export function writeDeclaration(file: string, asset: CameraAsset): string {
  const { dir, name, ext } = parse(file);
  if (!ext) throw new UsageError('A declaration needs a file whose name has an ending, such as ".json".');
  const path = join(dir, `${name}.d${ext}.ts`);
  const text = declarationOf(asset);
  // Git may have changed its line endings.
  const old = existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : undefined;
  if (old && !old.includes(HEADING)) throw new UsageError(`${path}: This was written by hand, so it is left alone.`);
  try {
    if (text !== old) writeFileSync(path, text);
  } catch (error) {
    throw new UsageError(`${path}: ${(error as Error).message}`);
  }
  return path;
}
