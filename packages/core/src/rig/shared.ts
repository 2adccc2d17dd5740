import { Probe } from "../collision/probe.js";
import { Events } from "../events.js";
import type { Handedness } from "../maths/space.js";
import type { Recorder } from "../recording/recorder.js";
import type { Zone } from "../zones.js";
import { ArmValues } from "./arm.js";
import { Extra } from "./extras.js";
import { DEFAULT_FAR } from "./pose.js";

/** What all rigs of one evaluator see of the frame. */
export class Shared {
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

  /** The newest Main arm, as it last was. */
  readonly lastArm: ArmValues = new ArmValues();
  recorder: Recorder | undefined = undefined;
  readonly probe: Probe = new Probe(this);
  readonly events: Events = new Events();
  /** The zones that the game has set. */
  readonly zones: Map<string, Zone> = new Map();
  readonly variables: Map<string, number> = new Map();

  /** Where a variable stands among a pose's extras. */
  variableSlot(name: string): number {
    const { variables } = this;
    if (!variables.has(name)) variables.set(name, Extra.variables + variables.size);
    return variables.get(name) as number;
  }
}
