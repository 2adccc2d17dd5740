import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { syncWorldMatrix } from "../../support/meshes.js";
import { LATENESS } from "./group.js";

const place = /* @__PURE__ */ new Vector3();

/** A main target's model. The camera goes along with it, so its fade must not be late even if it leaps. */
export class TargetModel {
  /** Those of its meshes that may fade. */
  meshes: AbstractMesh[] = [];
  private readonly _syncedAt = new Vector3(Infinity);

  constructor(readonly root: Node) {}

  /** Brings the meshes' matrices up to date, and so has them filed anew, before they can be too far from their files. */
  keepUp(isCut: boolean): void {
    const { meshes } = this;
    if (meshes.length === 0) return;
    this.root.getWorldMatrix().getTranslationToRef(place);
    if (!isCut && Vector3.DistanceSquared(place, this._syncedAt) < (LATENESS / 2) ** 2) return;
    this._syncedAt.copyFrom(place);
    for (let index = 0; index < meshes.length; index++) syncWorldMatrix(meshes[index]);
  }
}
