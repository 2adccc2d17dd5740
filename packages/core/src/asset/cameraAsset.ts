import type { ParameterInfo } from "../contracts/parameters.js";
import { Faults, readValue } from "../json/jsonNode.js";
import { readText } from "../json/jsonText.js";
import { AssetCompiler } from "./assetCompiler.js";
import type { AssetTypes } from "./assetTypes.js";
import { page } from "./assetWatcher.js";
import type { AssetDefinition } from "./definition.js";

/** JSON text, a plain object, or an asset that is already parsed. */
export type CameraAssetSource = string | object | CameraAsset;

/** A director with its rigs, checked and compiled. It never changes, so many contexts can share it. */
export class CameraAsset {
  readonly parameters: Readonly<Record<string, ParameterInfo>>;

  /** @internal */
  constructor(
    /** @internal */
    readonly _definition: AssetDefinition,
    /** @internal */
    readonly _types: AssetTypes,
  ) {
    const parameters = Object.fromEntries(_definition.parameters);
    this.parameters = Object.freeze(Object.setPrototypeOf(parameters, null) as typeof parameters);
    Object.freeze(this);
  }

  /** A fresh copy of the asset as plain data. */
  toJSON(): Record<string, unknown> {
    return JSON.parse(JSON.stringify(readText(this._definition.text, new Faults()))) as Record<string, unknown>;
  }
}

/** An asset that is compiled already keeps the types that it was compiled with. */
export function compileAsset(source: CameraAssetSource, types: AssetTypes): CameraAsset {
  return (page.gameplayCameraFiles?.compileNewest(source, types, compile) as CameraAsset) ?? compile(source, types);
}

function compile(source: CameraAssetSource, types: AssetTypes): CameraAsset {
  if (source instanceof CameraAsset) return source;
  const text = typeof source === "string" ? source.replace(/^\ufeff/, "") : undefined;
  const faults = new Faults(text);
  const root = text === undefined ? readValue(source, faults) : readText(text, faults);
  const definition = new AssetCompiler(faults, types).compile(root);
  definition.text = text ?? JSON.stringify(root);
  return new CameraAsset(definition, types);
}
