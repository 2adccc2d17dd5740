import ts from "typescript";
import { nodesIn, ownFilesOf } from "./syntax.js";

/** A longer number costs more than the name that a bundler gives it. */
const MOST_DIGITS = 6;

/**
 * Writes each module's constant numbers where they are used, so that a game's bundler can drop their declarations.
 * @param {ts.Program} program
 * @returns {import("./syntax.js").Edit[]}
 */
export function inlineNumbers(program) {
  const checker = program.getTypeChecker();
  return ownFilesOf(program)
    .flatMap(nodesIn)
    .flatMap((node) => {
      const { parent } = node;
      if (!ts.isIdentifier(node) || ("name" in parent && parent.name === node)) return [];
      if (ts.isImportSpecifier(parent) || ts.isExportSpecifier(parent) || ts.isTypeQueryNode(parent)) return [];
      const symbol = checker.getSymbolAtLocation(node);
      const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      const declaration = target?.valueDeclaration;
      if (!declaration || !ts.isVariableDeclaration(declaration) || !(declaration.parent.flags & ts.NodeFlags.Const))
        return [];
      // Babylon's may differ in the game's version.
      if (declaration.getSourceFile().isDeclarationFile) return [];
      const value = declaration.initializer?.getText() ?? "";
      return /^-?\d[\d._]*(e-?\d+)?$/.test(value) && value.length <= MOST_DIGITS ? { node, text: `(${value})` } : [];
    });
}
