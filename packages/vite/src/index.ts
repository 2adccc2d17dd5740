import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createFilter, type FilterPattern, normalizePath, type Plugin } from "vite";
import { AssetFiles } from "./assetFiles.js";
import { serveFiles } from "./devServer.js";

export interface GameplayCamerasOptions {
  /** Which imported files are assets: globs from Vite's root, or regular expressions. By default `*.camera.json` and `*.camera.jsonc`. */
  include?: FilterPattern;
  /** A module that exports the game's own `nodes` or `directors`, as a path from Vite's root. */
  types?: string;
  /** Whether to write a declaration beside each asset, so that `tsc` checks its names. By default true. */
  declarations?: boolean;
}

const OPTIONS = ["include", "types", "declarations"];
const SUFFIX = "?camera";
/** An import with no query, and an ending that is not a script's. */
const MAY_BE_DATA = /^[^?]*\.(?![cm]?[jt]sx?$)\w+$/;
/** An asset's module has an id of its own, since Vite would take any that ends in ".json" for plain JSON. */
const moduleIdOf = (path: string): string => `\0gameplay-camera:${path}.js`;

/** Lets a game import camera assets, which are checked, typed, reloaded as they change, and saved by the editor. */
export function gameplayCameras(options: GameplayCamerasOptions = {}): Plugin {
  const unknown = Object.keys(options).find((key) => !OPTIONS.includes(key));
  if (unknown) throw new TypeError(`gameplayCameras has no option "${unknown}". It takes ${OPTIONS.join(", ")}.`);
  const { include = /\.camera\.jsonc?$/, types, declarations = true } = options;
  /** By module id. Only an import adds to it, so no request can have another file read or written. */
  const imported = new Map<string, string>();
  let isIncluded: (path: string) => boolean;
  let files: AssetFiles;

  return {
    name: "gameplay-cameras",
    enforce: "pre",

    configResolved(config) {
      isIncluded = createFilter(include, null, { resolve: config.root });
      files = new AssetFiles(config, types && normalizePath(resolve(config.root, types)), declarations);
    },

    configureServer(server) {
      serveFiles(server, files, moduleIdOf);
    },

    buildStart() {
      // Under `vite build --watch`, they may have changed.
      if (this.environment.mode === "build") files.forgetTypes();
    },

    async resolveId(source, importer) {
      if (imported.has(source)) return source;
      // Vite names the page as the importer of an address that is merely requested.
      if (!importer || importer.endsWith(".html")) return undefined;
      const hasSuffix = source.endsWith(SUFFIX);
      const name = hasSuffix ? source.slice(0, -SUFFIX.length) : source;
      if (!hasSuffix && !MAY_BE_DATA.test(name)) return undefined;
      const resolved = await this.resolve(name, importer);
      const path = resolved?.id.split("?")[0];
      if (!path || resolved.external || !(hasSuffix || isIncluded(path))) return undefined;
      imported.set(moduleIdOf(path), path);
      if (!hasSuffix) files.declared.add(path);
      return moduleIdOf(path);
    },

    async load(id) {
      const path = imported.get(id);
      if (!path) return undefined;
      const { mode, config } = this.environment;
      const { state, fault } = await files.open(path);
      if (mode === "build") for (const watched of [path, ...files.typeModules]) this.addWatchFile(watched);
      if (fault) {
        files.failedImports.add(path);
        this.error(fault);
      }
      if (mode === "build" || config.consumer !== "client") return `export default ${JSON.stringify(state.text)};`;
      const client = await this.resolve("./client.js", fileURLToPath(import.meta.url));
      return `import { openFile } from ${JSON.stringify(client?.id)};
export default openFile(${JSON.stringify(state)});`;
    },
  };
}

export default gameplayCameras;
