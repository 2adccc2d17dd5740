import type { DirectorDefinition } from "../contracts/defineDirector.js";
import type { Declaration, NodeDefinition } from "../contracts/defineNode.js";
import { normalizeWord } from "../support/names.js";

/** The user's own types. One with the name of a built-in takes its place. */
export interface ParseOptions {
  nodes?: readonly NodeDefinition[];
  directors?: readonly DirectorDefinition[];
}

export const PARSE_KEYS = ["nodes", "directors"] as const;

/** The types that an asset may name, by their names as `normalizeWord` gives them. */
export interface AssetTypes {
  readonly nodes: ReadonlyMap<string, NodeDefinition>;
  readonly directors: ReadonlyMap<string, DirectorDefinition>;
  /** For a "node type" or "director type" that is not here, something better to say than that it is unknown. */
  adviseOn?(kind: string, type: string): string | undefined;
}

export function typeTable<T extends Declaration>(builtIns: readonly T[], own: readonly T[] = []): Map<string, T> {
  return new Map([...builtIns, ...own].map((declaration) => [normalizeWord(declaration.type), declaration]));
}
