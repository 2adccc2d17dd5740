import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CameraAsset, CameraAssetError, parseCameraAsset, type ParseOptions } from "babylon-gameplay-cameras/core";
import { checkFileSize, type Level, readLevel } from "../../../level/src/index.js";
import { ASSET_LIMIT } from "../check.js";
import { adviceOnTypes, describeIssue, readBytes, readTextFile, UsageError } from "../files.js";

export function readAsset(file: string, types: ParseOptions): CameraAsset {
  try {
    return parseCameraAsset(readTextFile(file, ASSET_LIMIT), types);
  } catch (error) {
    if (error instanceof UsageError) throw new UsageError(`${file}: ${error.message}`);
    if (!(error instanceof CameraAssetError)) throw error;
    const lines = error.issues.map((issue) => describeIssue(file, issue));
    throw new UsageError(`${file}: The asset is faulty.`, [...lines, ...adviceOnTypes(error.issues)]);
  }
}

export async function readLevelFile(file: string): Promise<{ level: Level; sideFiles: string[] }> {
  const sideFiles: string[] = [];
  let size = 0;
  const read = (path: string): Uint8Array => {
    checkFileSize((size += statSync(path, { throwIfNoEntry: false })?.size ?? 0));
    return readBytes(path);
  };
  try {
    const level = await readLevel(read(file), {
      async readSideFile(name) {
        const path = join(dirname(file), name);
        // A device or a pipe has no size to check, and may never end.
        if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
        sideFiles.push(path);
        return read(path);
      },
      readDracoWasm: async () => (await import("draco3dgltf/draco_decoder_gltf.wasm")).default,
    });
    return { level, sideFiles };
  } catch (error) {
    throw new UsageError(`${file}: ${(error as Error).message}`);
  }
}
