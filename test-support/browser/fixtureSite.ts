import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build, type Plugin } from "esbuild";
import { root } from "../../scripts/project.js";
import type { Site } from "./staticServer.js";

const PAGE = `<!doctype html>
<link rel="icon" href="data:," />
<style>html, body, canvas { display: block; width: 100%; height: 100%; margin: 0; outline: none; }</style>
<canvas></canvas>
<script type="module">window.fixture = await import("./fixture.js");</script>`;

/** Vite's `?url`, `?raw` and `?inline` imports, so that a fixture can use the playground's modules. */
const viteSuffixes: Plugin = {
  name: "vite-suffixes",
  setup(bundler) {
    bundler.onResolve({ filter: /\?(url|raw|inline)$/ }, async ({ path, kind, resolveDir }) => {
      const [name, suffix] = path.split("?");
      const found = await bundler.resolve(name, { kind, resolveDir });
      return { errors: found.errors, path: found.path, namespace: suffix };
    });
    for (const [namespace, loader] of [
      ["url", "file"],
      ["raw", "text"],
      ["inline", "text"],
    ] as const) {
      bundler.onLoad({ filter: /./, namespace }, async ({ path }) => ({ contents: await readFile(path), loader }));
    }
  },
};

/** A page with one full-size canvas that runs a module, bundled in memory, and holds its exports in `window.fixture`. */
export async function fixtureSite(entryFile: string): Promise<Site> {
  const { outputFiles } = await build({
    entryPoints: { fixture: entryFile },
    tsconfig: join(root, "tsconfig.json"),
    nodePaths: [join(root, "node_modules")],
    bundle: true,
    format: "esm",
    outdir: "site",
    write: false,
    logLevel: "silent",
    plugins: [viteSuffixes],
  });
  const site: Site = new Map([["index.html", PAGE]]);
  for (const { path, contents } of outputFiles) site.set(basename(path), contents);
  return site;
}
