import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { FaultLatch } from "../../../../core/src/support/faultLatch.js";
import { sourceOf, thinCountOf, thinMatrixOf } from "../../support/meshes.js";
import type { Piece } from "./piece.js";
import { LIST, PROBE, SLOTS } from "./shaders.js";

const BLURRING: ReadonlyMap<string | undefined, string> = /* @__PURE__ */ new Map([
  ["FxaaPostProcess", "FXAA"],
  ["DepthOfFieldMergePostProcess", "depth of field"],
]);

const list = /* @__PURE__ */ new Float32Array(SLOTS * 4);
const probe = /* @__PURE__ */ new Vector3();

/** What is faded for one camera. */
export class FadeView {
  /** Only the first `count` are meant. */
  readonly pieces: Piece[] = [];
  count = 0;
  /** Where the slice that was last listed is best cut in two. */
  middle = 0;
  private readonly _blurring = new FaultLatch();
  private readonly _warned = new WeakSet<object>();

  constructor(
    readonly camera: Camera,
    private readonly _isRunning: () => boolean,
  ) {}

  /** Whether its fades are for a camera: its own, or one of that one's eyes. */
  isDrawnBy(camera: Camera | null): boolean {
    return !!camera && (camera === this.camera || this.camera.rigCameras.includes(camera)) && this._isRunning();
  }

  /** How far a mesh or an instance has faded: 0 is whole. */
  fadeOf(mesh: AbstractMesh): number {
    for (let index = 0; index < this.count; index++) {
      const piece = this.pieces[index];
      if (piece.mesh === mesh && piece.thinIndex < 0) return 1 - piece.group.visibility;
    }
    return 0;
  }

  /** Tells a shader of as many faded copies of a mesh as it has slots for, in a slice of space. Returns how many there are. */
  listCopies(source: AbstractMesh, effect: Effect, low = -Infinity, high = Infinity): number {
    let count = 0;
    let sum = 0;
    for (let index = 0; index < this.count; index++) {
      const { mesh, thinIndex, group } = this.pieces[index];
      if (sourceOf(mesh) !== source || thinIndex >= thinCountOf(mesh)) continue;
      const matrix = thinIndex < 0 ? mesh.getWorldMatrix() : thinMatrixOf(mesh, thinIndex);
      Vector3.TransformCoordinatesFromFloatsToRef(PROBE[0], PROBE[1], PROBE[2], matrix, probe);
      if (thinIndex < 0) probe.subtractInPlace(mesh.getScene().floatingOriginOffset);
      const depth = probe.x * PROBE[0] + probe.y * PROBE[1] + probe.z * PROBE[2];
      // The shader rounds differently, so one at the border is listed on both sides.
      const slack = 1e-4 + 1e-6 * probe.length();
      if (depth < low - slack || depth > high + slack) continue;
      sum += depth;
      if (count++ >= SLOTS) continue;
      probe.toArray(list, count * 4 - 4);
      list[count * 4 - 1] = 1 - group.visibility;
    }
    this.middle = count && sum / count;
    if (count > 0) effect.setFloatArray4(LIST, list);
    return count;
  }

  /** Says once if a pass of the game's blurs the dither, and so changes how see-through a faded mesh looks. */
  checkPasses(): void {
    const passes = this.camera._postProcesses;
    for (let index = 0; !this._blurring.isFailing && index < passes?.length; index++) {
      const effect = BLURRING.get(passes[index]?.getClassName());
      if (!effect) continue;
      this._blurring.fail();
      Logger.Warn(`CameraSystem: ${effect} blurs the dither, so faded meshes miss their opacity. See docs/limits.md.`);
    }
  }

  /** Once for each mesh. */
  warn(mesh: AbstractMesh, cause: string): void {
    if (this._warned.has(mesh)) return;
    this._warned.add(mesh);
    Logger.Warn(`CameraSystem cannot fade "${mesh.name}" properly: ${cause}. See docs/fading.md.`);
  }
}
