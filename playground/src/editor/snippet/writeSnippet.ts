import library from "virtual:script-build";
import scene from "./scene.js?raw";
import { templateLiteral } from "./templateLiteral.js";

/** One JavaScript module for the official Playground: the asset, a scene to try it in, and the library. */
export function writeSnippet(assetText: string): string {
  return `// Gameplay cameras for Babylon.js. Click the view, then move with WASD, drag to look and scroll to zoom.
// Shift flips the asset's first boolean parameter while it is held, and Space fires its first trigger.

const asset = ${templateLiteral(assetText)};

${scene.slice(scene.search(/^export /m))}
// The library, which defines GameplayCameras.
${library}`;
}
