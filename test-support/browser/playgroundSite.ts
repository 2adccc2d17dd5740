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
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { root } from "../../scripts/project.js";
import { listFiles } from "./files.js";
import type { Site } from "./staticServer.js";

const CACHE = join(root, "node_modules/.cache/playground-builds");
const KEEP_UNUSED_MS = 60 * 60 * 1000;
const LONGEST_WAIT_MS = 5 * 60 * 1000;
const OTHER_BUILD = /Found another Vite build process.*\(PID (\d+)\)/;

/** The playground as Vite builds it for release. A build is shared by all test runs until a source file changes. */
export async function playgroundSite(): Promise<Site> {
  const folder = await findOrBuild();
  utimesSync(folder, new Date(), new Date());
  return new Map(listFiles(folder).map((path) => [path, { file: join(folder, path) }]));
}

/** Vite allows one build of a project at a time, so a run waits for the one under way, which may serve it too. */
async function findOrBuild(): Promise<string> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (;;) {
    const folder = join(CACHE, hashOfSources());
    try {
      if (!existsSync(folder)) await buildInto(folder);
      return folder;
    } catch (error) {
      const otherBuild = OTHER_BUILD.exec(String(error));
      if (!otherBuild || Date.now() > deadline) throw error;
      while (isRunning(Number(otherBuild[1])) && Date.now() < deadline) await sleep(200);
      // The other run has yet to rename its build, and runs that start together would refuse each other again.
      await sleep(200 + Math.random() * 1000);
      if (existsSync(folder)) return folder;
    }
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch {
    return false;
  }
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

/** Builds aside and then renames, so that other runs never see half a build. */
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
