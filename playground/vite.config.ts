import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { readProjectJson, root } from "../scripts/project.js";
import { buildScript } from "../scripts/scriptBuild.js";

const entryPoints: Record<string, [string]> = readProjectJson("tsconfig.json").compilerOptions.paths;

const SCRIPT_BUILD = "virtual:script-build";

/** The text of the library's script build, as a module's default export. */
const scriptBuild: Plugin = {
  name: "script-build",
  resolveId: (id) => (id === SCRIPT_BUILD ? `\0${id}` : undefined),
  async load(id) {
    if (id !== `\0${SCRIPT_BUILD}`) return undefined;
    const { code, sources } = await buildScript();
    for (const source of sources) this.addWatchFile(source);
    return `export default ${JSON.stringify(code)};`;
  },
};

export default defineConfig({
  plugins: [scriptBuild],
  base: "./",
  resolve: {
    alias: Object.entries(entryPoints).map(([name, [file]]) => ({
      find: new RegExp(`^${name}$`),
      replacement: join(root, file),
    })),
  },
  worker: { format: "es" },
  // Vite's scan does not enter a worker, and to find a library late would reload the page.
  optimizeDeps: { entries: ["index.html", "src/**/*.worker.ts"] },
  build: { target: "es2022", chunkSizeWarningLimit: 2000, reportCompressedSize: false },
});
