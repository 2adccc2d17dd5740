import { PARSE_KEYS } from "../asset/assetTypes.js";
import { guarded, Replay, type ReplayOptions } from "../recording/replay.js";
import { checkKeys } from "../support/options.js";
import { inspect } from "../tooling/inspect.js";
import type { CameraSnapshot } from "../tooling/snapshot.js";
import { whyPicked } from "../tooling/why.js";
import { withBuiltIns } from "./parseCameraAsset.js";

/** Plays a recording again, frame by frame. It needs no scene and no physics. */
export class CameraReplay extends Replay {
  /** Throws a `CameraRecordingError` for text that is no recording, as `step` and `seek` do for a damaged frame. */
  constructor(text: string, options: ReplayOptions = {}) {
    checkKeys("CameraReplay", options, [...PARSE_KEYS, "replaceAsset", "collision"]);
    super(text, options, withBuiltIns("CameraReplay", { nodes: options.nodes, directors: options.directors }));
  }

  /** As a camera system's `inspect`, for the frame that was played last. */
  inspect(): CameraSnapshot {
    return guarded("start", () => inspect(this._pipeline, whyPicked));
  }
}
