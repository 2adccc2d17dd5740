import { PARSE_KEYS, type ParseOptions, typeTable } from "../asset/assetTypes.js";
import { type CameraAssetSource, compileAsset } from "../asset/cameraAsset.js";
import {
  assetFields,
  curveValueFields,
  directorFields,
  fieldsBeside,
  type GrammarField,
  type GrammarFields,
  nodeFields,
} from "../asset/grammar.js";
import { NAME, TOKEN } from "../expressions/compile.js";
import type { CameraAssetIssue } from "../json/issues.js";
import { normalizeWord } from "../support/names.js";
import { checkKeys } from "../support/options.js";
import { withHelp } from "../tooling/grammarHelp.js";
import { lintAsset } from "../tooling/lint.js";
import { schemaOf } from "../tooling/schema.js";
import { builtInDirectors, builtInNodes } from "./builtIns.js";
import { withBuiltIns } from "./parseCameraAsset.js";

/** Warns of likely mistakes in an asset that is valid. For one that is not, it throws as `parseCameraAsset` does. */
export function lintCameraAsset(source: CameraAssetSource, options: ParseOptions = {}): CameraAssetIssue[] {
  const warnings = lintAsset(compileAsset(source, withBuiltIns("lintCameraAsset", options)), builtInDirectors);
  return typeof source === "string" ? warnings : warnings.map(({ path, message }) => ({ path, message }));
}

/** The JSON Schema (draft 7) of an asset in its usual spelling, with the user's own types if they are given. */
export function createAssetSchema(options: ParseOptions = {}): Record<string, unknown> {
  checkKeys("createAssetSchema", options, PARSE_KEYS);
  // Naming the lists keeps their descriptions in a bundle, which `withBuiltIns` does not.
  return schemaOf({
    nodes: typeTable(builtInNodes, options.nodes),
    directors: typeTable(builtInDirectors, options.directors),
  });
}

interface AssetGrammar {
  /** An asset, down to its nodes and directors. */
  readonly asset: GrammarField;
  /** The keys that every node has, beside the fields of its type. */
  readonly node: GrammarFields;
  /** The keys that every director has, beside the fields of its type. */
  readonly director: GrammarFields;
  /** The keys of a number that is read off a curve. */
  readonly curveValue: GrammarFields;
  /** The keys that may stand beside some fields: `director` beside a pick, and `parameters` beside a rig. */
  fieldsBeside(fields: GrammarFields): GrammarFields;
  /** Two spellings of a type's name, or of a choice, mean the same if this makes them equal. */
  normalizeWord(word: string): string;
  /** The names, numbers, quoted texts and signs of an expression, each with its place in the text. */
  tokensOf(expression: string): { text: string; from: number; to: number; isName: boolean }[];
}

/** The structure of an asset, for editors. It may gain members, keys and kinds. */
export const assetGrammar: AssetGrammar = {
  asset: { kind: "object", description: "", fields: withHelp(assetFields) },
  node: withHelp(nodeFields),
  director: withHelp(directorFields),
  curveValue: withHelp(curveValueFields),
  fieldsBeside: (fields) => withHelp(fieldsBeside(fields)),
  normalizeWord,
  tokensOf: (expression) =>
    [...expression.matchAll(new RegExp(TOKEN, "giy"))].map(({ 0: spaced, 1: text, index }) => {
      const to = index + spaced.length;
      return { text, from: to - text.length, to, isName: NAME.test(text) };
    }),
};
