// A user's script in plain Node: the debugger's entry, which must load with no page, and a preset as a module.
import { lintCameraAsset } from "babylon-gameplay-cameras";
import { showDebugger } from "babylon-gameplay-cameras/debug";
import preset from "babylon-gameplay-cameras/presets/third-person.json" with { type: "json" };

console.log(JSON.stringify({ showDebugger: typeof showDebugger, preset, warnings: lintCameraAsset(preset) }));
