import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { transformSync } from "esbuild";
import ts from "typescript";
import { readProjectJson, root } from "./project.js";
import { compress } from "./shrink/compress.js";
import { inlineNumbers } from "./shrink/inlineNumbers.js";
import { moveDescriptions } from "./shrink/moveDescriptions.js";
import { findPublicMembers } from "./shrink/publicMembers.js";
import { shortenNames } from "./shrink/shortenNames.js";
import { edited, ownFilesOf } from "./shrink/syntax.js";

/** The rest of the editor is bundled apart, so it reads this file's results as a user would. */
const EDITOR_DOOR = "dist/editor/src/internals.d.ts";

/**
 * Writes the modules that games import, and their declarations.
 * @param {string} dist
 */
export async function buildLibrary(dist) {
  const { config } = ts.readConfigFile(join(root, "tsconfig.build.json"), ts.sys.readFile);
  const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const program = ts.createProgram(fileNames, { ...options, emitDeclarationOnly: true });
  stopAt([...errors, ...ts.getPreEmitDiagnostics(program), ...program.emit().diagnostics], "The source has faults.");

  const entries = Object.values(readProjectJson("package.json").exports).flatMap(({ types }) => types ?? []);
  const isPublic = findPublicMembers([...entries, EDITOR_DOOR].map((path) => join(root, path)));
  const { edits, shortNames } = shortenNames(program, isPublic);
  stopAt(faultsAfter(program, edits), "Shortening names broke the types: see scripts/shrink/groupMembers.js.");

  const allEdits = [...edits, ...inlineNumbers(program)];
  const { useDefineForClassFields, verbatimModuleSyntax } = options;
  const written = [];
  for (const file of ownFilesOf(program)) {
    const { code } = transformSync(edited(file, allEdits), {
      loader: "ts",
      target: "es2022",
      tsconfigRaw: { compilerOptions: { useDefineForClassFields, verbatimModuleSyntax } },
      mangleProps: /\$\d+$/,
      mangleCache: shortNames,
    });
    const path = join(dist, relative(join(root, "packages"), file.fileName)).replace(/\.ts$/, ".js");
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
    written.push(path);
  }
  await moveDescriptions(dist);
  await compress(written);
}

/**
 * Type-checks the source as some edits leave it.
 * @param {ts.Program} program
 * @param {import("./shrink/syntax.js").Edit[]} edits
 */
function faultsAfter(program, edits) {
  const options = { ...program.getCompilerOptions(), declaration: false, emitDeclarationOnly: false, noEmit: true };
  const files = new Set(ownFilesOf(program));
  const host = ts.createCompilerHost(options);
  host.getSourceFile = (path, version) => {
    const file = program.getSourceFile(path);
    return file && files.has(file) ? ts.createSourceFile(path, edited(file, edits), version) : file;
  };
  return ts.getPreEmitDiagnostics(ts.createProgram(program.getRootFileNames(), options, host));
}

/** @type {(faults: readonly ts.Diagnostic[], summary: string) => void} */
function stopAt(faults, summary) {
  if (faults.length === 0) return;
  console.error(ts.formatDiagnostics(faults, ts.createCompilerHost({})) + summary);
  process.exit(1);
}
