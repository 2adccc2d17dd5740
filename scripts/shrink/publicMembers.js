import ts from "typescript";

/**
 * Names a class or a member alike in the source and in its declarations. A member of a type that has no
 * name is known by its own name alone.
 * @param {ts.Declaration} declaration
 */
function keyOf(declaration) {
  const name = ts.getNameOfDeclaration(declaration)?.getText();
  const owner = ts.isParameter(declaration) ? declaration.parent.parent : declaration.parent;
  const file = /[^/]+\/src\/(?!.*\/src\/)[^.]+/.exec(declaration.getSourceFile().fileName);
  if (ts.isClassDeclaration(declaration)) return `${file} ${name}`;
  return ts.isClassLike(owner) || ts.isInterfaceDeclaration(owner) ? `${file} ${owner.name?.text}.${name}` : name;
}

/**
 * Tells whether a user can reach a class or a member from some entries' declarations, through types that are not
 * exported too.
 * @param {string[]} entries
 */
export function findPublicMembers(entries) {
  // Babylon's declarations are not needed, and would take most of the time.
  const program = ts.createProgram(entries, {
    moduleResolution: ts.ModuleResolutionKind.Classic,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const keys = new Set();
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
    if (ts.isClassDeclaration(node) || ts.isClassElement(node) || ts.isTypeElement(node)) keys.add(keyOf(node));
    if (ts.isIdentifier(node)) reach(checker.getSymbolAtLocation(node));
    if (ts.isExportDeclaration(node) && !node.exportClause && node.moduleSpecifier) {
      reach(checker.getSymbolAtLocation(node.moduleSpecifier));
    }
    ts.forEachChild(node, visit);
  };
  for (const node of reached) visit(node);
  return (/** @type {ts.Declaration} */ declaration) => keys.has(keyOf(declaration));
}
