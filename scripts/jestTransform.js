// Tests are only transpiled: `npm run typecheck` checks the source.
import { transformSync } from "esbuild";

export default {
  /**
   * @param {string} source
   * @param {string} sourcefile
   */
  process: (source, sourcefile) =>
    transformSync(source, { sourcefile, loader: "ts", format: "esm", target: "es2022", sourcemap: "inline" }),
};
