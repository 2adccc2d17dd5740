import { inspect } from "../../../../core/src/tooling/inspect.js";
import { CameraFeature } from "../../host/feature.js";

/** Lets the game call `inspect()`. The debugger and the editor do not need it. */
export function inspectFeature(): CameraFeature {
  return new CameraFeature("inspect", ({ system }) => ({ inspect: () => inspect(system._pipeline) }));
}
