import type { BlendNotice, FaultNotice, RigNotice } from "../contracts/events.js";
import type { CameraContext } from "./cameraContext.js";

export interface RigEvent extends RigNotice {
  readonly context: CameraContext;
}

/** The end of a blend to a Main rig. */
export interface BlendEndedEvent extends BlendNotice {
  readonly context: CameraContext;
}

export interface CameraErrorEvent extends FaultNotice {
  readonly context: CameraContext;
}
