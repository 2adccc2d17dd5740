import { findNodeAtOffset, getNodePath } from "jsonc-parser";
import { compact } from "../../model/jsonEdits.js";
import { descriptionOf, formsAt } from "./schemaLookup.js";
import { treeOf } from "./syntax.js";
import { type AssetTypes, BUILT_IN_TYPES } from "../../model/assetTypes.js";

export interface Help {
  from: number;
  to: number;
  title: string;
  description: string;
  /** The default, limits and choices. */
  facts: string[];
}

/** What the schema says of the key or value at a place in an asset's text. */
export function helpAt(text: string, position: number, types: AssetTypes = BUILT_IN_TYPES): Help | undefined {
  const root = treeOf(text);
  const node = root && findNodeAtOffset(root, position);
  if (!node || node.children) return undefined;
  const path = getNodePath(node);
  while (typeof path.at(-1) === "number") path.pop();
  const forms = formsAt(types, root, path);
  const description = descriptionOf(forms);
  if (!description) return undefined;

  const typeName = path.at(-1) === "type" ? forms.find((form) => form.const)?.const : undefined;
  const facts = forms.flatMap((form) => [
    form.default !== undefined && `Default: ${compact(form.default)}`,
    form.minimum !== undefined && `At least ${form.minimum}`,
    form.maximum !== undefined && `At most ${form.maximum}`,
    !typeName && form.enum !== undefined && `One of: ${form.enum.join(", ")}`,
  ]);
  return {
    from: node.offset,
    to: node.offset + node.length,
    title: String(typeName ?? path.at(-1)),
    description,
    facts: [...new Set(facts.filter((fact) => fact !== false))],
  };
}
