import ts from "typescript";
import { MemberGroups } from "./memberGroups.js";
import { findStoredKeys, isInStoredTable } from "./storedKeys.js";
import { partsOf, sidesOf } from "./syntax.js";

/** The language itself calls these. */
const CALLED_BY_NAME = ["toJSON", "toString", "valueOf", "then"];

/**
 * Finds which members must share a name, which must keep theirs, and each place that names one. Only members of the
 * library's classes, of the interfaces that those implement, and of interfaces marked `@sealed` may be renamed.
 * @param {ts.Node[]} nodes All of the source.
 * @param {ts.TypeChecker} checker
 * @param {(declaration: ts.Declaration) => boolean} isPublic
 */
export function groupMembers(nodes, checker, isPublic) {
  const classes = nodes.filter(ts.isClassDeclaration);
  const bases = classes
    .flatMap(({ heritageClauses }) => heritageClauses?.flatMap(({ types }) => types) ?? [])
    .map((base) => checker.getTypeAtLocation(base));
  /** @type {Set<ts.Node>} */
  const owners = new Set([...classes, ...bases.flatMap((base) => base.getSymbol()?.declarations ?? [])]);
  const spelt = new Set([...CALLED_BY_NAME, ...nodes.flatMap(keysSpeltBy)]);
  const groups = new MemberGroups(checker, (declaration) => {
    const name = ts.getNameOfDeclaration(declaration);
    const owner = ts.isParameter(declaration) ? declaration.parent.parent : declaration.parent;
    const isOwn =
      (owners.has(owner) || sealedTypeOf(owner, checker)?.getProperty(name?.getText() ?? "")) &&
      !owner.getSourceFile().isDeclarationFile;
    return !!isOwn && !!name && ts.isIdentifier(name) && !spelt.has(name.text) && !isPublic(declaration);
  });

  const storedKeys = findStoredKeys(nodes, groups);
  const types = new Set([...bases, ...nodes.flatMap((node) => typesAt(node, checker))]);
  groups.joinLookalikes([...types]);
  const mentions = nodes.flatMap((node) => {
    const members = storedKeys.get(node) ?? membersMeantBy(node, groups);
    return members.length > 0 ? { node, members } : [];
  });
  for (const { members } of mentions) groups.join(...members);

  const sides = classes.flatMap((node) => sidesOf(checker, node));
  for (const node of nodes) {
    const parts = listedBy(node).flatMap((listed) => partsOf(checker, checker.getTypeAtLocation(listed)));
    // Between two objects of one type, a copy needs no name to be what it was.
    const isCopy = ts.isCallExpression(node) && node.expression.getText() === "Object.assign";
    if (!(isCopy && parts.length > 1 && new Set(parts).size === 1))
      groups.keep(parts.flatMap((part) => part.getProperties()));
    if (ts.isAsExpression(node)) groups.joinAcross(...typesInCast(node, checker));
    // A table's key that was not traced to a member may stand for any of its name.
    if (ts.isPropertyAssignment(node) && !storedKeys.has(node.name) && isInStoredTable(node, checker)) {
      groups.keep(sides.flatMap((side) => side.getProperty(node.name.getText()) ?? []));
    }
  }
  return { groups, mentions };
}

/**
 * The `@sealed` interface that a node is, or that an object literal is written as.
 * @param {ts.Node} node
 * @param {ts.TypeChecker} checker
 */
export function sealedTypeOf(node, checker) {
  const type = ts.isObjectLiteralExpression(node)
    ? checker.getContextualType(node)?.getNonNullableType()
    : ts.isInterfaceDeclaration(node)
      ? checker.getTypeAtLocation(node)
      : undefined;
  const tags = type?.getSymbol()?.getJsDocTags() ?? [];
  return tags.some(({ name }) => name === "sealed") ? type : undefined;
}

/**
 * The types of object that a piece of the source has, or is wanted to have.
 * @param {ts.Node} node
 * @param {ts.TypeChecker} checker
 */
