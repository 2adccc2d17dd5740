export const ADDITIVE_LAYERS = ["base", "global", "visual"] as const;
export type AdditiveLayerName = (typeof ADDITIVE_LAYERS)[number];
export type LayerName = AdditiveLayerName | "main";

// What the events tell. Their `context` is a `CameraContext`, which only the API knows.

export interface RigNotice {
  /** The rig's name. The names of a combination are joined by "+". */
  readonly rig: string;
  readonly layer: LayerName;
  readonly context: unknown;
}

export interface BlendNotice extends RigNotice {
  /** It ran its time; a newer blend ended it; it was, or was ended by, a cut; or its context was removed. */
  readonly outcome: "completed" | "interrupted" | "cut" | "removed";
}

export interface FaultNotice {
  readonly error: Error;
  /** The rig at fault, or "" if it was a director, a target, a zone or the guard. */
  readonly rig: string;
  readonly context: unknown;
}

/** Where a part's faults go. @sealed */
export interface FaultOwner {
  report(error: unknown, rig?: string): void;
}
