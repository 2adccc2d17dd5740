// Writes API.txt, a line for each public name and member of every entry. With --check, it compares instead.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { readProjectJson, root } from "./project.js";

const { options } = ts.parseJsonConfigFileContent(readProjectJson("tsconfig.json"), ts.sys, root);
const entries = Object.entries(options.paths ?? {}).map(([name, [path]]) => [name, join(root, path)]);
const program = ts.createProgram(
  entries.map(([, path]) => path),
  { ...options, types: [] },
);
const checker = program.getTypeChecker();
const FLAGS = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;
const NAMED = ts.SymbolFlags.Class | ts.SymbolFlags.Interface | ts.SymbolFlags.TypeAlias;

const lines = new Set(Object.keys(readProjectJson("package.json").exports).map((path) => `entry ${path}`));
/** Grows as it is gone through: a type that is not exported is still public if a signature leads to it. */
const symbols = new Set();
const visited = new Set();

/** @param {ts.Symbol} symbol */
const isOurs = (symbol) => symbol.declarations?.some((node) => !node.getSourceFile().fileName.includes("node_modules"));
/** @param {ts.Declaration} node */
const isHidden = (node) =>
  ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier ||
  node.getFullText().slice(0, node.getLeadingTriviaWidth()).includes("@internal");

/** Notes our named types within a type. @param {ts.Type} type */
function follow(type) {
  if (visited.has(type)) return;
  visited.add(type);
  const typeArguments = /** @type {ts.TypeReference} */ (type).target
    ? checker.getTypeArguments(/** @type {ts.TypeReference} */ (type))
    : [];
  [...(type.aliasTypeArguments ?? typeArguments), ...(type.isUnionOrIntersection() ? type.types : [])].forEach(follow);
  const symbol = type.aliasSymbol ?? type.getSymbol();
  if (!symbol || !isOurs(symbol)) return;
  if (symbol.flags & NAMED) return void symbols.add(symbol);
  for (const member of type.getProperties()) follow(checker.getTypeOfSymbol(member));
  type.getCallSignatures().forEach(followSignature);
}

/** @param {ts.Signature} signature */
function followSignature(signature) {
  for (const parameter of signature.parameters) follow(checker.getTypeOfSymbol(parameter));
  follow(signature.getReturnType());
}

/** @param {ts.Type} type */
function print(type, flags = FLAGS) {
  follow(type);
  return checker.typeToString(type, undefined, flags);
}

/** Inherited members count, so that moving one to a base class is no change. @param {string} prefix @param {ts.Type} type */
function addMembers(prefix, type) {
  for (const member of type.getProperties()) {
    const nodes = member.declarations ?? [];
    if (!isOurs(member) || nodes.some(isHidden)) continue;
    const isReadonly =
      nodes.some((node) => ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Readonly) ||
      nodes.every(ts.isGetAccessor);
    const setter = nodes.find(ts.isSetAccessor)?.parameters[0];
    const name = `${prefix}${member.name}${member.flags & ts.SymbolFlags.Optional ? "?" : ""}`;
    lines.add(`${name}: ${print(checker.getTypeOfSymbol(member))}${isReadonly ? " (readonly)" : ""}`);
    if (setter) lines.add(`${name} = ${print(checker.getTypeAtLocation(setter))}`);
  }
}

for (const [name, path] of entries) {
  const module = checker.getSymbolAtLocation(/** @type {ts.SourceFile} */ (program.getSourceFile(path)));
  for (const exported of checker.getExportsOfModule(/** @type {ts.Symbol} */ (module))) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const isValue = symbol.flags & ts.SymbolFlags.Value && !exported.declarations?.some(ts.isTypeOnlyExportDeclaration);
    lines.add(`export ${name} ${isValue ? "value" : "type"} ${exported.name}`);
    symbols.add(symbol);
  }
}

for (const symbol of symbols) {
  const { name, flags } = symbol;
  if (!(flags & NAMED)) {
    const type = checker.getTypeOfSymbol(symbol);
    if (type.getSymbol()?.flags === ts.SymbolFlags.ObjectLiteral) addMembers(`${name}.`, type);
    else lines.add(`${name}: ${print(type)}`);
    continue;
  }
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  for (const [index, parameter] of ts.getEffectiveTypeParameterDeclarations(symbol.declarations[0]).entries()) {
    lines.add(`${name}<${index}>: ${parameter.getText()}`);
  }
  if (flags & ts.SymbolFlags.TypeAlias) {
    const forms = type.isUnion() ? type.types : [type];
    for (const form of forms)
      lines.add(`${name} is ${print(form, form === type ? FLAGS | ts.TypeFormatFlags.InTypeAlias : FLAGS)}`);
  } else {
    addMembers(`${name}#`, type);
  }
  if (!(flags & ts.SymbolFlags.Class) || ![...lines].some((line) => line.endsWith(` value ${name}`))) continue;
  const statics = checker.getTypeOfSymbol(symbol);
  addMembers(`${name}.`, statics);
  for (const signature of statics.getConstructSignatures()) {
    if (signature.declaration && isHidden(signature.declaration)) continue;
    followSignature(signature);
    lines.add(`${name} constructor ${checker.signatureToString(signature, undefined, FLAGS)}`);
  }
}

/** @param {string} path */
const readLines = (path) => readFileSync(join(root, path), "utf8").trim().split("\n");
/** @param {string} heading @param {string[]} faults */
function complain(heading, faults) {
  if (faults.length === 0) return;
  console.error([heading, ...faults].join("\n  "));
  process.exitCode = 1;
}

if (process.argv.includes("--check")) {
  const written = readLines("API.txt");
  complain(
    "These are in API.txt, and are gone or changed. What is released must stay:",
    written.filter((line) => !lines.has(line)),
  );
  complain(
    "These are new. If they are meant to be kept for good, run `npm run api`:",
    [...lines].filter((line) => !written.includes(line)),
  );
} else {
  writeFileSync(join(root, "API.txt"), `${[...lines].sort().join("\n")}\n`);
}
