import type { Level } from "../../../level/src/index.js";
import type { NamedAsset } from "../../../survey/src/index.js";
import { distanceTo, type Outline, type Spot } from "./shapes.js";

export const KINDS = ["dead end", "lintel", "pillar", "hole"] as const;
export type Kind = (typeof KINDS)[number];

/** How far the head is above the feet. */
export const HEAD = 1.6;

export interface Trap {
  kind: Kind;
  name: string;
  middle: Spot;
  meshes: string[];
  /** It can trouble the camera only while the feet are within `reach` of `outline`. */
  outline: Outline;
  reach: number;
}

/** A level, the camera that its traps are set for, and the truth about them. No two traps' regions meet. */
export interface Course {
  level: Level;
  asset: NamedAsset;
  traps: Trap[];
}

/** How far a spot is outside a trap's region. It is 0 or less inside. */
export const outside = ({ outline, reach }: Trap, spot: Spot): number => distanceTo(outline, spot) - reach;
