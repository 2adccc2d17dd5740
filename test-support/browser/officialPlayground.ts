import { join } from "node:path";
import { root } from "../../scripts/project.js";
import type { Site } from "./staticServer.js";

const HEAD = `<!doctype html>
<meta charset="utf-8" />
<link rel="icon" href="data:," />
<style>html, body, canvas { display: block; width: 100%; height: 100%; margin: 0; outline: none; }</style>
<canvas></canvas>
<script src="babylon.js"></script>
<script src="HavokPhysics_umd.js"></script>`;

const RUNNER = `<script type="module">
  window.canvas = document.querySelector("canvas");
  window.engine = new BABYLON.Engine(canvas, true, { preserveDrawingBuffer: true, stencil: true });
  engine.getDeltaTime = () => 1000 / 30;
  const snippet = typeof createScene === "function" ? { createScene } : await import("./snippet.js");
  window.HK = await HavokPhysics();
  const scene = await snippet.createScene(engine, canvas);
  await scene.whenReadyAsync();
  window.scene = scene;
</script>`;

/** A page with Babylon's script and Havok's UMD file, followed by `body`. */
export function babylonScriptSite(body = ""): Site {
  const installed = (path: string): { file: string } => ({ file: join(root, "node_modules", path) });
  const site: Site = new Map([["index.html", HEAD + body]]);
  return site
    .set("babylon.js", installed("babylonjs/babylon.js"))
    .set("HavokPhysics_umd.js", installed("@babylonjs/havok/lib/umd/HavokPhysics_umd.js"))
    .set("HavokPhysics.wasm", installed("@babylonjs/havok/lib/umd/HavokPhysics.wasm"));
}

/**
 * Runs a snippet as the official Playground does, normalised and as a module, or else inline as a classic script.
 * It then sets `window.scene`, each `render()` of which is a 30th of a second.
 */
export function officialPlaygroundSite(snippet: string, form: "module" | "classic" = "module"): Site {
  const code = snippet.normalize("NFKC");
  if (form === "classic") return babylonScriptSite(`<script>${code}</script>${RUNNER}`);
  return babylonScriptSite(RUNNER).set("snippet.js", code);
}
