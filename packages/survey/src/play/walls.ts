import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import {
  type PhysicsShape,
  PhysicsShapeBox,
  PhysicsShapeConvexHull,
  PhysicsShapeMesh,
} from "@babylonjs/core/Physics/v2/physicsShape.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem, type CollisionQueries } from "babylon-gameplay-cameras";
import type { LevelMesh, Triangles } from "../../../level/src/index.js";

export const blocks = ({ markup }: LevelMesh): boolean => (markup.arm ?? "block") === "block";

/** An engine greets on standard output, where the command prints its JSON. */
function createQuietEngine(): NullEngine {
  const { Log } = Logger;
  Logger.Log = (): void => {};
  const engine = new NullEngine();
  Logger.Log = Log;
  return engine;
}

/** What blocks the camera, as Havok bodies that it asks about just as it does in a game. */
export class Walls {
  readonly queries: CollisionQueries;
  private readonly scene = new Scene(createQuietEngine());
  private readonly shapes: PhysicsShape[] = [];

  constructor(havok: unknown, meshes: readonly LevelMesh[]) {
    const { scene } = this;
    scene.enablePhysics(Vector3.Zero(), new HavokPlugin(true, havok));
    const exact: Triangles[] = [];
    const groups = new Map<unknown, LevelMesh[]>();
    for (const mesh of meshes.filter(blocks)) {
      const key = mesh.colliderGroup ?? mesh;
      if (mesh.markup.collider !== "box" && mesh.markup.collider !== "hull") exact.push(mesh.triangles);
      else groups.set(key, [...(groups.get(key) ?? []), mesh]);
    }
    if (exact.length > 0) this.addBody(this.fromModel(exact, PhysicsShapeMesh));
    for (const group of groups.values()) this.addGroup(group);
    // Havok's queries are slower until its first step.
    scene._advancePhysicsEngineStep(1000 / 60);

    const system = new CameraSystem(scene, { autoUpdate: false, input: false });
    system.push({ version: 1, rigs: { still: { nodes: [] } } }, { target: Vector3.Zero() });
    system.update(0);
    this.queries = system.collision!;
  }

  dispose(): void {
    for (const shape of this.shapes) shape.dispose();
    this.scene.getEngine().dispose();
  }

  /** One shape goes round the whole group, or round each instance. */
  private addGroup(group: LevelMesh[]): void {
    const [{ markup, copies, triangles, colliderRotation = [0, 0, 0, 1] }] = group;
    const size = triangles.length / copies;
    const models =
      group.length > 1
        ? [group.map((mesh) => mesh.triangles)]
        : Array.from({ length: copies }, (_, copy) => [triangles.subarray(copy * size, (copy + 1) * size)]);
    for (const parts of models) {
      const rotation = Quaternion.FromArray(colliderRotation);
      this.addBody(
        markup.collider === "box" ? this.boxRound(parts, rotation) : this.fromModel(parts, PhysicsShapeConvexHull),
      );
    }
  }

  private boxRound(parts: Triangles[], rotation: Quaternion): PhysicsShape {
    const [min, max, corner] = [Infinity, -Infinity, 0].map((value) => new Vector3(value, value, value));
    const back = rotation.conjugate();
    for (const part of parts) {
      for (let at = 0; at < part.length; at += 3)
        Vector3.CheckExtends(corner.fromArray(part, at).applyRotationQuaternionInPlace(back), min, max);
    }
    const center = Vector3.Center(min, max).applyRotationQuaternionInPlace(rotation);
    return new PhysicsShapeBox(center, rotation, max.subtract(min), this.scene);
  }

  private fromModel(parts: Triangles[], Shape: typeof PhysicsShapeMesh): PhysicsShape {
    const positions = new Float32Array(parts.reduce((sum, part) => sum + part.length, 0));
    parts.reduce((at, part) => (positions.set(part, at), at + part.length), 0);
    const model = new Mesh("model", this.scene);
    model.setVerticesData("position", positions);
    model.setIndices(Uint32Array.from({ length: positions.length / 3 }, (_, index) => index));
    const shape = new Shape(model, this.scene);
    model.dispose();
    return shape;
  }

  private addBody(shape: PhysicsShape): void {
    new PhysicsBody(new TransformNode("wall", this.scene), PhysicsMotionType.STATIC, false, this.scene).shape = shape;
    this.shapes.push(shape);
  }
}
