// Lets `npm start` and `npm test` work on a fresh clone.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readProjectJson, root } from "./project.js";

const { dependencies, devDependencies } = readProjectJson("package.json");
const names = Object.keys({ ...dependencies, ...devDependencies });

if (names.some((name) => !existsSync(join(root, "node_modules", name, "package.json")))) {
  console.log("Installing dependencies...");
  // The playground and the tests run from source, so the build that `prepare` would start is not needed.
  const command = "npm install --include=dev --ignore-scripts --no-audit --no-fund";
  process.exitCode = spawnSync(command, { cwd: root, shell: true, stdio: "inherit" }).status ?? 1;
}
