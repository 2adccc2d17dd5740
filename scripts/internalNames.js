import ts from "typescript";

/**
 * The names that nothing outside the library can see, most used first. A name qualifies if each use of it as a property
 * is of a member of one of the library's own classes, which is private or whose class is not public, and if no string
 * spells it. A key of `static stored` counts as a use of the member, as the name that is saved is the value.
 * @param {ts.Program} program
 * @param {Set<string>} publicWords Every word of the public API.
 */
export function findInternalNames(program, publicWords) {
  const checker = program.getTypeChecker();
  const files = new Set(program.getRootFileNames().map((path) => program.getSourceFile(path)));
  /** @type {Map<string, number>} */
  const uses = new Map();
  const kept = new Set(publicWords);

  /** @param {ts.Declaration} declaration */
  const isOwnMember = (declaration) =>
    files.has(declaration.getSourceFile()) &&
    (ts.isClassElement(declaration) || ts.isParameterPropertyDeclaration(declaration, declaration.parent));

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
      for (const base of node.heritageClauses?.flatMap(({ types }) => types) ?? []) {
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
  return ts.isPropertyDeclaration(parent) && parent.name.getText() === "stored";
}
