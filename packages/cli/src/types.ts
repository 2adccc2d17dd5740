import { parseArgs } from "node:util";
import { CameraAssetError, parseCameraAsset, type ParseOptions } from "babylon-gameplay-cameras/core";
import { ASSET_LIMIT } from "./check.js";
import { writeDeclaration } from "./declarations.js";
import { adviceOnTypes, describeIssue, loadTypes, printable, readTextFile, UsageError } from "./files.js";

/** Gives the exit code for one file. */
function declare(file: string, ownTypes: ParseOptions): number {
  try {
    console.log(printable(writeDeclaration(file, parseCameraAsset(readTextFile(file, ASSET_LIMIT), ownTypes))));
    return 0;
  } catch (error) {
    if (!(error instanceof CameraAssetError || error instanceof UsageError)) throw error;
    const issues = error instanceof CameraAssetError ? error.issues : [{ path: "", message: error.message }];
    for (const issue of issues) console.error(describeIssue(file, issue));
    for (const line of adviceOnTypes(issues)) console.error(line);
    return error instanceof CameraAssetError ? 1 : 2;
  }
}

export async function types(args: string[]): Promise<number> {
  const { values, positionals: files } = parseArgs({
    args,
    options: { types: { type: "string" } },
    allowPositionals: true,
  });
  if (files.length === 0) throw new UsageError("types needs at least one file.");
  if (files.includes("-")) throw new UsageError("types writes beside each file, so it cannot take standard input.");
  const ownTypes = await loadTypes(values.types);
  return Math.max(...files.map((file) => declare(file, ownTypes)));
}
