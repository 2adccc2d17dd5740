/** One fault in an asset. */
export interface CameraAssetIssue {
  /** Where it is, such as `rigs.follow.nodes[2].length`. Empty for the asset as a whole. */
  readonly path: string;
  readonly message: string;
  /** Counted from 1. Known only for an asset that was given as text. */
  readonly line?: number;
  readonly column?: number;
}

function describe({ path, message, line, column }: CameraAssetIssue): string {
  const position = line === undefined ? "" : ` (line ${line}, column ${column})`;
  return `${path || "asset"}${position}: ${message}`;
}

/** Thrown for an asset that cannot be used. `issues` lists its faults. */
export class CameraAssetError extends Error {
  override readonly name = "CameraAssetError";

  constructor(readonly issues: readonly CameraAssetIssue[]) {
    super(issues.map(describe).join("\n"));
  }
}

export const MAX_BYTES: number = 5 * 1024 * 1024;
export const MAX_DEPTH = 64;
export const MAX_NODES = 20_000;
/** Empty ones could otherwise fill a small heap from a text within the size limit. */
export const MAX_OBJECTS = 250_000;
