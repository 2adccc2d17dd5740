import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildCommand } from "./commandBuild.js";
import { readProjectJson, root } from "./project.js";
import { buildScript } from "./scriptBuild.js";

const dist = join(root, "dist");
rmSync(dist, { recursive: true, force: true });

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
const { status } = spawnSync(process.execPath, [tsc, "-p", "tsconfig.build.json"], { cwd: root, stdio: "inherit" });
if (status !== 0) process.exit(status ?? 1);

buildCommand();

const { createAssetSchema } = await import(pathToFileURL(join(dist, "core/src/index.js")).href);
writeFileSync(join(dist, "schema.json"), `${JSON.stringify(createAssetSchema())}\n`);

writeFileSync(join(root, readProjectJson("package.json").unpkg), (await buildScript()).code);
