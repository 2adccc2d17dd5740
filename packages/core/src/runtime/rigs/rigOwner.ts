import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AssetDefinition } from "../../asset/definition.js";
import type { FaultOwner } from "../../contracts/events.js";
import type { Pose } from "../../contracts/pose.js";
import type { ProbeSpace } from "../../collision/probe.js";
import type { FrameState } from "../frameState.js";
import type { Tracker } from "../tracker.js";

/** A context, as its rigs and its directors see it. */
export interface RigOwner extends FaultOwner {
  readonly frame: FrameState;
  /** Its public face, which events name. */
  readonly handle: unknown;
  readonly definition: AssetDefinition;
  readonly isRealTime: boolean;
  readonly space: ProbeSpace;
  /** The present main target. */
  readonly target: Tracker;
  /** The named targets, apart from the main one. */
  readonly targets: ReadonlyMap<string, Tracker>;
  /** Set it when a rig with targets of its own has gone, so that they are let go. */
  hasLostRig: boolean;
  readonly marks: Map<string, Vector3>;
  readonly picture: Pose | undefined;
  /** Enters it. Samples the targets and moves the parameters on, once a frame however often it is called. */
  advance(): void;
}
