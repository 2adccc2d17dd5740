import { relative } from "node:path";
import { type CameraAsset, CameraAssetError, parseCameraAsset, type ParseOptions } from "babylon-gameplay-cameras/core";
import { normalizePath, type ResolvedConfig, runnerImport } from "vite";
import { writeDeclaration } from "../../cli/src/declarations.js";
import { describeIssue, typesIn, UsageError } from "../../cli/src/files.js";
import type { FileState } from "./messages.js";
import { readText, replaceText } from "./textOnDisk.js";

/** In the form that Vite reports. */
export interface Fault {
  readonly message: string;
  readonly id: string;
  readonly loc: { file: string; line: number; column: number };
}

export interface Reading {
  readonly state: FileState;
  readonly fault?: Fault;
}

const isInstalled = (path: string): boolean => path.includes("/node_modules/");

/** The asset files that the game has imported: reads, checks, declares and saves them. */
export class AssetFiles {
  /** The last reading of each, by its path. */
  readonly readings = new Map<string, Reading>();
  /** The paths that TypeScript can find a declaration for. */
  readonly declared = new Set<string>();
  /** The paths that were faulty when a page asked for them. */
  readonly failedImports = new Set<string>();
  /** The module of the game's own types, and all that it imports. */
  readonly typeModules = new Set<string>();
  /** Called with each path that is imported, or that the game's types come from. */
  onUse?: (path: string) => void;
  private ownTypes?: Promise<ParseOptions>;

  constructor(
    private readonly config: ResolvedConfig,
    private readonly typesPath: string | undefined,
    private readonly writesDeclarations: boolean,
  ) {}

  forgetTypes(): void {
    this.ownTypes = undefined;
  }

  async open(path: string): Promise<Reading> {
    this.onUse?.(path);
    const name = normalizePath(relative(this.config.root, path));
    // A file that cannot be read keeps its last text.
    let onDisk = { text: this.readings.get(path)?.state.text ?? "", version: "" };
    let fault: Fault | undefined;
    try {
      const types = await this.types().finally(() => (onDisk = readText(path)));
      this.declare(path, parseCameraAsset(onDisk.text, types));
    } catch (error) {
      fault = faultOf(path, name, error);
    }
    const reading = { state: { name, ...onDisk, isFaulty: !!fault }, fault };
    this.readings.set(path, reading);
    return reading;
  }

  pathOf(name: string): string | undefined {
    return [...this.readings].find(([, { state }]) => state.name === name)?.[0];
  }

  /** Throws why not, if it writes nothing. */
  async save(path: string, text: string, version: string): Promise<void> {
    if (isInstalled(path)) throw new Error("It belongs to an installed package. Copy it into your game.");
    parseCameraAsset(text, await this.types());
    replaceText(path, text.replace(/^\ufeff/, ""), version);
  }

  private declare(path: string, asset: CameraAsset): void {
    if (!this.writesDeclarations || !this.declared.has(path) || isInstalled(path)) return;
    try {
      writeDeclaration(path, asset);
    } catch (error) {
      this.config.logger.warnOnce(`gameplay-cameras: ${(error as Error).message}`);
    }
  }

  private types(): Promise<ParseOptions> {
    return (this.ownTypes ??= this.typesPath ? this.loadTypes(this.typesPath) : Promise.resolve({}));
  }

  private async loadTypes(path: string): Promise<ParseOptions> {
    const use = (used: string): void => {
      this.typeModules.add(used);
      this.onUse?.(used);
    };
    use(path);
    const { root, resolve } = this.config;
    const { module, dependencies } = await runnerImport<ParseOptions>(path, {
      root,
      resolve: { alias: resolve.alias },
      logLevel: "silent",
    }).catch((error: Error) => {
      throw new UsageError(`${path}: ${error.message}`);
    });
    dependencies.forEach(use);
    return typesIn(module, path);
  }
}

function faultOf(path: string, name: string, error: unknown): Fault {
  const issues = error instanceof CameraAssetError ? error.issues : [{ path: "", message: (error as Error).message }];
  const { line = 1, column = 1 } = issues[0];
  const message = issues.map((issue) => describeIssue(name, issue)).join("\n");
  return { message, id: path, loc: { file: path, line, column } };
}