function typesAt(node, checker) {
  if (ts.isClassLike(node)) return sidesOf(checker, node);
  const isValue = ts.isExpression(node) && !ts.isLiteralExpression(node);
  if (!isValue && !ts.isTypeNode(node) && !ts.isInterfaceDeclaration(node)) return [];
  if (isInStoredTable(node, checker)) return [];
  const wanted = isValue && checker.getContextualType(node);
  return [checker.getTypeAtLocation(node), ...(wanted ? [wanted] : [])]
    .flatMap((type) => (type.isUnion() ? type.types : type))
    .filter((type) => type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection) && !isPattern(type));
}

/**
 * What a cast is from and to, and the items of those that are lists. It may take one for another that it is not like.
 * @param {ts.AsExpression} cast
 * @param {ts.TypeChecker} checker
 */
function typesInCast(cast, checker) {
  const from = ts.isAsExpression(cast.expression) ? cast.expression.expression : cast.expression;
  // `as never` stands for whatever type is wanted there.
  const to = cast.type.kind === ts.SyntaxKind.NeverKeyword ? checker.getContextualType(cast) : undefined;
  return [checker.getTypeAtLocation(from), to ?? checker.getTypeAtLocation(cast)]
    .flatMap((type) => partsOf(checker, type))
    .flatMap((type) => partsOf(checker, type.getNumberIndexType() ?? type));
}

/**
 * Whether it is the type that `{ a, b }` wants of the value that it takes apart. That value's own type is what is read.
 * @param {ts.Type} type
 */
function isPattern({ pattern }) {
  return !!pattern && ts.isObjectBindingPattern(pattern);
}

/**
 * The name that it may look up as text, or compare with a key. No member of such a name is renamed, whatever its class.
 * @param {ts.Node} node
 */
function keysSpeltBy(node) {
  if (!ts.isStringLiteralLike(node)) return [];
  const uses = [ts.isElementAccessExpression, ts.isBinaryExpression, ts.isLiteralTypeNode, ts.isCaseClause];
  return uses.some((isUse) => isUse(node.parent)) ? [node.text] : [];
}

/**
 * The objects whose keys it lists or copies.
 * @param {ts.Node} node
 * @returns {readonly ts.Node[]}
 */
function listedBy(node) {
  if (ts.isSpreadAssignment(node) || ts.isForInStatement(node)) return [node.expression];
  if (ts.isBindingElement(node) && node.dotDotDotToken) return [node.parent];
  if (ts.isObjectLiteralExpression(node) && ts.isBinaryExpression(node.parent) && node.parent.left === node) {
    return [node.parent.right];
  }
  const isReflective = ts.isCallExpression(node) && /^(Object|Reflect|JSON)\.\w+$/.test(node.expression.getText());
  return isReflective ? node.arguments : [];
}

/**
 * The members that a name in the source declares or reads. None, if it is no member's name.
 * @param {ts.Node} node
 * @param {MemberGroups} groups
 */
function membersMeantBy(node, groups) {
  const { parent } = node;
  const of = (/** @type {ts.Node} */ owner) =>
    groups.membersNamed(groups.checker.getTypeAtLocation(owner), /** @type {ts.Identifier} */ (node).text);
  if (!ts.isIdentifier(node)) return [];
  if (ts.isPropertyAccessExpression(parent)) return parent.name === node ? of(parent.expression) : [];
  if (ts.isQualifiedName(parent)) return parent.right === node ? of(parent.left) : [];
  if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent)) {
    return (parent.propertyName ?? parent.name) === node && !parent.dotDotDotToken ? of(parent.parent) : [];
  }
  if (!("name" in parent) || parent.name !== node) return [];
  if (ts.isParameterPropertyDeclaration(parent, parent.parent)) return of(parent.parent.parent);
  if (ts.isObjectLiteralExpression(parent.parent)) {
    const sealed = sealedTypeOf(parent.parent, groups.checker);
    return [...of(parent.parent), ...(sealed ? groups.membersNamed(sealed, node.text) : [])];
  }
  const symbol = (ts.isClassElement(parent) || ts.isTypeElement(parent)) && groups.checker.getSymbolAtLocation(node);
  return symbol ? [symbol] : [];
}
