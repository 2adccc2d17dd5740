import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { edited, nodesIn } from "./syntax.js";

/** A declaration and its fields at any depth. The build calls this, and also ships it. */
const PARTS_OF = `const partsOf = (part) => [part, ...Object.values(part.fields ?? {}).concat(part.item ?? []).flatMap(partsOf)];`;

const DESCRIBE = `${PARTS_OF}
export function describe(declaration, texts) {
  partsOf(declaration).forEach((part, at) => (part.description = texts[at]));
  return declaration;
}
`;

/**
 * Takes the descriptions out of the built-in declarations, and has each declaration's export put them back. Only
 * `parseCameraAsset` imports a declaration without them, so a bundler drops them from a game that never names one.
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
    /** @type {{ description: string }[]} */
    const parts = partsOf((await load(path))[name]);
    builtIns.push({ name, path, texts: parts.map(({ description }) => description) });
  }

  for (const { name, path, texts } of builtIns) {
    const file = ts.createSourceFile(path, readFileSync(path, "utf8"), ts.ScriptTarget.Latest, true);
    const edits = nodesIn(file)
      .filter(isDescription)
      .map((node) => ({ node, text: '""' }));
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
}

/**
 * Whether it is the text in `field.number("...")` or `defineNode({ description: "..." })`.
 * @param {ts.Node} node
 */
function isDescription(node) {
  const { parent } = node;
  if (!parent) return false;
  if (ts.isCallExpression(parent))
    return parent.arguments[0] === node && /^field\.\w+$/.test(parent.expression.getText());
  if (!ts.isPropertyAssignment(parent) || parent.initializer !== node || parent.name.getText() !== "description")
    return false;
  const call = parent.parent.parent;
  return ts.isCallExpression(call) && /^define(Node|Director)$/.test(call.expression.getText());
}
