import type { CameraAsset } from "babylon-gameplay-cameras";

/** An asset file that the game imported through the Vite plugin. */
export interface DevFile {
  /** Its path from Vite's root. */
  readonly name: string;
  /** As it is on disk, faulty or not. */
  readonly text: string;
  /** The newest text that had no fault. */
  readonly goodText: string;
  /** Rejects with the reason, if nothing was written. */
  save(text: string): Promise<void>;
}

export interface DevFiles {
  fileOf(asset: CameraAsset): DevFile | undefined;
  /** Compiles a text, so that the contexts that run it still follow the file. */
  compileDraft(file: DevFile, text: string, compile: (text: string) => CameraAsset): CameraAsset;
  /** Calls back when a file's text has changed. Gives a function that stops that. */
  watchFiles(listener: (file: DevFile) => void): () => void;
}

/** What the Vite plugin puts in the dev server's pages, once the game has imported an asset. */
export function devFiles(): DevFiles | undefined {
  return (globalThis as { gameplayCameraFiles?: DevFiles }).gameplayCameraFiles;
}
