import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

export interface Controlled {
  readonly model: Node | undefined;
  readonly subject: { getPosition(): Vector3 };
}

/** What targets ask of a scene's smoothing, without bringing its code into a game that has none. */
export interface SmoothingLink {
  /** Puts the nodes where they are drawn. False if they were there already. */
  show(): boolean;
  /** Puts them back where the simulation has them. */
  hide(): void;
  /** Moves a controller's `position` as far as smoothing has moved its model. */
  shift(position: Vector3, target: Controlled): void;
}

export const smoothing: unique symbol = /* @__PURE__ */ Symbol();
export type SmoothedScene<T = SmoothingLink> = Scene & { [smoothing]?: T };
