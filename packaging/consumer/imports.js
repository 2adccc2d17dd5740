// A user's script in plain Node: the debugger's, the editor's and the lean entry, which must load with no page, and a preset as a module.
import { lintCameraAsset } from "babylon-gameplay-cameras";
import { showDebugger } from "babylon-gameplay-cameras/debug";
import { showEditor } from "babylon-gameplay-cameras/editor";
import { createCameraSystem, lagNode } from "babylon-gameplay-cameras/lean";
import preset from "babylon-gameplay-cameras/presets/third-person.json" with { type: "json" };

const lean = [typeof createCameraSystem, lagNode.type];
console.log(
  JSON.stringify({
    showDebugger: typeof showDebugger,
    showEditor: typeof showEditor,
    lean,
    preset,
    warnings: lintCameraAsset(preset),
  }),
);
