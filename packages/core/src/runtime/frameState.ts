import { Probe } from "../collision/probe.js";
import { ArmValues } from "../contracts/arm.js";
import { DEFAULT_FAR } from "../contracts/pose.js";
import type { Handedness } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";
import { Events } from "./events.js";
import { GameZones } from "./gameZones.js";
import type { Tap } from "./tap.js";

export const storedFrameState: StoredNames = {
  frameId: "FrameId",
  dt: "Dt",
  time: "Time",
  handedness: "Handedness",
  aspectRatio: "AspectRatio",
  recoveryTime: "RecoveryTime",
  motionScale: "MotionScale",
  fov: "Fov",
  far: "Far",
  lookYaw: "LookYaw",
  lookPitch: "LookPitch",
  zoom: "Zoom",
  fovOffset: "FovOffset",
  hasLooked: "HasLooked",
  idleTime: "IdleTime",
  lastArm: "LastArm",
  hasFirstWallRules: "HasFirstWallRules",
  tap: null,
  probe: null,
  events: null,
  zones: null,
  variables: null,
};

/** What all rigs of one evaluator see of the frame. */
export class FrameState {
  /** Counts frames. Whatever finds that it has missed one starts afresh, so a cut only has to skip a number. */
  frameId = 1;
  dt = 0;
  /** The sum of every `dt` so far. */
  time = 0;
  handedness: Handedness = 1;
  aspectRatio: number = 16 / 9;
  recoveryTime = 0.3;
  motionScale = 1;
  /** The lens that poses start with. */
  fov = 60;
  far = DEFAULT_FAR;

  /** This frame's input. */
  lookYaw = 0;
  lookPitch = 0;
  zoom = 1;
  fovOffset = 0;
  hasLooked = false;
  idleTime = 0;

  /** Only in the replay of a recording in which an orthographic near plane, and a group's centre, were kept out of walls. */
  hasFirstWallRules = false;

  /** The newest Main arm, as it last was. */
  readonly lastArm: ArmValues = new ArmValues();
  tap: Tap | undefined = undefined;
  readonly probe: Probe = new Probe();
  readonly events: Events = new Events();
  readonly zones: GameZones = new GameZones();
  readonly variables: Map<string, number> = new Map();

  listen(tap: Tap | undefined): void {
    this.tap = this.probe.tap = tap;
  }

  /** Where a variable stands among a pose's effects. */
  variableSlot(name: string): number {
    const { variables } = this;
    if (!variables.has(name)) variables.set(name, variables.size);
    return variables.get(name) as number;
  }
}
