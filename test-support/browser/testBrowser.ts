import { fileURLToPath } from "node:url";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { CHROMIUM_FLAGS, findChromium } from "../../scripts/chromium.js";
import { fixtureSite } from "./fixtureSite.js";
import { playgroundSite } from "./playgroundSite.js";
import { serve, type Site, type StaticServer } from "./staticServer.js";

/** On Linux, a WebGPU canvas needs the compositor on Vulkan too. */
export const WEBGPU_FLAGS = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  ...(process.platform === "linux" ? ["--enable-features=Vulkan", "--use-vulkan=swiftshader"] : []),
];
const TIMEOUT_MS = 90_000;
/** The software renderer says this whenever a screenshot is taken. */
const DRIVER_NOISE = /GPU stall due to ReadPixels/;

/** Playwright's context options, such as `viewport` (480 by 270 unless given) and `hasTouch`, and these. */
export interface PageOptions extends BrowserContextOptions {
  /** What follows the site's address, such as a query or a fragment. */
  path?: string;
  /** Runs before the page loads: for init scripts and CDP commands. */
  beforeLoad?(page: Page): Promise<unknown>;
}

export interface TestPage {
  page: Page;
  /** Console errors and warnings, uncaught errors and blocked requests, as they come. */
  problems: string[];
}

/** One Chromium, started when first needed. Each page can reach only the loopback server that serves it. */
export class TestBrowser {
  private browser?: Promise<Browser>;
  private readonly servers = new Map<string | Site, Promise<StaticServer>>();

  /** With a `Desktop`'s `env`, it has a window there. */
  constructor(
    private readonly moreFlags: string[] = [],
    private readonly env?: NodeJS.ProcessEnv,
  ) {}

  /** Opens the built playground and waits for `window.game`. By default its frames are stepped by hand. */
  async openPlayground(options?: PageOptions): Promise<TestPage> {
    return this.open(await this.server("playground", playgroundSite), { path: "?manual", ...options }, "game");
  }

  /** Opens a page that runs one module, and waits until its exports are in `window.fixture`. */
  async openFixture(entry: URL, options: PageOptions = {}): Promise<TestPage> {
    return this.open(await this.server(entry.href, () => bundleOnce(entry)), options, "fixture");
  }

  /** Opens a site that is given file by file. */
  async openSite(site: Site, options: PageOptions = {}): Promise<TestPage> {
    return this.open(await this.server(site, async () => site), options);
  }

  async closePages(): Promise<void> {
    const browser = await this.browser?.catch(() => undefined);
    for (const context of browser?.contexts() ?? []) await context.close();
  }

  async close(): Promise<void> {
    for (const started of await Promise.allSettled([this.browser, ...this.servers.values()])) {
      if (started.status === "fulfilled") await started.value?.close();
    }
    this.browser = undefined;
    this.servers.clear();
  }

  private server(key: string | Site, makeSite: () => Promise<Site>): Promise<StaticServer> {
    const server = this.servers.get(key) ?? makeSite().then(serve);
    this.servers.set(key, server);
    return server;
  }

  private async open(server: StaticServer, options: PageOptions, readyGlobal?: string): Promise<TestPage> {
    const { path = "", beforeLoad, ...contextOptions } = options;
    const browser = await (this.browser ??= launch(this.moreFlags, this.env));
    const context = await browser.newContext({ viewport: { width: 480, height: 270 }, ...contextOptions });
    context.setDefaultTimeout(TIMEOUT_MS);

    const problems: string[] = [];
    context.on("weberror", (event) => problems.push(`uncaught: ${event.error().message}`));
    context.on("console", (message) => {
      const type = message.type();
      if ((type === "error" || type === "warning") && !DRIVER_NOISE.test(message.text()))
        problems.push(`${type}: ${message.text()}`);
    });

    const ownHost = new URL(server.url).host;
    const isForeign = (url: URL): boolean => url.host !== "" && url.host !== ownHost;
    await context.route(isForeign, (route) => {
      problems.push(`blocked: ${route.request().url()}`);
      return route.abort();
    });
    await context.routeWebSocket(isForeign, (socket) => {
      problems.push(`blocked: ${socket.url()}`);
      return socket.close();
    });

    const page = await context.newPage();
    await beforeLoad?.(page);
    await load(page, server.url + path, readyGlobal);
    return { page, problems };
  }
}

/** Shared by the browsers of one test file. */
const bundles = new Map<string, Promise<Site>>();

function bundleOnce({ href }: URL): Promise<Site> {
  if (!bundles.has(href)) bundles.set(href, fixtureSite(fileURLToPath(href)));
  return bundles.get(href)!;
}

/** Starts a fixture afresh in the same tab, whose process still has the compiled code. */
export async function reloadFixture(opened: TestPage): Promise<TestPage> {
  await load(opened.page, opened.page.url(), "fixture");
  return opened;
}

async function load(page: Page, url: string, readyGlobal?: string): Promise<void> {
  const crashed = new Promise<never>((_, reject) => page.once("pageerror", reject));
  crashed.catch(() => undefined);
  await page.goto(url);
  if (readyGlobal) await Promise.race([page.waitForFunction((name) => name in window, readyGlobal), crashed]);
}

async function launch(moreFlags: string[], env?: NodeJS.ProcessEnv): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("This test needs Chromium or Chrome, on PATH or in CHROME_PATH.");
  // Chromium paints a page faster by itself than on an emulated GPU, which only a WebGPU canvas needs.
  const painting = moreFlags.includes(WEBGPU_FLAGS[0]) ? [] : ["--disable-gpu-compositing"];
  const args = [...CHROMIUM_FLAGS, ...painting, ...moreFlags];
  return chromium.launch({ executablePath, env, headless: !env, args });
}
