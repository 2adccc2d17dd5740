import ts from "typescript";

/**
 * The names that nothing outside the library can see, most used first. A name qualifies if each use of it as a property
 * is of a member of one of the library's own classes, if it is not public, and if no string or plain object spells it.
 * The keys of a class's `StoredNames` are renamed along with its members: what is saved is their values.
 * @param {ts.Program} program
 * @param {Set<string>} publicNames
 */
export function findInternalNames(program, publicNames) {
  const checker = program.getTypeChecker();
  const files = new Set(program.getRootFileNames().map((path) => program.getSourceFile(path)));
  /** @type {Map<string, number>} */
  const uses = new Map();
  const kept = new Set(publicNames);
  /**
   * The interfaces that the library's classes implement. Others describe data that is saved, or things of Babylon's.
   * @type {Set<ts.Node>}
   */
  const implemented = new Set(
    [...files]
      .flatMap((file) => file?.statements.filter(ts.isClassDeclaration) ?? [])
      .flatMap(basesOf)
      .flatMap((base) => checker.getTypeAtLocation(base).getSymbol()?.declarations ?? []),
  );

  /** @param {ts.Declaration} declaration */
  const isOwnMember = (declaration) =>
    files.has(declaration.getSourceFile()) &&
    (ts.isClassElement(declaration) ||
      ts.isParameterPropertyDeclaration(declaration, declaration.parent) ||
      implemented.has(declaration.parent));

  /** @type {(name: ts.Node, owner: ts.Type) => void} */
  const note = (name, owner) => {
    const text = name.getText();
    const declarations = checker.getApparentType(owner.getNonNullableType()).getProperty(text)?.declarations;
    if (declarations?.length && declarations.every(isOwnMember)) uses.set(text, (uses.get(text) ?? 0) + 1);
    else kept.add(text);
  };

  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isStringLiteralLike(node)) kept.add(node.text);
    else if (ts.isPropertyAccessExpression(node)) note(node.name, checker.getTypeAtLocation(node.expression));
    else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      note(node.propertyName ?? node.name, checker.getTypeAtLocation(node.parent));
    } else if (ts.isObjectLiteralExpression(node) && !isStoredTable(node)) {
      for (const { name } of node.properties) if (name) kept.add(name.getText());
    } else if (ts.isClassLike(node)) {
      // Babylon, or the browser, calls what a class overrides or implements.
      for (const base of basesOf(node)) {
        for (const { name, declarations } of checker.getTypeAtLocation(base).getProperties()) {
          if (!declarations?.every(isOwnMember)) kept.add(name);
        }
      }
    }
    ts.forEachChild(node, visit);
  };
  for (const file of files) if (file) visit(file);
  return [...uses]
    .filter(([name]) => !kept.has(name))
    .sort((a, b) => b[1] - a[1])
    .map(([name]) => name);
}

/** @param {ts.ObjectLiteralExpression} node */
function isStoredTable({ parent }) {
  return (
    (ts.isPropertyDeclaration(parent) || ts.isVariableDeclaration(parent)) && parent.type?.getText() === "StoredNames"
  );
}

/** @param {ts.ClassLikeDeclaration} node */
function basesOf({ heritageClauses }) {
  return heritageClauses?.flatMap(({ types }) => types) ?? [];
}
