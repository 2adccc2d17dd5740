import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Node } from "@babylonjs/core/node.js";
import { FLOOR_TOLERANCE, ZONE_TOLERANCE } from "../../../core/src/asset/zones.js";
import type { Zone, ZoneShape } from "../../../core/src/contracts/world.js";
import { isDrawn, syncWorldMatrix } from "../support/meshes.js";
import { refuseSecondCopy } from "../support/secondCopy.js";

const inverse = /* @__PURE__ */ new Matrix();
const local = /* @__PURE__ */ new Vector3();
const first = /* @__PURE__ */ new Vector3();
const second = /* @__PURE__ */ new Vector3();
const third = /* @__PURE__ */ new Vector3();

/** The depth in a mesh that is all floor and roof. */
const NO_SIDES = 1e9;

const placeCorner = (corner: Vector3, corners: number[], index: number, world: Matrix): Vector3 =>
  Vector3.TransformCoordinatesToRef(corner.fromArray(corners, index), world, corner);

/** The inside of a closed mesh, which need not be convex, visible or enabled. */
export class MeshZone implements Zone {
  /** The corners of each triangle in the mesh's own space, nine numbers each. */
  private readonly _corners: number[];

  constructor(private readonly _mesh: AbstractMesh) {
    const { name } = _mesh;
    if (!isDrawn(_mesh)) throw new TypeError(`A zone must be a mesh with triangles, and "${name}" has none.`);
    const positions = _mesh.getVerticesData("position") ?? [];
    this._corners = Array.from(_mesh.getIndices() ?? []).flatMap((index) =>
      [0, 1, 2].map((axis) => positions[index * 3 + axis]),
    );
  }

  contains(point: Vector3, lift: number = ZONE_TOLERANCE): boolean {
    const { _mesh: mesh, _corners: at } = this;
    if (mesh.isDisposed()) return false;
    syncWorldMatrix(mesh);
    local.copyFrom(point).y += lift;
    Vector3.TransformCoordinatesToRef(local, mesh.getWorldMatrix().invertToRef(inverse), local);
    const { minimum, maximum } = mesh.getBoundingInfo();
    // Nudged, so that the line below meets no edge exactly.
    const x = local.x + 1.234e-7;
    const z = local.z + 2.718e-7;
    if (!(x >= minimum.x && x <= maximum.x && z >= minimum.z && z <= maximum.z)) return false;

    // A line straight up from a point inside crosses the surface an odd number of times.
    let isInside = false;
    for (let i = 0; i < at.length; i += 9) {
      const a = (at[i + 3] - x) * (at[i + 8] - z) - (at[i + 6] - x) * (at[i + 5] - z);
      const b = (at[i + 6] - x) * (at[i + 2] - z) - (at[i] - x) * (at[i + 8] - z);
      const c = (at[i] - x) * (at[i + 5] - z) - (at[i + 3] - x) * (at[i + 2] - z);
      const isOver = a * b > 0 && a * c > 0;
      if (isOver && (a * at[i + 1] + b * at[i + 4] + c * at[i + 7]) / (a + b + c) > local.y) isInside = !isInside;
    }
    return isInside;
  }

  signedDistance(point: Vector3): number {
    const { _mesh: mesh, _corners: at } = this;
    if (mesh.isDisposed()) return 0;
    const isInside = this.contains(point) || this.contains(point, FLOOR_TOLERANCE);
    const world = mesh.getWorldMatrix();
    let nearest = NO_SIDES;
    for (let i = 0; i < at.length; i += 9) {
      placeCorner(first, at, i, world);
      placeCorner(second, at, i + 3, world);
      placeCorner(third, at, i + 6, world);
      const distance = Vector3.ProjectOnTriangleToRef(point, first, second, third, local);
      const { x, y, z } = Vector3.CrossToRef(second.subtractInPlace(first), third.subtractInPlace(first), local);
      // Inside, only faces steeper than 45° count, or one who stands on the floor would always be at the edge.
      if (!isInside || y * y < x * x + z * z) nearest = Math.min(nearest, distance);
    }
    return isInside ? -nearest : nearest;
  }
}

/** A mesh becomes a zone. Anything else is left for core to check. */
export function toZone(zone: AbstractMesh | Zone | ZoneShape | null): Zone | ZoneShape | null {
  refuseSecondCopy("setZone", zone);
  if (zone instanceof Node) return new MeshZone(zone);
  // Core would read the whole scene as JSON, and blame something deep in it.
  if (!(zone as Zone | null)?.contains && Object.values(zone ?? {}).some((part) => part instanceof Node))
    throw new TypeError("setZone takes a mesh by itself, not in an object.");
  return zone;
}
