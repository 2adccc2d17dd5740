import ts from "typescript";
import { partsOf } from "./syntax.js";

const STORED = ts.escapeLeadingUnderscores("stored");

/**
 * The member that each key of a table of `StoredNames` stands for. A key is renamed along with it: what is saved is
 * the table's values. State that is saved under its own keys keeps them.
 * @param {ts.Node[]} nodes All of the source.
 * @param {import("./memberGroups.js").MemberGroups} groups
 */
export function findStoredKeys(nodes, groups) {
  const { checker } = groups;
  /** @type {Map<ts.Node, ts.Symbol[]>} */
  const keys = new Map();

  /** @type {(type: ts.Type) => ts.Type[]} */
  const itemsOf = (type) =>
    partsOf(checker, type).flatMap((part) => {
      const isMap = part.getSymbol()?.name === "Map";
      const item = isMap
        ? checker.getTypeArguments(/** @type {ts.TypeReference} */ (part))[1]
        : part.getNumberIndexType();
      return item && part.flags & ts.TypeFlags.Object ? itemsOf(item) : part;
    });

  /** @type {(table: ts.Expression | undefined, type: ts.Type) => void} */
  const link = (table, type) => {
    if (!table || ts.isStringLiteral(table)) return groups.keepAllIn(type, hasTable);
    if (ts.isIdentifier(table)) return link(valueOf(checker.getSymbolAtLocation(table)), type);
    if (!ts.isObjectLiteralExpression(table)) return;
    for (const entry of table.properties) {
      if (ts.isSpreadAssignment(entry)) link(entry.expression, type);
      if (!ts.isPropertyAssignment(entry)) continue;
      const members = itemsOf(type).flatMap((item) => groups.membersNamed(item, entry.name.getText()));
      if (members.length === 0) continue;
      keys.set(entry.name, [...members, ...(keys.get(entry.name) ?? [])]);
      groups.join(...(keys.get(entry.name) ?? []));
      if (!ts.isArrayLiteralExpression(entry.initializer)) continue;
      for (const member of members) link(entry.initializer.elements[1], checker.getTypeOfSymbol(member));
    }
  };
  /** @param {ts.Symbol | undefined} symbol */
  const valueOf = (symbol) => {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    return /** @type {ts.VariableDeclaration | undefined} */ (target?.valueDeclaration)?.initializer;
  };

  /** @param {ts.ClassDeclaration} node */
  const tableOf = (node) => {
    const beside = checker.resolveName(`stored${node.name?.text}`, node, ts.SymbolFlags.Variable, true);
    return valueOf(checker.getSymbolAtLocation(node.name ?? node)?.exports?.get(STORED) ?? beside);
  };
  /** @param {ts.Type} type */
  const hasTable = (type) => !!type.getSymbol()?.declarations?.filter(ts.isClassDeclaration).some(tableOf);

  for (const node of nodes) {
    if (ts.isClassDeclaration(node)) {
      const table = tableOf(node);
      if (table) link(table, checker.getTypeAtLocation(node));
    } else if (ts.isCallExpression(node) && /^define(Node|Director)$/.test(node.expression.getText())) {
      const [, state] = checker.getTypeArguments(/** @type {ts.TypeReference} */ (checker.getTypeAtLocation(node)));
      link(valueOf(checker.getTypeAtLocation(node.arguments[0]).getProperty("stored")), state);
    }
  }
  return keys;
}

/**
 * Whether it is a table of `StoredNames`, or is written inside one.
 * @param {ts.Node} node
 * @param {ts.TypeChecker} checker
 */
export function isInStoredTable(node, checker) {
  return !!ts.findAncestor(node, (each) => {
    const wanted = ts.isObjectLiteralExpression(each) && checker.getContextualType(each);
    return !!wanted && wanted.getNonNullableType().getSymbol()?.name === "StoredNames";
  });
}
