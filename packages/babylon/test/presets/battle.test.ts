import { readFileSync } from "node:fs";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { expect, test } from "@jest/globals";
import { CameraSystem } from "babylon-gameplay-cameras";
import { transformSync } from "esbuild";
import { addBox, createScene, expectNear, onScreen, renderFrame, viewOf } from "../../../../test-support/havokScene.js";

const page = readFileSync(new URL("../../../../docs/recipes/battle.md", import.meta.url), "utf8");
const [asset, code] = [...page.matchAll(/^```\w+\n([^]*?)^```/gm)].map(([, text]) => text);
const script = `export default ({ cameras, asset, arena, party, enemies }) => {
  ${transformSync(code, { loader: "ts" }).code}
  return { cast, hit, summon };
}`;
const { default: startBattle } = await import(`data:text/javascript,${encodeURIComponent(script)}`);

function battle(aspectRatio, rightHanded) {
  const scene = createScene({ rightHanded });
  scene.getEngine().getRenderWidth = () => 900 * aspectRatio;
  addBox(scene, [0, -0.5, 0], [200, 1, 200]);
  /** Its origin is at its feet, and its body blocks unless the camera knows it for a target's. */
  const fighter = (x, z) => {
    const node = new TransformNode("fighter", scene);
    node.position.set(x, 0, z);
    node.rotation.y = z > 0 ? Math.PI : 0;
    addBox(scene, [x, 0.9, z], [0.7, 1.8, 0.7]).setParent(node);
    return node;
  };
  const [party, enemies] = [-4, 4].map((z) => [-2.5, 0, 2.5].map((x) => fighter(x, z)));
  const cameras = new CameraSystem(scene);
  cameras.onErrorObservable.add((error) => expect(error).toBeUndefined());
  const game = startBattle({ cameras, asset, arena: new TransformNode("arena", scene), party, enemies });

  /** Checks in each frame that these fighters are on screen from head to foot. */
  const play = (seconds, fighters) => {
    let reach = 0;
    for (let frame = 0; frame < seconds * 30; frame++) {
      renderFrame(scene, 1 / 30);
      const { position, forward } = viewOf(cameras.camera);
      for (const point of fighters.flatMap((node) => [0, 1.8].map((y) => node.position.add(new Vector3(0, y, 0))))) {
        const isAhead = point.subtract(position).dot(forward) > 0;
        reach = Math.max(reach, ...(isAhead ? onScreen(cameras.camera, point).map(Math.abs) : [Infinity]));
      }
    }
    expect(reach).toBeLessThan(1);
  };
  return { ...game, cameras, party, enemies, fighter, play };
}

test.each([
  [16 / 9, false],
  [9 / 16, true],
])("the recipe keeps caster and victims on screen, at %d, right-handed: %s", (aspectRatio, rightHanded) => {
  const { cameras, party, enemies, cast, summon, fighter, play } = battle(aspectRatio, rightHanded);
  play(0.2, [...party, ...enemies]);
  expect(cameras.aspectRatio).toBeCloseTo(aspectRatio);
  for (const [caster, victims] of [
    [party[0], [enemies[2]]],
    [enemies[1], party],
    [party[2], [party[0]]],
  ]) {
    caster.lookAt(victims[victims.length >> 1].position);
    cast(caster, victims);
    play(1, [caster, ...victims]);
    expect(cameras.weight("strike")).toBe(1);
    play(2, [caster, ...victims]);
    expect(cameras.weight("wide")).toBe(1);
  }
  enemies.shift().dispose();
  play(1, [...party, ...enemies]);
  const others = [...party, ...enemies];
  summon(fighter(9, 12));
  play(1.5, others);
  play(0.1, [...party, ...enemies]);
});

test("a reaction faces the victim, whose body does not pull the camera in, and goes back to the strike", () => {
  const { cameras, party, enemies, cast, hit, play } = battle(16 / 9, false);
  cast(party[1], [enemies[1]]);
  play(0.6, []);
  enemies[1].rotation.y = (155 * Math.PI) / 180;
  hit(enemies[1]);
  play(0.5, []);
  // 155 and the arm's 205 make a whole turn.
  const pitch = (5 * Math.PI) / 180;
  expectNear(cameras.pose.position, [0, 1.3 + 3 * Math.sin(pitch), 4 - 3 * Math.cos(pitch)]);
  play(0.4, []);
  play(0.2, [party[1], enemies[1]]);
  expect(cameras.weight("strike")).toBe(1);
});
