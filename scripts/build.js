import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildCommand, buildVitePlugin } from "./commandBuild.js";
import { buildEditor } from "./editorBuild.js";
import { buildLibrary } from "./libraryBuild.js";
import { readProjectJson, root } from "./project.js";
import { buildScript } from "./scriptBuild.js";

const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });

await buildLibrary(dist);
buildCommand();
buildVitePlugin();
await buildEditor();

const { createAssetSchema } = await import(pathToFileURL(join(dist, "core/src/index.js")).href);
writeFileSync(join(dist, "schema.json"), `${JSON.stringify(createAssetSchema())}\n`);

writeFileSync(join(root, readProjectJson("package.json").unpkg), (await buildScript()).code);
