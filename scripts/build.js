import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { buildCommand, buildVitePlugin } from "./commandBuild.js";
import { buildEditor } from "./editorBuild.js";
import { readProjectJson, root } from "./project.js";
import { buildScript } from "./scriptBuild.js";
import { shortenNames } from "./shortenNames.js";

const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });

const { config } = ts.readConfigFile(join(root, "tsconfig.build.json"), ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, root);
const program = ts.createProgram(fileNames, options);
const faults = [...errors, ...ts.getPreEmitDiagnostics(program), ...program.emit().diagnostics];
if (faults.length > 0) {
  console.error(ts.formatDiagnostics(faults, ts.createCompilerHost(options)));
  process.exit(1);
}

shortenNames(program, dist);
buildCommand();
buildVitePlugin();
await buildEditor();

const { createAssetSchema } = await import(pathToFileURL(join(dist, "core/src/index.js")).href);
writeFileSync(join(dist, "schema.json"), `${JSON.stringify(createAssetSchema())}\n`);

writeFileSync(join(root, readProjectJson("package.json").unpkg), (await buildScript()).code);
