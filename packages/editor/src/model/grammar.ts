import { assetGrammar } from "babylon-gameplay-cameras";

export type GrammarField = typeof assetGrammar.asset;

/** Whether two values spell the same type name or choice, as the library reads them. */
export function isSameWord(a: unknown, b: unknown): boolean {
  const { normalizeWord } = assetGrammar;
  return typeof a === "string" && typeof b === "string" && normalizeWord(a) === normalizeWord(b);
}

/** The field at some keys from the top of an asset. It passes through lists and records to their items. */
export function grammarAt(...keys: string[]): GrammarField {
  return keys.reduce((field, key) => {
    const member = field.fields![key];
    return member.item ?? member;
  }, assetGrammar.asset);
}
