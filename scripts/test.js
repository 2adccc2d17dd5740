// Runs Jest with the given arguments. Files named *.browser.test.ts need Chromium.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { relative } from "node:path";
import { downloadChromium, findChromium } from "./chromium.js";
import { root } from "./project.js";

const BROWSER_TEST = /\.browser\.test\.ts$/;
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

function selectedBrowserTests() {
  const { stdout } = spawnSync(process.execPath, [...jest, "--listTests"], { cwd: root, encoding: "utf8" });
  return stdout.split(/\r?\n/).filter((path) => BROWSER_TEST.test(path));
}

function main() {
  if (findChromium()) return runJest();
  const browserTests = selectedBrowserTests();
  if (browserTests.length === 0) return runJest();

  console.log("No Chromium or Chrome on PATH or in CHROME_PATH. Trying to download one...");
  if (downloadChromium()) return runJest();

  const status = runJest("--passWithNoTests", `--testPathIgnorePatterns=${BROWSER_TEST.source}`);
  console.error("\nThese tests DID NOT RUN, because there is no Chromium or Chrome:");
  for (const path of browserTests) console.error(`  ${relative(root, path)}`);
  console.error("Install one and put it on PATH, or set CHROME_PATH to it.");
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
