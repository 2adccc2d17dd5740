import { builtInDirectors, builtInNodes } from "../builtIns.js";
import type { DirectorDefinition } from "../directors/defineDirector.js";
import type { ParameterInfo } from "../fields/parameters.js";
import { checkKeys } from "../options.js";
import type { Declaration, NodeDefinition } from "../rig/defineNode.js";
import { AssetCompiler } from "./assetCompiler.js";
import type { AssetDefinition } from "./definition.js";
import { Faults, readValue } from "./json.js";
import { readText } from "./jsonText.js";
import { normalizeWord } from "./names.js";

/** The user's own types. One with the name of a built-in takes its place. */
export interface ParseOptions {
  nodes?: readonly NodeDefinition[];
  directors?: readonly DirectorDefinition[];
}

export const PARSE_KEYS = ["nodes", "directors"] as const;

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
    readonly _options: ParseOptions,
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

export function typeTable<T extends Declaration>(builtIns: readonly T[], own: readonly T[] = []): Map<string, T> {
  return new Map([...builtIns, ...own].map((declaration) => [normalizeWord(declaration.type), declaration]));
}

/** Checks and compiles an asset. Throws a `CameraAssetError` that lists every fault. */
export function parseCameraAsset(source: CameraAssetSource, options: ParseOptions = {}): CameraAsset {
  checkKeys("parseCameraAsset", options, PARSE_KEYS);
  if (source instanceof CameraAsset) return source;
  const text = typeof source === "string" ? source.replace(/^\ufeff/, "") : undefined;
  const faults = new Faults(text);
  const root = text === undefined ? readValue(source, faults) : readText(text, faults);
  const [nodes, directors] = [[...(options.nodes ?? [])], [...(options.directors ?? [])]];
  const compiler = new AssetCompiler(faults, typeTable(builtInNodes, nodes), typeTable(builtInDirectors, directors));
  const definition = compiler.compile(root);
  definition.text = text ?? JSON.stringify(root);
  return new CameraAsset(definition, { nodes, directors });
}
