import ts from "typescript";
import { edited, nodesIn } from "./syntax.js";

/**
 * Writes a module's functions as constant arrows, which a bundler joins into one declaration. They go first, as they
 * were hoisted. That holds within a module only, so two modules must not call each other while they load.
 * @param {string} code
 */
export function withArrowFunctions(code) {
  const file = ts.createSourceFile("module.js", code, ts.ScriptTarget.Latest, true);
  const functions = file.statements.filter(ts.isFunctionDeclaration).filter(canBeArrow);
  const arrows = functions.map((node) => {
    const has = (/** @type {ts.ModifierFlags} */ flag) => ts.getCombinedModifierFlags(node) & flag;
    const start = `${has(ts.ModifierFlags.Export) ? "export " : ""}const ${node.name?.text}`;
    const parameters = node.parameters.map((parameter) => parameter.getText()).join(", ");
    return `${start} = ${has(ts.ModifierFlags.Async) ? "async " : ""}(${parameters}) => ${node.body?.getText()};\n`;
  });
  const removals = functions.map((node) => ({ node, text: "" }));
  const at = file.statements.find((each) => !ts.isImportDeclaration(each))?.getFullStart() ?? 0;
  const rest = edited(file, removals);
  return rest.slice(0, at) + arrows.join("") + rest.slice(at);
}

/** @param {ts.FunctionDeclaration} node */
function canBeArrow(node) {
  const isOwn = (/** @type {ts.Node} */ each) =>
    each.kind === ts.SyntaxKind.ThisKeyword || (ts.isIdentifier(each) && each.text === "arguments");
  return !node.asteriskToken && !nodesIn(node).some(isOwn);
}
