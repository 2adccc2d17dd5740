import ts from "typescript";

/**
 * Every name that a user can reach from some entries' declarations, through types that are not exported too.
 * @param {string[]} entries
 */
export function findPublicNames(entries) {
  // Babylon's declarations are not needed, and would take most of the time.
  const program = ts.createProgram(entries, {
    moduleResolution: ts.ModuleResolutionKind.Classic,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  /** @type {Set<string>} */
  const names = new Set();
  /** @type {Set<ts.Node>} */
  const reached = new Set(entries.flatMap((path) => program.getSourceFile(path) ?? []));

  /** @param {ts.Symbol | undefined} symbol */
  const reach = (symbol) => {
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of target?.declarations ?? []) reached.add(declaration);
  };
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isClassElement(node) && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private) return;
    if (ts.isIdentifier(node)) {
      names.add(node.text);
      reach(checker.getSymbolAtLocation(node));
    }
    if (ts.isExportDeclaration(node) && !node.exportClause && node.moduleSpecifier) {
      reach(checker.getSymbolAtLocation(node.moduleSpecifier));
    }
    ts.forEachChild(node, visit);
  };
  for (const node of reached) visit(node);
  return names;
}
