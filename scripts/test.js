// Runs Jest with the given arguments. Tests whose programs are missing are listed as not run.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { relative } from "node:path";
import { downloadChromium, findChromium } from "./chromium.js";
import { findFirefox, findOnPath } from "./programs.js";
import { root } from "./project.js";

const CHROMIUM = "Chromium or Chrome";
/** What a file named *.KIND.test.ts needs. */
const NEEDS = {
  browser: [CHROMIUM],
  desktop: [CHROMIUM, "Xvfb", "xdotool", "xclip"],
  firefox: ["Firefox", "Xvfb"],
};
const jest = [
  "--experimental-vm-modules",
  "--disable-warning=ExperimentalWarning",
  createRequire(import.meta.url).resolve("jest/bin/jest"),
  ...process.argv.slice(2),
];

/** @param {string[]} extraArguments */
function runJest(...extraArguments) {
  return spawnSync(process.execPath, [...jest, ...extraArguments], { cwd: root, stdio: "inherit" }).status ?? 1;
}

function selectedTests() {
  const { stdout } = spawnSync(process.execPath, [...jest, "--listTests"], { cwd: root, encoding: "utf8" });
  return stdout.split(/\r?\n/);
}

/** The kinds of test that were asked for and cannot run, each with its files and what it lacks. */
function findBlocked() {
  const lacking = Object.entries(NEEDS)
    .map(([kind, programs]) => ({ kind, missing: programs.filter((name) => !isInstalled(name)) }))
    .filter(({ missing }) => missing.length > 0);
  const selected = lacking.length > 0 ? selectedTests() : [];
  return lacking
    .map((lack) => ({ ...lack, paths: selected.filter((path) => path.endsWith(`.${lack.kind}.test.ts`)) }))
    .filter(({ paths }) => paths.length > 0);
}

/** @param {string} name */
function isInstalled(name) {
  return Boolean(name === CHROMIUM ? findChromium() : name === "Firefox" ? findFirefox() : findOnPath(name));
}

function main() {
  let blocked = findBlocked();
  if (blocked.some(({ missing }) => missing.includes(CHROMIUM))) {
    console.log("No Chromium or Chrome on PATH or in CHROME_PATH. Trying to download one...");
    if (downloadChromium()) blocked = findBlocked();
  }
  if (blocked.length === 0) return runJest();

  const kinds = blocked.map(({ kind }) => kind).join("|");
  const status = runJest("--passWithNoTests", `--testPathIgnorePatterns=\\.(${kinds})\\.test\\.ts$`);
  for (const { missing, paths } of blocked) {
    console.error(`\nThese tests DID NOT RUN, because there is no ${missing.join(", and no ")}:`);
    for (const path of paths) console.error(`  ${relative(root, path)}`);
  }
  console.error("Install what is missing and put it on PATH. CHROME_PATH can name a Chromium or Chrome.");
  if (!process.env.CI) return status;
  console.error("CI is set, so this is a failure.");
  return 1;
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
