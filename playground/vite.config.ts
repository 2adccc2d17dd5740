import { join } from "node:path";
import { defineConfig } from "vite";
import { readProjectJson, root } from "../scripts/project.js";

const entryPoints: Record<string, [string]> = readProjectJson("tsconfig.json").compilerOptions.paths;

export default defineConfig({
  base: "./",
  resolve: {
    alias: Object.entries(entryPoints).map(([name, [file]]) => ({
      find: new RegExp(`^${name}$`),
      replacement: join(root, file),
    })),
  },
  build: { target: "es2022", chunkSizeWarningLimit: 2000, reportCompressedSize: false },
});
