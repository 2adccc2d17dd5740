import type { CameraAsset, CameraContext } from "babylon-gameplay-cameras/core";
import type { FileState } from "./messages.js";
import type { PageFile } from "./pageFile.js";

/** Where a compiled asset came from. */
interface Origin {
  readonly file: PageFile;
  readonly text: string;
  /** Whether the editor made it. A draft stands until the file next changes. */
  readonly isDraft: boolean;
  /** Compiles a text with the same types. */
  readonly compile: (text: string) => CameraAsset;
  /** The last asset that was made in its place, which all of its contexts share. */
  successor?: CameraAsset;
}

/** Knows which file each asset and context came from. The library calls it as its `AssetWatcher`, and the editor as its `DevFiles`. */
export class RunningAssets {
  private readonly sources = new Map<unknown, PageFile>();
  private readonly origins = new WeakMap<object, Origin>();
  private readonly contexts = new Set<WeakRef<CameraContext>>();
  private readonly removalChecks = new WeakMap<CameraContext, () => boolean>();
  private readonly listeners = new Set<(file: PageFile) => void>();

  /** A string, as in a build. The comment tells it from another file of the same text. */
  sourceOf(file: PageFile): string {
    const source = `${file.goodText}\n// ${encodeURI(file.name)}\n`;
    this.sources.set(source, file);
    return source;
  }

  fileOf(asset: CameraAsset): PageFile | undefined {
    return this.origins.get(asset)?.file;
  }

  compileNewest<TTypes>(
    source: unknown,
    types: TTypes,
    compile: (source: unknown, types: TTypes) => CameraAsset,
  ): CameraAsset {
    const file = this.sources.get(source);
    if (file) return this.compileFile(file, (text) => compile(text, types));
    const origin = this.origins.get(source as CameraAsset);
    if (!origin || origin.isDraft) return compile(source, types);
    try {
      return this.newest(source as CameraAsset);
    } catch {
      // This system lacks a type that the file now names. The console has said so, and the old asset runs on.
      return source as CameraAsset;
    }
  }

  watchContext(context: CameraContext, isRemoved: () => boolean): void {
    if (!this.removalChecks.has(context)) this.contexts.add(new WeakRef(context));
    this.removalChecks.set(context, isRemoved);
  }

  /** Compiles an editor's text for a file, so that the contexts that run it still follow that file. */
  compileDraft(file: PageFile, text: string, compile: Origin["compile"]): CameraAsset {
    const asset = compile(text);
    this.origins.set(asset, { file, text, compile, isDraft: true });
    return asset;
  }

  /** Calls back when a file's text has changed. Gives a function that stops that. */
  watchFiles(listener: (file: PageFile) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  update(file: PageFile, state: FileState): void {
    const isNews = state.text !== file.text;
    file.state = state;
    if (!state.isFaulty && state.text !== file.goodText) {
      file.goodText = state.text;
      this.reload(file);
    }
    if (isNews) for (const listener of this.listeners) listener(file);
  }

  private reload(file: PageFile): void {
    for (const reference of this.contexts) {
      const context = reference.deref();
      if (!context || this.removalChecks.get(context)?.()) this.contexts.delete(reference);
      else if (this.fileOf(context.asset) === file) this.reloadContext(context, file);
    }
  }

  private reloadContext(context: CameraContext, { name }: PageFile): void {
    try {
      context.reload(this.newest(context.asset));
    } catch (error) {
      console.error(`Gameplay cameras: ${name} was not reloaded.\n${(error as Error).message}`);
    }
  }

  private newest(asset: CameraAsset): CameraAsset {
    const origin = this.origins.get(asset);
    if (!origin || origin.text === origin.file.goodText) return asset;
    const { file, compile, successor } = origin;
    if (successor && this.origins.get(successor)?.text === file.goodText) return successor;
    return (origin.successor = this.compileFile(file, compile));
  }

  private compileFile(file: PageFile, compile: Origin["compile"]): CameraAsset {
    const asset = compile(file.goodText);
    this.origins.set(asset, { file, text: file.goodText, compile, isDraft: false });
    return asset;
  }
}
