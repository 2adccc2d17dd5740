import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { findOnPath, isExecutable } from "./programs.js";

const require = createRequire(import.meta.url);
const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const DOWNLOAD_TIMEOUT_MS = 180_000;

/** Where browsers live when they are not on PATH: the macOS and Windows installers, and an earlier download. */
function installedElsewhere() {
  const windowsFolders = [process.env.PROGRAMFILES, process.env.LOCALAPPDATA].filter((folder) => folder !== undefined);
  return [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ...windowsFolders.map((folder) => join(folder, "Google/Chrome/Application/chrome.exe")),
    require("playwright-core").chromium.executablePath(),
  ];
}

/**
 * The path of Chromium or Chrome: CHROME_PATH if it is set, or else the first one on PATH or in a usual place.
 * @returns {string | undefined}
 */
export function findChromium() {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH) {
    if (isExecutable(CHROME_PATH)) return CHROME_PATH;
    throw new Error(`CHROME_PATH is "${CHROME_PATH}", which is not an executable file.`);
  }
  return findOnPath(...NAMES) ?? installedElsewhere().find(isExecutable);
}

/** Tries to download Playwright's Chromium into the user's cache. */
export function downloadChromium() {
  const cli = join(dirname(require.resolve("playwright-core/package.json")), "cli.js");
  spawnSync(process.execPath, [cli, "install", "--no-shell", "chromium"], {
    stdio: "inherit",
    timeout: DOWNLOAD_TIMEOUT_MS,
  });
  return findChromium();
}

/** Chromium heeds only the last `--disable-features`, so these repeat what Playwright turns off. */
const OFF_IN_PLAYWRIGHT = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin",
  "ThirdPartyStoragePartitioning",
];
/** With these, each new window loads the address bar's own pages, even headless, and starts a process in reserve. */
const UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"];

/** Software WebGL, and no network. */
export const CHROMIUM_FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  `--disable-features=${[...OFF_IN_PLAYWRIGHT, ...UNUSED_FEATURES].join()}`,
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
