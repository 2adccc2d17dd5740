import ts from "typescript";
import { groupMembers, sealedTypeOf } from "./groupMembers.js";
import { isInStoredTable } from "./storedKeys.js";
import { nodesIn, ownFilesOf, sidesOf } from "./syntax.js";

/** @typedef {import("./memberGroups.js").Group} Group */

const CAPITALS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** The commonest first, which packs best. */
const SMALL = [..."tesiornalchufpmdgybvkwxjqz"];
/** They start with a capital, so that no member of a user's subclass of a public class is likely to be called the same. */
const SHORT_NAMES = [...CAPITALS, ...CAPITALS.flatMap((first) => [...SMALL, ...CAPITALS].map((next) => first + next))];

/**
 * Finds short names for the internal members of classes. A game's bundler cannot, as it does not know which they are.
 * `edits` give each a name that no other has, so that the result can be type-checked, and `shortNames` maps those
 * to the short ones.
 * @param {ts.Program} program
 * @param {(declaration: ts.Declaration) => boolean} isPublic
 */
export function shortenNames(program, isPublic) {
  const checker = program.getTypeChecker();
  const nodes = ownFilesOf(program).flatMap(nodesIn);
  const { groups, mentions } = groupMembers(nodes, checker, isPublic);
  /** @type {Map<Group, ts.Node[]>} */
  const places = new Map();
  for (const { node, members } of mentions) {
    const group = groups.join(...members);
    if (!group.isKept) places.set(group, [...(places.get(group) ?? []), node]);
  }

  const commonestFirst = [...places].sort((a, b) => b[1].length - a[1].length).map(([group]) => group);
  const taken = new Set([
    ...mentions.filter(({ members }) => groups.join(...members).isKept).map(({ node }) => node.getText()),
    ...nodes.filter(ts.isStringLiteral).flatMap((node) => (isInStoredTable(node, checker) ? node.text : [])),
  ]);
  const chosen = chooseNames(commonestFirst, nodes, groups, taken, isPublic);
  const uniqueName = (/** @type {Group} */ group) => `${group.name}$${commonestFirst.indexOf(group)}`;
  return {
    edits: [...places].flatMap(([group, names]) => names.flatMap((name) => rename(name, uniqueName(group), checker))),
    shortNames: Object.fromEntries([...chosen].map(([group, short]) => [uniqueName(group), short])),
  };
}

/**
 * Members that never meet on one object share a name, which packs better. An optional one may be asked of any object.
 * @param {Group[]} internal
 * @param {ts.Node[]} nodes All of the source.
 * @param {import("./memberGroups.js").MemberGroups} groups
 * @param {Set<string>} taken
 * @param {(declaration: ts.Declaration) => boolean} isPublic
 */
function chooseNames(internal, nodes, groups, taken, isPublic) {
  const objects = nodes.filter(ts.isClassLike).flatMap((node) =>
    sidesOf(groups.checker, node).map((side) => ({
      members: new Set(side.getProperties().map((member) => groups.join(member))),
      isPublic: isPublic(node),
    })),
  );
  for (const node of nodes.filter(ts.isInterfaceDeclaration)) {
    const members = sealedTypeOf(node, groups.checker)?.getProperties();
    if (members) objects.push({ members: new Set(members.map((member) => groups.join(member))), isPublic: false });
  }
  /** @type {Map<Group, string>} */
  const chosen = new Map();
  for (const group of internal) {
    const owners = objects.filter(({ members }) => members.has(group));
    const others = group.isOptional ? internal : owners.flatMap(({ members }) => [...members]);
    const near = new Set(others.map((other) => chosen.get(other) ?? other.name));
    const choices =
      group.isOptional || owners.some(({ isPublic }) => isPublic) ? SHORT_NAMES : [...SMALL, ...SHORT_NAMES];
    const short = choices.find((each) => !taken.has(each) && !near.has(each));
    if (!short) throw new RangeError("There are more internal names than short ones.");
    chosen.set(group, short);
    if (group.isOptional) taken.add(short);
  }
  return chosen;
}

/**
 * @param {ts.Node} node
 * @param {string} name
 * @param {ts.TypeChecker} checker
 * @returns {import("./syntax.js").Edit[]}
 */
function rename(node, name, checker) {
  const { parent } = node;
  const old = node.getText();
  if (ts.isBindingElement(parent) && !parent.propertyName) return [{ node, text: `${name}: ${old}` }];
  if (ts.isShorthandPropertyAssignment(parent)) return [{ node, text: `${name}: ${old}` }];
  if (!ts.isParameter(parent)) return [{ node, text: name }];
  // A parameter that is also a member is renamed wherever the constructor reads it.
  return nodesIn(parent.parent).flatMap((each) => {
    if (!ts.isIdentifier(each) || each.text !== old) return [];
    const isShorthand = ts.isShorthandPropertyAssignment(each.parent);
    const symbol = isShorthand
      ? checker.getShorthandAssignmentValueSymbol(each.parent)
      : checker.getSymbolAtLocation(each);
    return symbol?.valueDeclaration === parent ? { node: each, text: isShorthand ? `${old}: ${name}` : name } : [];
  });
}
