import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Evaluator } from "../api/evaluator.js";
import type { EvaluatorOptions } from "../api/evaluatorOptions.js";
import type { Target } from "../contracts/world.js";
import { type CameraRecorder, Recorder, type RecordOptions } from "../recording/recorder.js";
import { addAllParts } from "../runtime/allParts.js";
import { inspect } from "../tooling/inspect.js";
import type { CameraSnapshot } from "../tooling/snapshot.js";
import { withBuiltIns } from "./parseCameraAsset.js";

/** Runs camera assets, and needs no scene. `TSource` is what it takes as a target. */
export class CameraSystemEvaluator<TSource = Target | Vector3> extends Evaluator<TSource> {
  constructor(options: EvaluatorOptions = {}) {
    super(withBuiltIns("CameraSystemEvaluator", {}), options);
    addAllParts(this._pipeline);
  }

  /** A JSON snapshot for tools. Its shape is unstable. */
  inspect(): CameraSnapshot {
    return inspect(this._pipeline);
  }

  /** Starts to record, and keeps the latest play. A recorder that was running stops. */
  record(options: RecordOptions = {}): CameraRecorder {
    return new Recorder(this._pipeline, options);
  }
}
