import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { root } from "../../scripts/project.js";
import { listFiles } from "./files.js";
import type { Site } from "./staticServer.js";

const CACHE = join(root, "node_modules/.cache/playground-builds");
const KEEP_UNUSED_MS = 60 * 60 * 1000;

/** The playground as Vite builds it for release. A build is shared by all test runs until a source file changes. */
export async function playgroundSite(): Promise<Site> {
  const folder = join(CACHE, hashOfSources());
  if (!existsSync(folder)) await buildInto(folder);
  utimesSync(folder, new Date(), new Date());
  return new Map(listFiles(folder).map((path) => [path, { file: join(folder, path) }]));
}

function hashOfSources(): string {
  const files = ["packages", "playground", "examples", "presets", "scripts"]
    .flatMap((folder) => listFiles(join(root, folder)).map((path) => `${folder}/${path}`))
    .filter((path) => !/\/(test|dist|node_modules)\//.test(path));
  const hash = createHash("sha256");
  for (const path of [...files, "package-lock.json", "tsconfig.json"])
    hash.update(path).update(readFileSync(join(root, path)));
  return hash.digest("hex").slice(0, 16);
}

/** Builds aside and then renames, so that runs at the same time need no lock and never see half a build. */
async function buildInto(folder: string): Promise<void> {
  mkdirSync(CACHE, { recursive: true });
  removeUnusedBuilds();
  const draft = mkdtempSync(join(CACHE, "draft-"));
  try {
    const vite = [join(root, "node_modules/vite/bin/vite.js"), "build", "playground", "--outDir", draft];
    await promisify(execFile)(process.execPath, vite, { cwd: root, env: { ...process.env, NODE_ENV: "production" } });
    renameSync(draft, folder);
  } catch (error) {
    const anotherRunFinishedFirst = existsSync(folder);
    if (!anotherRunFinishedFirst) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

function removeUnusedBuilds(): void {
  for (const name of readdirSync(CACHE)) {
    const lastUsed = statSync(join(CACHE, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - lastUsed > KEEP_UNUSED_MS) rmSync(join(CACHE, name), { recursive: true, force: true });
  }
}
