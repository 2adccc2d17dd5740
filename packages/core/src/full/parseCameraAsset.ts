import type { AssetNames, IfNamed, TypedCameraAsset, WithNames } from "../api/typedNames.js";
import { type AssetTypes, PARSE_KEYS, type ParseOptions, typeTable } from "../asset/assetTypes.js";
import { type CameraAsset, type CameraAssetSource, compileAsset } from "../asset/cameraAsset.js";
import { checkKeys } from "../support/options.js";
import { builtInDirectors, builtInNodes } from "./builtIns.js";

/** The built-in types, with the user's own in place of any of the same name. */
export function withBuiltIns(call: string, options: ParseOptions): AssetTypes {
  checkKeys(call, options, PARSE_KEYS);
  return { nodes: typeTable(builtInNodes, options.nodes), directors: typeTable(builtInDirectors, options.directors) };
}

/** Checks and compiles an asset. Throws a `CameraAssetError` that lists every fault. */
export function parseCameraAsset<TNames extends AssetNames = AssetNames>(
  source: CameraAssetSource | WithNames<TNames>,
  options?: ParseOptions,
): IfNamed<TNames, TypedCameraAsset<TNames>, CameraAsset>;
export function parseCameraAsset(source: CameraAssetSource, options: ParseOptions = {}): CameraAsset {
  return compileAsset(source, withBuiltIns("parseCameraAsset", options));
}
