// Writes docs/reference.md from the declarations of the nodes and directors. With --check, fails if it is stale.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { format, resolveConfig } from "prettier";
import { root } from "./project.js";

/** @typedef {import("../packages/core/src/index.js").Field} Field */

const page = join(root, "docs/reference.md");
const entryPoints = [join(root, "packages/core/src/full/builtIns.ts")];
const [bundle] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
/** @type {typeof import("../packages/core/src/full/builtIns.js")} */
const { builtInNodes, builtInDirectors } = await import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);

/** @type {Record<string, string>} */
const KINDS = {
  string: "text",
  variable: "text",
  vector: "3 numbers",
  vector2: "2 numbers",
  perAxis: "1 or 3 numbers",
  pick: "rig(s), or `director`",
  rig: "rig, with `parameters`",
  record: "names to objects",
};

/** @param {Field} field @returns {string} */
function typeOf({ kind, choices, item, literal, min, max, unit }) {
  if (choices) return choices.map((word) => `\`${word}\``).join(", ");
  if (kind === "list") return item && !item.fields ? `list, each ${typeOf(item)}` : "list of objects";
  const range =
    min === undefined
      ? max === undefined
        ? ""
        : `up to ${max}`
      : max === undefined
        ? `from ${min}`
        : `${min} to ${max}`;
  return [(literal ? "literal " : "") + (KINDS[kind] ?? kind), item ? "" : range, unit].filter(Boolean).join(", ");
}

/** @param {Readonly<Record<string, Field>>} fields @returns {string[]} */
function rowsOf(fields, prefix = "") {
  return Object.entries(fields).flatMap(([key, field]) => {
    const initial = field.default === undefined ? "" : `\`${JSON.stringify(field.default).replaceAll(",", ", ")}\``;
    const cells = [`\`${prefix}${key}\``, typeOf(field), field.required ? "required" : initial, field.description];
    const inner = `${prefix}${key}${field.kind === "list" ? "[]" : field.kind === "record" ? ".*" : ""}.`;
    return [
      `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`,
      ...rowsOf((field.item ?? field).fields ?? {}, inner),
    ];
  });
}

/** @param {string} title @param {typeof builtInNodes | typeof builtInDirectors} declarations */
function sectionOf(title, declarations) {
  const index = declarations.map(({ type }) => `[${type}](#${type.toLowerCase()})`).join(" · ");
  const parts = declarations.map(({ type, description, fields }) =>
    [`### ${type}\n`, `${description}\n`, "| Field | Type | Default | Meaning |", "|-|-|-|-|", ...rowsOf(fields)].join(
      "\n",
    ),
  );
  return [`## ${title}`, index, ...parts].join("\n\n");
}

const text = await format(
  [
    "<!-- Made by `npm run docs` from the declarations. Edit those, not this page. -->",
    "# Node and director reference",
    "Every node also takes `when`, `id` and `description`. A number may be an [expression or a curve](assets.md#values) " +
      "unless it is marked literal. A place on screen counts from the view's centre, right and up, with the edges at -1 and 1.",
    sectionOf("Nodes", builtInNodes),
    sectionOf("Directors", builtInDirectors),
  ].join("\n\n"),
  { ...(await resolveConfig(page)), filepath: page },
);

if (!process.argv.includes("--check")) {
  writeFileSync(page, text);
} else if (readFileSync(page, "utf8") !== text) {
  console.error("docs/reference.md is stale. Run: npm run docs");
  process.exitCode = 1;
}
