import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { field } from "../fields/field.js";
import { noise } from "../maths/noise.js";
import { clamp } from "../maths/scalars.js";
import { defineNode } from "../rig/defineNode.js";
import { Extra, type Extras } from "../rig/extras.js";

function addNoise(extras: Extras, first: number, size: Vector3, gain: number, seed: number, phase: number): void {
  if (size.x !== 0) extras.add(first, size.x * gain * noise(seed + first, phase));
  if (size.y !== 0) extras.add(first + 1, size.y * gain * noise(seed + first + 1, phase));
  if (size.z !== 0) extras.add(first + 2, size.z * gain * noise(seed + first + 2, phase));
}

export const shake = defineNode({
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
    addNoise(pose._extras, Extra.shakeOffset, fields.offset, gain, seed, state.phase);
    addNoise(pose._extras, Extra.shakeAngles, fields.angles, gain, seed, state.phase);
  },
});
