import type { ParseOptions } from "../asset/assetTypes.js";
import { type CameraAssetSource, compileAsset } from "../asset/cameraAsset.js";
import type { CameraAssetIssue } from "../json/issues.js";
import { lintAsset } from "../tooling/lint.js";
import { schemaOf } from "../tooling/schema.js";
import { builtInDirectors } from "./builtIns.js";
import { withBuiltIns } from "./parseCameraAsset.js";

/** Warns of likely mistakes in an asset that is valid. For one that is not, it throws as `parseCameraAsset` does. */
export function lintCameraAsset(source: CameraAssetSource, options: ParseOptions = {}): CameraAssetIssue[] {
  const warnings = lintAsset(compileAsset(source, withBuiltIns("lintCameraAsset", options)), builtInDirectors);
  return typeof source === "string" ? warnings : warnings.map(({ path, message }) => ({ path, message }));
}

/** The JSON Schema (draft 7) of an asset in its usual spelling, with the user's own types if they are given. */
export function createAssetSchema(options: ParseOptions = {}): Record<string, unknown> {
  return schemaOf(withBuiltIns("createAssetSchema", options));
}
