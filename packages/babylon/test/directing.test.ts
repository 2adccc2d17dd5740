import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { describe, expect, test } from "@jest/globals";
import { createRandom } from "../../../test-support/random.js";
import {
  addBox,
  assetOf,
  createScene,
  expectNear,
  follow,
  renderFrame,
  standardAsset,
  viewOf,
} from "../../../test-support/havokScene.js";

describe.each([false, true])("right-handed: %s", (rightHanded) => {
  test.each([3, 10, 60])(
    "with aimPoint, a point %i m off stays within 0.1° of the crosshair from hip to aim",
    (distance) => {
      const scene = createScene({ rightHanded });
      addBox(scene, [0, 0, distance + 0.5], [200, 200, 1]);
      const asset = standardAsset({ shoulder: [0.2, 0] });
      asset.rigs.aim = {
        enter: [{ orientation: "aimPoint" }],
        nodes: [
          { type: "Offset", offset: [0, 1.7, 0] },
          { type: "BoomArm", length: 1.5, shoulder: [0.6, 0.1] },
          { type: "Occlusion" },
          { type: "Lens", fov: 40 },
        ],
      };
      const { cameras, context } = follow(scene, { asset });
      cameras.look(20, 8);
      renderFrame(scene);
      const { origin, direction } = cameras.aimRay;
      const point = origin.add(direction.scale((distance - origin.z) / direction.z));
      context.addRig("aim", "main");
      for (let frame = 0; frame < 40; frame++) {
        renderFrame(scene);
        const { position, forward } = viewOf(cameras.camera);
        const sine = Vector3.Cross(point.subtract(position).normalize(), forward).length();
        expect((Math.asin(sine) * 180) / Math.PI).toBeLessThan(0.1);
      }
      expect(cameras.weight("aim")).toBe(1);
    },
  );

  test("Attach to another camera shows what that one sees, with its lens, under a mirrored root", () => {
    const scene = createScene({ rightHanded });
    const other = new TargetCamera("shot", new Vector3(1, 2, 3), scene, false);
    other.rotation.set(0.3, 1, 0);
    other.parent = Object.assign(new TransformNode("root", scene), { scaling: new Vector3(1, 1, -1) });
    Object.assign(other, { fov: 0.5, minZ: 0.3, maxZ: 0 });
    const { cameras, context } = follow(scene, { asset: assetOf({ type: "Attach", target: "shot" }) });
    context.setTarget("shot", other);
    renderFrame(scene);
    const [ours, theirs] = [cameras.camera, other].map(viewOf);
    for (const part of ["position", "forward", "up"]) expectNear(ours[part], theirs[part]);
    expectNear([cameras.camera.fov, cameras.camera.minZ, cameras.camera.maxZ], [0.5, 0.3, 0]);
  });
});

test("Attach follows a bone", () => {
  const scene = createScene();
  const { cameras, context, target } = follow(scene, { asset: assetOf({ type: "Attach", target: "head" }) });
  target.skeleton = new Skeleton("skeleton", "skeleton", scene);
  const bone = new Bone("head", target.skeleton, null, Matrix.Translation(0, 1.7, 0));
  context.setTarget("head", { bone, mesh: target });
  target.position.x = 5;
  renderFrame(scene);
  expectNear(cameras.pose.position, [5, 1.7, 0]);
});

test("a box mesh that is scaled and turned has the depth and the distance of the same box as a shape", () => {
  const scene = createScene();
  const target = new Vector3();
  const measures = ["mesh", "shape"].flatMap((name) => [`depth('${name}', 2.5)`, `distance('${name}')`]);
  const asset = assetOf(...measures.map((value, at) => ({ type: "Set", name: `m${at}`, value })));
  const { cameras } = follow(scene, { asset, target });
  const measure = () => (cameras.update(0), measures.map((_, at) => cameras.variable(`m${at}`)));
  const box = CreateBox("room", { size: 1 }, scene);
  box.position.set(1, 1, 0);
  box.scaling.set(6, 2, 11);
  box.rotation.y = Math.PI / 6;
  cameras.setZone("mesh", box);
  cameras.setZone("shape", { center: [1, 1, 0], size: [6, 2, 11], yaw: 30 });
  const random = createRandom(5);
  for (let count = 0; count < 2000; count++) {
    target.set(random(-9, 9), count % 2 ? 0 : random(-3, 5), random(-9, 9));
    const [depth, distance, ...wanted] = measure();
    expect([depth, distance]).toEqual(wanted.map((value) => expect.closeTo(value, 2)));
  }
  target.set(1, 0, 0);
  expect(measure()).toEqual([1, 0, 1, 0]);
  target.y = -0.09;
  expect(measure()).toEqual([1, 0, 1, 0]);
  box.dispose();
  expect(measure()).toEqual([0, 0, 1, 0]);
});

test("a mesh is a zone by its real shape, hidden or moved, until it is disposed", () => {
  const scene = createScene();
  const target = new Vector3();
  const { cameras } = follow(scene, { asset: assetOf({ type: "Lens", fov: "inside('ring') ? 90 : 30" }), target });
  const isInside = (...place) => (target.fromArray(place), cameras.update(0), cameras.pose.fov === 90);
  const ring = CreateTorus("ring", { diameter: 10, thickness: 2 }, scene);
  ring.setEnabled(false);
  cameras.setZone("ring", ring);
  expect([isInside(5, 0, 0), isInside(0, 0, -5), isInside(0, 0, 0), isInside(5, 2, 0), isInside(5, -2, 0)]).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
  ring.position.x = 5;
  expect(isInside(0, 0, 0)).toBe(true);
  ring.dispose();
  expect(isInside(0, 0, 0)).toBe(false);

  cameras.setZone("ring", Object.assign(CreateBox("room", { size: 2 }, scene), { position: new Vector3(0, 1, 0) }));
  expect([isInside(0, 0, 0), isInside(0.5, 1, 0.5), isInside(1.1, 1, 0)]).toEqual([true, true, false]);
  expect(() => cameras.setZone("ring", new TransformNode("empty", scene))).toThrow(/"empty" has none/);
  expect(() => cameras.setZone("ring", { mesh: CreateBox("wrapped", {}, scene) })).toThrow("takes a mesh by itself");
});
