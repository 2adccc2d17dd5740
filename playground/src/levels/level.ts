import type { LevelKit, Point } from "../scenery/levelKit.js";

export interface Level {
  /** The camera asset, as JSON text. */
  readonly cameraAsset: string;
  /** Where the character's feet start. It faces +Z. */
  readonly start: Point;
  build(kit: LevelKit): void;
}
