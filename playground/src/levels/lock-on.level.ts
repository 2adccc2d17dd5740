import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import cameraAsset from "../../../presets/lock-on.json?raw";
import { Bystander } from "../character/bystander.js";
import { Character } from "../character/character.js";
import { Intent, JUMP, SPRINT } from "../character/intent.js";
import type { Action } from "../controls/action.js";
import type { LevelKit } from "../scenery/levelKit.js";
import { PALETTE } from "../scenery/palette.js";
import { ORBIT_HELP, type Level } from "./level.js";
import { offer } from "./parameters.js";

const LOCK: Action = { label: "Lock", keys: ["KeyQ"], hint: "Q", gamepadButton: 11, button: "always" };
const SWITCH: Action = { label: "Switch", keys: ["KeyE"], hint: "E", gamepadButton: 5 };
const DEFEAT: Action = { label: "Defeat", keys: ["KeyF"], hint: "F", gamepadButton: 2 };

const ARENA_RADIUS = 20;
const WALL_COUNT = 12;
const RESPAWN_TIME = 4;

/** Each patrols a circle. One is a giant, and one is up on the tower. */
const ENEMIES = [
  { centre: [0, 0, 0], radius: 3, height: 1.8, suit: "slate" },
  { centre: [-9, 0, 5], radius: 3.5, height: 3.2, suit: "navy" },
  { centre: [9, 5, 8], radius: 1.9, height: 1.8, suit: "teal" },
  { centre: [8, 0, -12], radius: 2.5, height: 1.3, suit: "leaf" },
] as const;

function buildArena(kit: LevelKit): void {
  kit.landscape();
  kit.box("floor", { at: [0, -1, 0], size: [46, 1, 46], colour: "sand" });
  kit.box("tower", { at: [9, 0, 8], size: [4.4, 5, 4.4], colour: "clay" });
  kit.slope("ramp", { at: [9, 0, 0.8], size: [2.4, 5, 10], colour: "gold" });
  const step = (2 * Math.PI) / WALL_COUNT;
  const width = 2 * ARENA_RADIUS * Math.tan(step / 2);
  for (let index = 0; index < WALL_COUNT; index++) {
    const around = (angle: number, radius: number) => [radius * Math.sin(angle), 0, radius * Math.cos(angle)] as const;
    const yaw = (360 * index) / WALL_COUNT;
    kit.box("wall", { at: around(index * step, ARENA_RADIUS), size: [width, 3, 0.8], colour: "clay", yaw });
    const at = around((index + 0.5) * step, ARENA_RADIUS / Math.cos(step / 2));
    kit.pillar("pillar", { at, height: 4.5, radius: 0.8, colour: "chalk" });
  }
}

/** An arrowhead that points down at the enemy. */
function createMarker({ scene }: LevelKit): Mesh {
  const marker = CreateCylinder("marker", { height: 1, diameterTop: 1, diameterBottom: 0, tessellation: 4 }, scene);
  const material = (marker.material = new StandardMaterial("marker", scene));
  material.disableLighting = true;
  material.emissiveColor = Color3.FromHexString(PALETTE.coral);
  marker.renderingGroupId = 1;
  marker.isVisible = false;
  return marker;
}

export default {
  title: "Lock-on",
  cameraAsset,
  help: ORBIT_HELP,
  actions: [JUMP, SPRINT, LOCK, SWITCH, DEFEAT],

  start(stage) {
    const { kit, cameras, controls, asset } = stage;
    buildArena(kit);
    const marker = createMarker(kit);
    const character = new Character(stage, [0, 0, -7]);
    const context = cameras.push(asset, { target: character.target });
    const intent = new Intent();

    const spawn = (index: number): Bystander => {
      const enemy = ENEMIES[index];
      return new Bystander(stage, enemy.centre, enemy.radius, enemy);
    };
    const enemies: (Bystander | undefined)[] = ENEMIES.map((_, index) => spawn(index));
    const downTimes = ENEMIES.map(() => 0);
    let locked = -1;

    /** The other enemy with the lowest cost, given its bearing in degrees right of the view. -1 if there is none. */
    const pick = (cost: (bearing: number) => number): number => {
      const costs = enemies.map((enemy, index) =>
        enemy && index !== locked ? cost(bearingOf(enemy) - cameras.controlYaw) : Infinity,
      );
      const lowest = Math.min(...costs);
      return lowest < Infinity ? costs.indexOf(lowest) : -1;
    };
    const bearingOf = ({ figure }: Bystander): number => {
      const { x, z } = figure.root.position.subtract(character.position);
      return (Math.atan2(x, z) * 180) / Math.PI;
    };
    const nearestAhead = (bearing: number): number => -Math.cos((bearing * Math.PI) / 180);
    const lock = (index: number): void => {
      locked = index;
      context.setTarget("enemy", enemies[index]?.figure.root ?? null);
      if (index >= 0) offer(context, "enemyHeight", 0.6 * ENEMIES[index].height);
    };
    const lockNext = (current: Bystander): void => {
      const from = bearingOf(current) - cameras.controlYaw;
      const next = pick((bearing) => (bearing - from + 720) % 360);
      if (next >= 0) lock(next);
    };

    return {
      context,
      character,
      update(dt) {
        const current = enemies[locked];
        if (controls.wasPressed(LOCK)) lock(current ? -1 : pick(nearestAhead));
        else if (current && controls.wasPressed(SWITCH)) lockNext(current);
        else if (current && controls.wasPressed(DEFEAT)) {
          // Disposing the enemy is enough to end the lock.
          current.figure.root.dispose();
          enemies[locked] = undefined;
          downTimes[locked] = 0;
          locked = -1;
        }

        character.update(dt, intent.read(controls), cameras.controlYaw);
        for (let index = 0; index < enemies.length; index++) {
          if (!enemies[index] && (downTimes[index] += dt) > RESPAWN_TIME) enemies[index] = spawn(index);
          enemies[index]?.update(dt);
        }

        const feet = enemies[locked]?.figure.root.position;
        marker.isVisible = !!feet;
        if (!feet) return;
        const size = 0.15 + 0.025 * Vector3.Distance(feet, cameras.pose.position);
        marker.scaling.setAll(size);
        marker.position.copyFrom(feet).y += ENEMIES[locked].height + size;
        marker.rotation.y += 3 * dt;
      },
    };
  },
} satisfies Level;
