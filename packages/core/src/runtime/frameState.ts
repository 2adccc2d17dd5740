import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Probe, type ProbeSpace } from "../collision/probe.js";
import { ArmValues } from "../contracts/arm.js";
import type { LookDevice, PlayerInput } from "../contracts/playerInput.js";
import { DEFAULT_FAR } from "../contracts/pose.js";
import type { Handedness } from "../maths/space.js";
import type { StoredNames } from "../support/stored.js";
import { Events } from "./events.js";
import { GameZones } from "./gameZones.js";
import type { Tap } from "./tap.js";

export const storedFrameState: StoredNames = {
  frameId: "FrameId",
  gameDt: "Dt",
  realDt: null,
  dt: null,
  wallDt: null,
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
  device: null,
  move: null,
  cursor: null,
  drag: null,
  input: null,
  fovOffset: "FovOffset",
  hasLooked: "HasLooked",
  gameIdleTime: "IdleTime",
  realIdleTime: "RealIdleTime",
  idleTime: null,
  isMixed: "IsMixed",
  areWallsRealTime: null,
  lastArm: "LastArm",
  hasFirstWallRules: "HasFirstWallRules",
  hasFirstSpeedRules: "HasFirstSpeedRules",
  hasWholeFrames: "HasWholeFrames",
  isOldReplay: "HasNearZones",
  tap: null,
  probe: null,
  events: null,
  zones: null,
  variables: null,
};

/** What all rigs of one evaluator see of the frame. */
export class FrameState implements PlayerInput {
  /** Counts frames. Whatever finds that it has missed one starts afresh, so a cut only has to skip a number. */
  frameId = 1;
  /** The frame's time, after `timeScale` and before it. */
  gameDt = 0;
  realDt = 0;
  /** Whichever of those the context that is running goes by, and that in which its arm recovers from walls. */
  dt = 0;
  wallDt = 0;
  areWallsRealTime = false;
  /** Whether any context has had a time or a space of its own. Until then, `enter` has nothing to do. */
  isMixed = false;
  /** The sum of every `gameDt` so far. */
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
  device: LookDevice = "mouse";
  readonly move: Vector3 = new Vector3();
  cursor: Vector2 | undefined = undefined;
  readonly drag: Vector2 = new Vector2();
  /** What the rig that is running gets of that: all, or none under an overlay. */
  input: PlayerInput = this;
  fovOffset = 0;
  hasLooked = false;
  gameIdleTime = 0;
  realIdleTime = 0;
  idleTime = 0;

  /** Only in the replay of a recording in which an orthographic near plane, and a group's centre, were kept out of walls. */
  hasFirstWallRules = false;
  /** Only in the replay of a recording in which speeds took no account of the length of fixed steps. */
  hasFirstSpeedRules = false;
  /** Only in the replay of a recording in which nodes did not look for moments within a frame. */
  hasWholeFrames = false;
  /** Only in the replay of a recording in which the `distance` of any zone was 0, and shots rewound when covered. */
  isOldReplay = false;

  /** The newest Main arm, as it last was. */
  readonly lastArm: ArmValues = new ArmValues();
  tap: Tap | undefined = undefined;
  readonly probe: Probe = new Probe();
  readonly events: Events = new Events();
  readonly zones: GameZones = new GameZones();
  readonly variables: Map<string, number> = new Map();

  /** Moves the clocks on, once `gameDt` and `realDt` are set. */
  tick(): void {
    this.time += this.dt = this.wallDt = this.gameDt;
    this.idleTime = this.gameIdleTime = this.hasLooked ? 0 : this.gameIdleTime + this.gameDt;
    this.realIdleTime = this.hasLooked ? 0 : this.realIdleTime + this.realDt;
    this.hasLooked = false;
  }

  clearInput(): void {
    this.lookYaw = this.lookPitch = this.fovOffset = 0;
    this.zoom = 1;
    this.cursor = undefined;
    this.move.setAll(0);
    this.drag.setAll(0);
  }

  /** From here on, time and queries are a context's. */
  enter(context: { readonly isRealTime: boolean; readonly space: ProbeSpace }): void {
    if (!this.isMixed) return;
    const { isRealTime, space } = context;
    this.dt = isRealTime ? this.realDt : this.gameDt;
    this.wallDt = this.areWallsRealTime ? this.realDt : this.dt;
    this.idleTime = isRealTime ? this.realIdleTime : this.gameIdleTime;
    this.probe.space = space.isScene ? undefined : space;
  }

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
