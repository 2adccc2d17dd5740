import ts from "typescript";

/**
 * For a member's name, gives the other names that an object which has it may have. It is "probed" if it is optional
 * anywhere, or read as if it were: then it may be asked of any object.
 * @param {ts.Program} program
 * @param {Set<string>} publicNames
 */
export function findNeighbours(program, publicNames) {
  const checker = program.getTypeChecker();
  /** @type {{ names: Set<string>, isPublic: boolean }[]} */
  const shapes = [];
  /** @type {Set<string>} */
  const probed = new Set();

  /** @type {(name: ts.Node, owner: ts.Node) => void} */
  const noteRead = (name, owner) => {
    const member = checker.getTypeAtLocation(owner).getNonNullableType().getProperty(name.getText());
    if (member && member.flags & ts.SymbolFlags.Optional) probed.add(member.name);
  };
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isPropertyAccessExpression(node)) noteRead(node.name, node.expression);
    else if (ts.isBindingElement(node)) noteRead(node.propertyName ?? node.name, node.parent);
    else if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) {
      const members = checker.getTypeAtLocation(node).getProperties();
      const names = [...members.map(({ name }) => name), ...node.members.map(({ name }) => name?.getText() ?? "")];
      shapes.push({ names: new Set(names), isPublic: publicNames.has(node.name?.text ?? "") });
    }
    ts.forEachChild(node, visit);
  };
  for (const path of program.getRootFileNames()) visit(/** @type {ts.Node} */ (program.getSourceFile(path)));

  return (/** @type {string} */ name) => {
    const owners = shapes.filter(({ names }) => names.has(name));
    return {
      others: new Set(owners.flatMap(({ names }) => [...names])),
      isInPublicClass: owners.some(({ isPublic }) => isPublic),
      isProbed: probed.has(name),
    };
  };
}
