// Tests are only transpiled: `npm run typecheck` checks the source.
import { transformSync } from "esbuild";
import { readProjectJson } from "./project.js";

const { useDefineForClassFields, jsx, jsxImportSource } = readProjectJson("tsconfig.json").compilerOptions;
const tsconfigRaw = { compilerOptions: { useDefineForClassFields, jsx, jsxImportSource } };

export default {
  /**
   * @param {string} source
   * @param {string} sourcefile
   */
  process: (source, sourcefile) =>
    transformSync(source, {
      sourcefile,
      loader: sourcefile.endsWith(".tsx") ? "tsx" : "ts",
      format: "esm",
      target: "es2022",
      sourcemap: "inline",
      tsconfigRaw,
    }),
};
