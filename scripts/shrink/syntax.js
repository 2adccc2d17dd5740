import ts from "typescript";

/**
 * A change to a source file: `text` takes the place of `node`.
 * @typedef {{ node: ts.Node, text: string }} Edit
 */

/**
 * A node and all that is in it, outermost first.
 * @param {ts.Node} node
 */
export function nodesIn(node) {
  const nodes = [node];
  for (const each of nodes) ts.forEachChild(each, (child) => void nodes.push(child));
  return nodes;
}

/** @param {ts.Program} program */
export function ownFilesOf(program) {
  return program.getRootFileNames().flatMap((path) => program.getSourceFile(path) ?? []);
}

/**
 * A file's text with those of some edits that are in it. Of two that overlap, the one that starts first is made.
 * @param {ts.SourceFile} file
 * @param {Edit[]} edits
 */
export function edited(file, edits) {
  const own = edits.filter(({ node }) => node.getSourceFile() === file);
  let [result, at] = ["", 0];
  for (const { node, text } of own.sort((a, b) => a.node.getStart() - b.node.getStart() || b.node.end - a.node.end)) {
    if (node.getStart() < at) continue;
    result += file.text.slice(at, node.getStart()) + text;
    at = node.end;
  }
  return result + file.text.slice(at);
}

/**
 * The types that a value of some type may have: the sides of unions and intersections, and for `T` its constraint.
 * @param {ts.TypeChecker} checker
 * @param {ts.Type} type
 * @returns {ts.Type[]}
 */
export function partsOf(checker, type) {
  const known = type.flags & ts.TypeFlags.Instantiable ? (checker.getBaseConstraintOfType(type) ?? type) : type;
  return known.isUnionOrIntersection() ? known.types.flatMap((part) => partsOf(checker, part)) : [known];
}

/**
 * The types of a class's instances and of the class itself.
 * @param {ts.TypeChecker} checker
 * @param {ts.ClassLikeDeclaration} node
 */
export function sidesOf(checker, node) {
  const { symbol } = checker.getTypeAtLocation(node);
  return [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)];
}
