import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, parseCameraAsset } from "../../src/index.js";

/** `push` adds an asset with some wishes, whose node adds up the input that it sees. `take` gives the sums and clears them. */
export function watchInput(cameras) {
  const atRest = () => ({ look: [0, 0], zoom: 1, move: [0, 0, 0], drag: [0, 0], cursor: null, device: null });
  const plus = (sums, values) => sums.map((sum, index) => sum + values[index]);
  let seen = atRest();
  const watcher = defineNode({
    type: "Watcher",
    description: "Adds up the input.",
    fields: {},
    update(_pose, _fields, { input }) {
      seen = {
        look: plus(seen.look, [input.lookYaw, input.lookPitch]),
        zoom: seen.zoom * input.zoom,
        move: plus(seen.move, input.move.asArray()),
        drag: plus(seen.drag, input.drag.asArray()),
        cursor: input.cursor?.asArray() ?? null,
        device: input.device,
      };
    },
  });
  return {
    push(input, { aspectRatio = 0, ...options } = {}) {
      const rigs = { main: { nodes: [{ type: "Watcher" }, { type: "Lens", aspectRatio }] } };
      const asset = parseCameraAsset({ ...(input && { input }), rigs }, { nodes: [watcher] });
      return cameras.push(asset, { target: Vector3.Zero(), blend: { duration: 0 }, ...options });
    },
    take() {
      const sums = seen;
      seen = atRest();
      return sums;
    },
  };
}
