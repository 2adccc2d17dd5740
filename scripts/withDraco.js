/**
 * The esbuild options for an ES module for Node that holds `packages/level`. Draco's WebAssembly is imported as bytes,
 * and its CommonJS wrapper expects two names that a module lacks.
 * @type {import("esbuild").BuildOptions}
 */
export const WITH_DRACO = {
  platform: "node",
  format: "esm",
  target: "node20",
  loader: { ".wasm": "binary" },
  define: { __dirname: '"."' },
  banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
};
