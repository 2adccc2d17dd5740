import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Obstacles } from "../../obstacles/obstacles.js";
import type { ObstacleOptions } from "../../obstacles/options.js";
import { familyOf, isDrawn, thinCountOf, worldMatrixOf } from "../../support/meshes.js";
import { boxOf } from "./outline.js";

/** A hull is measured between pairs of planes that face these ways: across a box's faces, its edges and its corners. */
// prettier-ignore
export const FACINGS: readonly (readonly number[])[] = [
  [1, 0, 0], [0, 1, 0], [0, 0, 1],
  [1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1],
  [1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1],
];

const matrix = /* @__PURE__ */ new Matrix();
const point = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const UNSCALED = /* @__PURE__ */ new Vector3(1, 1, 1);

/** What is measured to decide on a mesh's fade: its camera collider if it has one, and else the mesh. */
export class Form {
  /** Its bounds in its node's space: the least x, y and z, then the greatest. */
  readonly box: number[];
  /** For a hull, its least and greatest reach along each of `FACINGS`. */
  readonly slabs: number[] = [];
  private readonly _parts: { mesh: AbstractMesh; toNode: Matrix; isEnabled: boolean }[] = [];
  private _nextChecked = 0;

  /** `model` is what a box or a hull goes round. */
  constructor(
    readonly node: Node,
    readonly collider: ObstacleOptions["collider"],
    model: readonly AbstractMesh[],
  ) {
    if (typeof collider === "object") {
      const { minimum, maximum } = collider.getBoundingBox();
      this.box = [...minimum.asArray(), ...maximum.asArray()];
    } else if (collider === "box" || collider === "hull") {
      const slabs = this._enclose(model, collider === "box" ? 3 : FACINGS.length);
      this.box = [0, 2, 4, 1, 3, 5].map((at) => (Number.isFinite(slabs[at]) ? slabs[at] : 0));
      if (collider === "hull") this.slabs = slabs;
    } else {
      this.box = boxOf(node as AbstractMesh);
    }
  }

  /** The forms made in one go are kept in `made`, since a model's meshes share theirs. */
  static of(mesh: AbstractMesh, obstacles: Obstacles, made: Map<Node, Form>): Form {
    let collider = obstacles._get(mesh, "collider");
    // A disposed shape has no bounds.
    if (typeof collider === "object" && !collider._pluginData) collider = undefined;
    const owner = obstacles._ownerOf(mesh, "collider");
    if (!owner || !collider || collider === "mesh" || thinCountOf(mesh) > 0) return new Form(mesh, collider, [mesh]);
    const isPart = (node: Node): node is AbstractMesh =>
      isDrawn(node) && thinCountOf(node) === 0 && obstacles._ownerOf(node, "collider") === owner;
    const form = made.get(owner) ?? new Form(owner, collider, familyOf(owner).filter(isPart));
    made.set(owner, form);
    return form;
  }

  /** Whether it is the mesh's own triangles that count. */
  get isSurface(): boolean {
    return !this.collider || this.collider === "mesh";
  }

  /** From its space to the world's. Good until the next call. */
  worldMatrix(thinIndex: number): Matrix {
    const world = worldMatrixOf(this.node, thinIndex);
    if (typeof this.collider !== "object") return world;
    // A physics shape is never scaled.
    world.decompose(undefined, turn, point);
    return Matrix.ComposeToRef(UNSCALED, turn, point, matrix);
  }

  /** Whether the model has changed shape. Each call looks at one more of its meshes. */
  hasChanged(): boolean {
    if (this._parts.length === 0) return false;
    const { mesh, toNode, isEnabled } = this._parts[(this._nextChecked = (this._nextChecked + 1) % this._parts.length)];
    if (mesh === this.node) return false;
    if (mesh.isDisposed() || mesh.isEnabled() !== isEnabled) return true;
    const { m } = toNode.multiplyToRef(this.node.computeWorldMatrix(true), matrix);
    const now = mesh.computeWorldMatrix(true).m;
    for (let at = 0; at < 15; at++) if (Math.abs(m[at] - now[at]) > 0.01 + 1e-6 * Math.abs(m[at])) return true;
    return false;
  }

  private _enclose(model: readonly AbstractMesh[], facingCount: number): number[] {
    const slabs = FACINGS.flatMap(() => [Infinity, -Infinity]);
    const fromWorld = Matrix.Invert(this.node.computeWorldMatrix(true));
    for (const mesh of model) {
      const toNode = mesh.computeWorldMatrix(true).multiply(fromWorld);
      const isEnabled = mesh.isEnabled();
      this._parts.push({ mesh, toNode, isEnabled });
      const positions = ((isEnabled || mesh === this.node) && mesh.getVerticesData("position")) || [];
      for (let at = 0; at < positions.length; at += 3) {
        Vector3.TransformCoordinatesToRef(Vector3.FromArrayToRef(positions, at, point), toNode, point);
        for (let index = 0; index < facingCount; index++) {
          const facing = FACINGS[index];
          const reach = point.x * facing[0] + point.y * facing[1] + point.z * facing[2];
          slabs[index * 2] = Math.min(slabs[index * 2], reach);
          slabs[index * 2 + 1] = Math.max(slabs[index * 2 + 1], reach);
        }
      }
    }
    return slabs;
  }
}
