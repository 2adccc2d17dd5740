import { Recorder } from "../../../../core/src/recording/recorder.js";
import { CameraFeature } from "../../host/feature.js";

/** Lets `record()` be called. */
export function recordingFeature(): CameraFeature {
  return new CameraFeature("recording", ({ system }) => ({
    record: (options) => new Recorder(system._pipeline, options),
  }));
}
