import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsRaycastResult } from "@babylonjs/core/Physics/physicsRaycastResult.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import cameraAsset from "../../../presets/third-person.json?raw";
import { RUN_SPEED } from "../character/character.js";
import { STANDARD_BUILD } from "../character/figure.js";
import { AIM, Intent, JUMP, SPRINT } from "../character/intent.js";
import { CHARACTER_GROUP } from "../character/motor.js";
import { Roamer } from "../character/roamer.js";
import { scatterClouds } from "../scenery/clouds.js";
import { CROSSING, Ferry, FERRY_LENGTH } from "../scenery/ferry.js";
import type { Point } from "../scenery/levelKit.js";
import { buildPlanet } from "../scenery/planet.js";
import { plantTrees } from "../scenery/trees.js";
import { ORBIT_HELP, type Level, type Stage } from "./level.js";
import { offer } from "./parameters.js";

const START: Point = [0, 0, -10];
/** From the ferry's middle to a pier that it waits at. */
const BERTH = FERRY_LENGTH / 2 + 0.05;
const PIER_LENGTH = 8;
const RADIUS = 12;
/** The planet's top is level with the ferry's deck, at the end of the far pier. */
const CENTRE = new Vector3(0, -RADIUS, CROSSING + BERTH + PIER_LENGTH + 1);
/** Whoever falls this near to the planet's surface is caught by it. */
const PULL_HEIGHT = 4;
const LOST_HEIGHT = -2 * RADIUS - PULL_HEIGHT - 2;
const SCENERY = { collideWith: ~CHARACTER_GROUP };

function buildPiers(stage: Stage): void {
  const { kit } = stage;
  kit.box("island", { at: [0, -3, -BERTH - 9], size: [16, 3, 12], colour: "sand" });
  kit.box("pier", { at: [0, -0.5, -BERTH - 1.5], size: [4, 0.5, 3], colour: "slate" });
  kit.box("far pier", { at: [0, -4, CROSSING + BERTH + PIER_LENGTH / 2], size: [3, 4, PIER_LENGTH], colour: "slate" });
  // prettier-ignore
  plantTrees(stage, [[-5.5, 0, -10], [6, 0, -12], [-4, 0, -17]]);
  scatterClouds(kit, { count: 40, distances: [70, 150], heights: [-70, 25], size: 8 });
}

export default {
  title: "Moving worlds",
  cameraAsset,
  help: [["WASD", "Ride the ferry, and walk round the planet"], ...ORBIT_HELP.slice(1)],
  actions: [JUMP, SPRINT, AIM],

  start(stage) {
    const { scene, kit, cameras, controls, asset } = stage;
    buildPiers(stage);
    const planet = buildPlanet(stage, CENTRE, RADIUS);
    const ferry = new Ferry(kit);
    const hero = new Roamer(stage);
    hero.teleport(START);
    const context = cameras.push(asset, { target: hero.figure.root });

    const intent = new Intent();
    const up = Vector3.Up();
    const [from, to, hit] = [new Vector3(), new Vector3(), new PhysicsRaycastResult()];
    // It lasts through a jump, so that the hero comes down where they took off.
    let world: "land" | "ferry" | "planet" = "land";

    const findWorld = (): typeof world => {
      const { position, motor } = hero;
      up.scaleToRef(0.3, from).addInPlace(position);
      up.scaleToRef(-0.3, to).addInPlace(position);
      (scene.getPhysicsEngine() as PhysicsEngine).raycastToRef(from, to, hit, SCENERY);
      const floor = hit.hasHit && motor.grounded ? hit.body?.transformNode : undefined;
      if (floor?.parent === ferry.root) return "ferry";
      if (floor === planet) return "planet";
      if (floor?.name.endsWith("pier") && position.y > -0.1) return "land";
      if (position.y > -2) return world;
      return Vector3.Distance(position, CENTRE) < RADIUS + PULL_HEIGHT || world === "planet" ? "planet" : "land";
    };

    return {
      context,
      model: hero.figure.root,
      walker: {
        gait: { ...hero.motor.gait, height: STANDARD_BUILD.height, speed: RUN_SPEED },
        start: START,
        leftOut: "The planet is left out, since the survey walks only where up is +Y.",
        teleport(feet) {
          hero.teleport(feet);
          world = "land";
          up.set(0, 1, 0);
        },
      },
      clockwork: [ferry],
      update(dt) {
        // The ferry's bodies are still where it last was, so the hero walks first and is carried after.
        hero.update(dt, intent.read(controls), up);
        world = findWorld();
        ferry.update(dt);
        if (world === "ferry") hero.carry(ferry.turn, ferry.shift);

        if (world === "planet") hero.position.subtractToRef(CENTRE, up).normalize();
        else if (world === "ferry") Vector3.UpReadOnly.applyRotationQuaternionToRef(ferry.root.rotationQuaternion!, up);
        else up.set(0, 1, 0);
        context.setCarrier(world === "ferry" ? ferry.root : null);
        context.setUp(world === "planet" ? up : null);
        offer(context, "aiming", intent.aim);

        if (hero.position.y > LOST_HEIGHT) return;
        hero.teleport(START);
        cameras.cut();
      },
    };
  },
} satisfies Level;
