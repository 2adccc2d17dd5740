import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { edited, nodesIn } from "./syntax.js";

/** A declaration and its fields at any depth. The build calls this, and also ships it. */
const PARTS_OF = `const partsOf = (part) => [part, ...Object.values(part.fields ?? {}).concat(part.item ?? []).flatMap(partsOf)];`;

const DESCRIBE = `${PARTS_OF}
export function describe(declaration, texts) {
  partsOf(declaration).forEach((part, at) => Object.assign(part, texts[at]));
  return declaration;
}
`;

/**
 * Takes the descriptions and units out of the built-in declarations, and has each declaration's export put them back.
 * `parseCameraAsset` and the lean entry import declarations without them, so a bundler drops them from a game with no tools.
 * @param {string} dist
 */
export async function moveDescriptions(dist) {
  const core = join(dist, "core/src");
  const load = (/** @type {string} */ path) => import(`${pathToFileURL(path).href}?whole`);
  writeFileSync(join(core, "describe.js"), `export ${DESCRIBE}`);
  const { partsOf } = await load(join(core, "describe.js"));

  const lists = readFileSync(join(core, "full/builtIns.js"), "utf8");
  const IMPORT = /^import \{ (\w+) \} from "(.*)";$/gm;
  const builtIns = [];
  for (const [, name, from] of lists.matchAll(IMPORT)) {
    const path = join(core, "full", from);
    /** @type {{ description: string, unit?: string }[]} */
    const parts = partsOf((await load(path))[name]);
    builtIns.push({ name, path, texts: parts.map(({ description, unit }) => ({ description, unit })) });
  }

  for (const { name, path, texts } of builtIns) {
    const file = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
    const edits = nodesIn(file).flatMap(trimmed);
    writeFileSync(path, edited(file, edits).replace(`export const ${name} =`, `const ${name} =`));
    const from = relative(join(path, ".."), join(core, "describe.js")).replaceAll("\\", "/");
    appendFileSync(
      path,
      `import { describe } from "${from}";\nconst described = /* @__PURE__ */ describe(${name}, ${JSON.stringify(texts)});\n` +
        `export { ${name} as bare, described as ${name} };\n`,
    );
  }

  const pure = lists.replaceAll("Object.freeze(", "/* @__PURE__ */ Object.freeze(");
  writeFileSync(join(core, "full/builtIns.js"), pure);
  writeFileSync(join(core, "full/bareBuiltIns.js"), pure.replace(IMPORT, 'import { bare as $1 } from "$2";'));
  const parser = join(core, "full/parseCameraAsset.js");
  writeFileSync(parser, readFileSync(parser, "utf8").replace("./builtIns.js", "./bareBuiltIns.js"));
  const lean = join(dist, "babylon/src/lean/index.js");
  writeFileSync(lean, bareExports(readFileSync(lean, "utf8")));
}

/** @param {string} text */
function bareExports(text) {
  return text.replace(/\{ (?:\w+ as )?(\w+) \}(?= from "[./]+core\/src\/(?:nodes|directors)\/)/g, "{ bare as $1 }");
}

/**
 * The edit that takes out a description, the unit in a field's options, or the check of a declaration.
 * @param {ts.Node} node
 * @returns {import("./syntax.js").Edit[]}
 */
function trimmed(node) {
  if (isDescription(node)) return [{ node, text: '""' }];
  // All that it does is check the declaration, which loading the file above has done.
  if (isDefine(node.parent) && node.parent.expression === node) return [{ node, text: "" }];
  if (!ts.isObjectLiteralExpression(node) || !ts.isCallExpression(node.parent) || !isField(node.parent)) return [];
  const kept = node.properties.filter((each) => !(each.name?.getText() === "unit" && /"$/.test(each.getText())));
  if (kept.length === node.properties.length) return [];
  return [{ node, text: `{ ${kept.map((each) => each.getText()).join(", ")} }` }];
}

/** @param {ts.CallExpression} call */
function isField(call) {
  return /^field\.\w+$/.test(call.expression.getText());
}

/**
 * Whether it is the text in `field.number("...")` or `defineNode({ description: "..." })`.
 * @param {ts.Node} node
 */
function isDescription(node) {
  const { parent } = node;
  if (!parent) return false;
  if (ts.isCallExpression(parent)) return parent.arguments[0] === node && isField(parent);
  if (!ts.isPropertyAssignment(parent) || parent.initializer !== node || parent.name.getText() !== "description")
    return false;
  return isDefine(parent.parent.parent);
}

/** @type {(node: ts.Node | undefined) => node is ts.CallExpression} */
const isDefine = (node) =>
  !!node && ts.isCallExpression(node) && /^define(Node|Director)$/.test(node.expression.getText());
