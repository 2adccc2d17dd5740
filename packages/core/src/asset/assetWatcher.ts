/** What a development server puts in the page, so that running cameras follow their files. A release has none. */
export interface AssetWatcher<TAsset = unknown, TContext = unknown> {
  /** Compiles a source, or in its place the newest text of the file that it came from. */
  compileNewest<TTypes>(source: unknown, types: TTypes, compile: (source: never, types: TTypes) => TAsset): TAsset;
  watchContext(context: TContext, isRemoved: () => boolean): void;
}

/** It is a global because a bundler may give the server's code and the game a copy of this module each. */
export const page = globalThis as { gameplayCameraFiles?: AssetWatcher };
