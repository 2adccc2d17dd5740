import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { noise } from "../maths/noise.js";
import { clamp } from "../maths/scalars.js";

const offset = new Vector3();
const angles = new Vector3();

/** Each axis takes the next seed. */
function noiseToRef(size: Vector3, gain: number, seed: number, phase: number, result: Vector3): Vector3 {
  result.x = size.x && size.x * gain * noise(seed, phase);
  result.y = size.y && size.y * gain * noise(seed + 1, phase);
  result.z = size.z && size.z * gain * noise(seed + 2, phase);
  return result;
}

export const shake: NodeDefinition = defineNode({
  type: "Shake",
  description: "Shakes the picture with seeded noise. It never moves the aim, on any layer.",

  fields: {
    angles: field.perAxis("The most that it turns: yaw, pitch and roll.", { default: 1, unit: "°" }),
    offset: field.perAxis("The most that it moves: right, up and forward.", { default: 0, unit: "m" }),
    frequency: field.number("How often it swings to and fro.", { default: 10, min: 0, max: 1000, unit: "Hz" }),
    amount: field.number("A factor on the whole shake.", { default: 1 }),
    seed: field.number("Another whole number gives another shake.", { default: 0, literal: true }),
    attack: field.number("How long it takes to build up, from when the rig starts.", { default: 0, min: 0, unit: "s" }),
    hold: field.number("How long it then stays at full strength. By default, for good.", { min: 0, unit: "s" }),
    release: field.number("How long it takes to die away after `hold`.", { default: 0.3, min: 0, unit: "s" }),
  },

  stored: { phase: "Phase" },
  /** The phase is added up, so that a changing frequency does not scrub through the noise. */
  start: () => ({ phase: 0 }),

  update(pose, fields, { dt, time }, state) {
    const { attack, hold = Infinity, release } = fields;
    const rise = time < attack ? time / attack : 1;
    const fall = time > attack + hold ? clamp(1 - (time - attack - hold) / release, 0, 1) : 1;
    const gain = fields.amount * rise * fall * fall;
    const seed = Math.round(fields.seed) * 6;
    state.phase += fields.frequency * dt;
    if (gain === 0) return;
    noiseToRef(fields.offset, gain, seed, state.phase, offset);
    pose.addShake(offset, noiseToRef(fields.angles, gain, seed + 3, state.phase, angles));
  },
});
