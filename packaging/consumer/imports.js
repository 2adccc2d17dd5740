// A user's script in plain Node: the debugger's and the lean entry, which must load with no page, and a preset as a module.
import { lintCameraAsset } from "babylon-gameplay-cameras";
import { showDebugger } from "babylon-gameplay-cameras/debug";
import { createCameraSystem, lagNode } from "babylon-gameplay-cameras/lean";
import preset from "babylon-gameplay-cameras/presets/third-person.json" with { type: "json" };

const lean = [typeof createCameraSystem, lagNode.type];
console.log(JSON.stringify({ showDebugger: typeof showDebugger, lean, preset, warnings: lintCameraAsset(preset) }));
