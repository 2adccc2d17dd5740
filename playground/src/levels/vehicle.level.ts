import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import walkingAsset from "../../../examples/third-person.json?raw";
import cameraAsset from "../../../presets/vehicle.json?raw";
import { Car } from "../car/car.js";
import type { Pedals } from "../car/chassis.js";
import { Character } from "../character/character.js";
import { Intent, JUMP } from "../character/intent.js";
import type { Action } from "../controls/action.js";
import { buildCircuit } from "../scenery/circuit.js";
import type { Level } from "./level.js";

const DOOR: Action = { label: "Get in / out", keys: ["KeyE"], hint: "E", gamepadButton: 3, button: "always" };
const JUMP_OR_DRIFT: Action = { ...JUMP, label: "Jump / drift" };
const REACH = 3.5;
const STEP_OUT_SPEED = 0.5;

export default {
  title: "Vehicle",
  cameraAsset,
  help: [
    ["WASD", "Walk to the car, and drive"],
    ["Drag", "Look around"],
    ["Wheel", "Zoom"],
  ],
  actions: [DOOR, JUMP_OR_DRIFT],
  whyNoSurvey: "The survey's players turn on the spot, which a car cannot, so it would find pops that no driver sees.",

  start(stage) {
    const { kit, cameras, controls, asset } = stage;
    buildCircuit(kit);
    const car = new Car(kit, [0, 0, -54]);
    cameras.obstacles.set(car.root, { near: "fade" });
    const character = new Character(stage, [-2, 0, -60]);

    // The car's context waits under the walker's, so that it can be edited before anyone gets in.
    const driving = cameras.push(asset, { target: car.root });
    const walking = cameras.push(walkingAsset, { target: character.target });
    const intent = new Intent();
    const pedals: Pedals = { throttle: 0, steer: 0, handbrake: true };
    let state: "walking" | "driving" | "stopping" = "walking";

    const walk = (dt: number): void => {
      intent.read(controls).jump = controls.wasPressed(JUMP_OR_DRIFT);
      character.update(dt, intent, cameras.controlYaw);
      if (!controls.wasPressed(DOOR) || Vector3.Distance(character.position, car.root.position) > REACH) return;
      state = "driving";
      car.seat(character);
      driving.activate();
    };

    const drive = (): void => {
      if (controls.wasPressed(DOOR)) state = state === "driving" ? "stopping" : "driving";
      if (state === "driving" || car.chassis.velocity.length() > STEP_OUT_SPEED) return;
      state = "walking";
      car.unseat(character);
      walking.activate();
    };

    return {
      context: driving,
      character,
      actors: [car.root, character.figure.root],
      showAs: (actor) => car.showSeated(character, actor === car.root),
      update(dt) {
        if (state === "walking") walk(dt);
        else drive();
        const isDriven = state === "driving";
        pedals.throttle = isDriven ? controls.forward : -Math.sign(car.chassis.speed);
        pedals.steer = isDriven ? controls.right : 0;
        pedals.handbrake = !isDriven || controls.isHeld(JUMP_OR_DRIFT);
        car.update(dt, pedals);
      },
    };
  },
} satisfies Level;
