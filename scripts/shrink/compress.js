import { readFileSync, writeFileSync } from "node:fs";
import { minify } from "terser";
import { withArrowFunctions } from "./arrowFunctions.js";

/**
 * Folds and inlines what esbuild and Vite's own minifier leave. Names and line breaks stay, for stack traces.
 * @param {string[]} paths
 */
export async function compress(paths) {
  for (const path of paths) {
    const { code = "" } = await minify(withArrowFunctions(readFileSync(path, "utf8")), {
      module: true,
      ecma: 2020,
      mangle: false,
      // A function that is moved into its caller would be a new closure in every frame.
      compress: { passes: 2, reduce_funcs: false, inline: 1 },
      format: { beautify: true, indent_level: 2, preserve_annotations: true },
    });
    writeFileSync(path, code);
  }
}
