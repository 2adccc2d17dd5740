import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { sourceOf, thinCountOf, thinMatrixOf } from "../meshes.js";
import type { Piece } from "./piece.js";
import { LIST, PROBE, SLOTS } from "./shaders.js";

const list = /* @__PURE__ */ new Float32Array(SLOTS * 4);
const probe = /* @__PURE__ */ new Vector3();

/** What is faded for one camera. */
export class FadeView {
  /** Only the first `count` are meant. */
  readonly pieces: Piece[] = [];
  count = 0;
  private readonly _warned = new WeakSet<object>();

  constructor(
    readonly camera: Camera,
    readonly isRunning: () => boolean,
  ) {}

  /** How far a mesh or an instance has faded: 0 is whole. */
  fadeOf(mesh: AbstractMesh): number {
    for (let index = 0; index < this.count; index++) {
      const piece = this.pieces[index];
      if (piece.mesh === mesh && piece.thinIndex < 0) return 1 - piece.group.visibility;
    }
    return 0;
  }

  /** Tells a shader which copies of a mesh are faded, and returns how many. */
  listCopies(source: AbstractMesh, effect: Effect): number {
    let used = 0;
    for (let index = 0; index < this.count; index++) {
      const { mesh, thinIndex, group } = this.pieces[index];
      if (sourceOf(mesh) !== source || thinIndex >= thinCountOf(mesh)) continue;
      if (used === SLOTS) {
        this.warn(source, "more than 64 of its instances are faded at once, and the others stay whole");
        break;
      }
      const matrix = thinIndex < 0 ? mesh.getWorldMatrix() : thinMatrixOf(mesh, thinIndex);
      Vector3.TransformCoordinatesFromFloatsToRef(PROBE[0], PROBE[1], PROBE[2], matrix, probe);
      if (thinIndex < 0) probe.subtractInPlace(mesh.getScene().floatingOriginOffset);
      probe.toArray(list, used * 4);
      list[used++ * 4 + 3] = 1 - group.visibility;
    }
    if (used > 0) effect.setFloatArray4(LIST, list);
    return used;
  }

  /** Once for each mesh. */
  warn(mesh: AbstractMesh, cause: string): void {
    if (this._warned.has(mesh)) return;
    this._warned.add(mesh);
    Logger.Warn(`CameraSystem cannot fade "${mesh.name}" properly: ${cause}. See docs/fading.md.`);
  }
}
