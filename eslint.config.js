import { readdirSync } from "node:fs";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const needsExtension = {
  regex: "^(\\.{1,2}/|@babylonjs/core/)(?!.*\\.(js|json|css)(\\?\\w+)?$)",
  message: "End the path in .js: Node does not add it.",
};
const noBarrel = { regex: "^@babylonjs/core(/index\\.js)?$", message: "Import the one Babylon module that you need." };
const noSelfImport = { regex: "^babylon-gameplay-cameras", message: "Inside the library, import by relative path." };
const noNode = { regex: "^node:", message: "The library runs in browsers." };
const onlyBabylonMaths = {
  regex: "^@babylonjs/(?!core/(Maths/|Misc/(observable|logger)(\\.pure)?\\.js$|types\\.js$))",
  message: "Core may use only Babylon's maths, Observable and Logger.",
};
const onlyPublicEntries = {
  regex: "^(\\.\\./)+(packages/(?!level/src/index)|(core|babylon|debug)/src/)",
  message: "Use the public entry points, such as babylon-gameplay-cameras.",
};
const notFrom = (...folders) => ({
  regex: `^(\\.\\./)+(packages/)?(${[...folders, "cli", "vite", "bench", "playground"].join("|")})/src/`,
  message: "Imports point one way: tools, debug, babylon, core.",
});

const restrictImports = (files, ...patterns) => ({
  files,
  rules: { "no-restricted-imports": ["error", { patterns: [needsExtension, noBarrel, ...patterns] }] },
});

/**
 * The folders of a package, in order. Each imports only from the rows above its own, type imports included, and the
 * folders of one row do not import each other.
 */
const CORE_ROWS = [
  ["support"],
  ["maths"],
  ["contracts"],
  ["json"],
  ["expressions"],
  ["asset"],
  ["collision"],
  ["runtime"],
  ["nodes", "directors"],
  ["api"],
  ["recording", "tooling"],
  ["full"],
];

const BABYLON_ROWS = [["support"], ["camera"], ["targets", "obstacles"], ["host"], ["features"], ["full", "lean"]];

const EDITOR_ROWS = [["model"], ["ui"], ["panels"], ["dock"]];
const PANELS = readdirSync(new URL("packages/editor/src/panels", import.meta.url));

/** The folders of `features`. None imports another, so that a game can leave any of them out. */
const FEATURES = readdirSync(new URL("packages/babylon/src/features", import.meta.url));

/** Built-in nodes and directors use what a user's can: `contracts` and `maths`. These few reach further in. */
const PRIVILEGED = [
  "nodes/avoid.ts",
  "nodes/occlusion.ts",
  "nodes/postProcess.ts",
  "directors/bestShot.ts",
  "directors/playhead.ts",
  "directors/sequence.ts",
];

const notFolders = (folders, message) => ({
  regex: `^(\\.\\./)+(${[...folders, "index\\.js"].join("|")})(/|$)`,
  message,
});

const inRows = (name, rows, ...patterns) =>
  rows.flatMap((row, at) =>
    row.map((folder) => {
      const later = rows
        .slice(at)
        .flat()
        .filter((other) => other !== folder);
      const order = notFolders(later, `${folder} imports only from the rows above it: see CONTRIBUTING.md.`);
      return restrictImports([`packages/${name}/src/${folder}/**`], ...patterns, order);
    }),
  );

const coreLimits = [noSelfImport, noNode, onlyBabylonMaths, notFrom("babylon", "debug")];
const babylonLimits = [noSelfImport, noNode, notFrom("debug")];
const editorLimits = [
  noNode,
  { ...notFrom("core", "babylon", "debug"), message: "Use a public entry point, or a door in internals.ts." },
];
const onlyContracts = "A built-in uses what a user's type can. Publish a door in contracts, or add it to PRIVILEGED.";
const builtIns = restrictImports(
  ["packages/core/src/{nodes,directors}/**"],
  ...coreLimits,
  notFolders(CORE_ROWS.slice(3).flat(), onlyContracts),
);

const hostGlobals = Object.keys({ ...globals.browser, ...globals.node }).filter(
  (name) => !(name in globals["shared-node-browser"]) || name === "navigator",
);

export default defineConfig(
  globalIgnores(["**/dist/", "coverage/"]),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-new-func": "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  { files: ["**/*.{js,cjs}"], languageOptions: { globals: globals.node } },
  {
    files: ["packages/*/src/**/*.{ts,tsx}", "playground/src/**/*.ts"],
    rules: { "@typescript-eslint/explicit-module-boundary-types": "error" },
  },
  restrictImports(["packages/core/src/**"], ...coreLimits),
  inRows("core", CORE_ROWS, ...coreLimits),
  {
    ...builtIns,
    ignores: PRIVILEGED.map((path) => `packages/core/src/${path}`),
    rules: {
      ...builtIns.rules,
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name=/^_/], ObjectPattern > Property[key.name=/^_/]",
          message: onlyContracts,
        },
      ],
    },
  },
  restrictImports(["packages/babylon/src/**"], ...babylonLimits),
  inRows("babylon", BABYLON_ROWS, ...babylonLimits),
  FEATURES.map((name) =>
    restrictImports(
      [`packages/babylon/src/features/${name}/**`],
      ...babylonLimits,
      notFolders(
        ["features", ...FEATURES, ...BABYLON_ROWS.at(-1)],
        "A feature imports no other feature, and no entry.",
      ),
    ),
  ),
  restrictImports(["packages/{debug,level}/src/**"], noSelfImport, noNode, notFrom()),
  { ...restrictImports(["packages/editor/src/**"], ...editorLimits), ignores: ["packages/editor/src/internals.ts"] },
  inRows("editor", EDITOR_ROWS, ...editorLimits),
  PANELS.map((name) =>
    restrictImports(
      [`packages/editor/src/panels/${name}/**`],
      ...editorLimits,
      notFolders(["panels", "dock", ...PANELS.filter((other) => other !== name)], "A panel imports no other panel."),
    ),
  ),
  {
    files: ["packages/editor/src/**"],
    ignores: ["packages/editor/src/internals.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name=/^_/], ObjectPattern > Property[key.name=/^_/]",
          message: "The build renames internal members, and only internals.ts follows.",
        },
      ],
    },
  },
  restrictImports(["playground/src/**", "packages/{cli,vite,bench,survey}/src/**"], onlyPublicEntries),
  // The playground is a host of the editor, and builds its own tools from the editor's parts.
  restrictImports(["playground/src/{main.ts,editor/**/*.ts}"], {
    ...onlyPublicEntries,
    regex: "^(\\.\\./)+packages/(?!editor/|level/src/index|survey/src/(index|result|faultLooks))",
  }),
  restrictImports(["playground/src/editor/reportedPlace/*.ts"], {
    ...onlyPublicEntries,
    regex: "^(\\.\\./)+packages/(?!editor/|level/src/index|survey/src/report/handover)",
  }),
  {
    files: ["packages/{core,level}/src/**"],
    rules: {
      "no-restricted-globals": ["error", ...hostGlobals.map((name) => ({ name, message: "It has no DOM or Node." }))],
    },
  },
);
