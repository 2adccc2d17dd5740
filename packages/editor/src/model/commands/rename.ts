import { assetGrammar } from "babylon-gameplay-cameras";
import { insertItem, type JsonPath } from "../jsonEdits.js";
import { type Draft, keyOf, parameterType, type Place, placesOf } from "../places.js";
import {
  labelUses,
  type NameKind,
  nameKindOf,
  parameterUses,
  type Reference,
  rewrite,
  rigUses,
  stateUses,
  tagsOf,
  VARIABLE_PREFIX,
  variableUses,
  zoneUses,
} from "../references.js";
import { checkName, type Edit, existing, firstValid, namesIn, quote, Refusal } from "./edit.js";

/**
 * Renames a rig, parameter, zone or state, or any other member of a record, and every use of it.
 * Given the field in which a node names its variable, it renames the variable.
 */
export function rename(draft: Draft, path: JsonPath, name: string): Edit {
  const place = existing(draft, path);
  const kind = nameKindOf(place);
  const isVariable = kind === "variable";
  if (!isVariable && place.parent?.field.kind !== "record") throw new Refusal("This has no name to change.");
  const old = String(isVariable ? place.node.value : keyOf(place));
  if (name === old) return { text: draft.text, path };

  const places = placesOf(draft);
  const variables = places.filter(({ field }) => field.kind === "variable");
  checkName(kind ?? "member", name, isVariable ? variables.map(({ node }) => node.value) : namesIn(place.parent?.node));
  const tags = kind === "rig" ? tagsOf(places).filter(({ node }) => node.value === old || node.value === name) : [];
  const isOwn = (tag: Place): boolean => tag.path[1] === old;
  if (tags.some((tag) => tag.node.value === name && !isOwn(tag)) && labelUses(places, name).length > 0) {
    throw new Refusal(`${quote(name)} is a tag that transitions use, so they would apply to this rig too.`);
  }
  // Where a tag has the rig's old name, transitions keep that name, and the rig takes the tag.
  const namesakes = tags.filter(({ node }) => node.value === old);
  const labels = kind === "rig" ? labelUses(places, old) : [];
  const declarations: Reference[] = isVariable
    ? variables.filter(({ node }) => node.value === old).map((each) => ({ place: each, within: "value" }))
    : [{ place, within: "key" }];
  const references = [...declarations, ...usesOf(kind, places, place, old), ...(namesakes.length > 0 ? [] : labels)];

  let text = rewrite(draft.text, references, ({ within }) =>
    typeof within === "string" ? quote(name) : inExpression(kind, name),
  );
  const renamed = isVariable ? path : [...path.slice(0, -1), name];
  if (labels.length > 0 && namesakes.length > 0 && !namesakes.some(isOwn)) {
    text = insertItem(text, [...renamed, "tags"], Infinity, old);
  }
  return firstValid(draft, `${quote(old)} cannot be renamed.`, [{ text, path: renamed }]);
}

function usesOf(kind: NameKind | undefined, places: Place[], { path, node }: Place, name: string): Reference[] {
  if (kind === "rig") return rigUses(places, name);
  if (kind === "parameter") return parameterUses(places, name, ["vector", "curve"].includes(parameterType(node)));
  if (kind === "zone") return zoneUses(places, name);
  if (kind === "state") return stateUses(places, path);
  return kind ? variableUses(places, name) : [];
}

/** A name as an expression spells it. */
function inExpression(kind: NameKind | undefined, name: string): string {
  if (kind === "zone") {
    const mark = ["'", '"'].find((each) => !name.includes(each));
    if (mark) return mark + name + mark;
    throw new Refusal("An expression uses this zone, so its name cannot have both kinds of quotation mark.");
  }
  const word = kind === "variable" ? VARIABLE_PREFIX + name : name;
  const [token] = assetGrammar.tokensOf(word);
  if (token?.isName && token.text === word) return word;
  throw new Refusal(
    `An expression uses this ${kind}, so its name must be one word: letters, digits and _, with no digit first.`,
  );
}
