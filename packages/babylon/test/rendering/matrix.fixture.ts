import { FEATURES } from "./features.js";
import {
  addPlainCamera,
  addSystem,
  createStage,
  edges,
  meanColor,
  middles,
  settle,
  surroundings,
  takeLog,
} from "./stage.js";

export const names = Object.keys(FEATURES);

async function start(name, stage, camera) {
  const { texture, face, afterReady } = (await FEATURES[name]({ ...stage, camera })) ?? {};
  await settle(stage.scene);
  await afterReady?.();
  return async () => {
    await settle(stage.scene, name.startsWith("TAA") ? 6 : 2);
    const seen = texture && meanColor(await texture.readPixels(face));
    return { middles: middles(), edges: edges(), surroundings: surroundings(), texture: seen, log: takeLog() };
  };
}

async function drawPlain(name, isClear) {
  const stage = createStage({ isClear });
  try {
    return await (
      await start(name, stage, addPlainCamera(stage.scene))
    )();
  } finally {
    stage.scene.dispose();
  }
}

/** Draws a feature without a system, with and without the boxes in the way. Then a system changes it as it runs. */
export async function draw(name) {
  takeLog();
  const [solid, clear] = [await drawPlain(name, false), await drawPlain(name, true)];
  const stage = createStage();
  try {
    const { cameras, setLook } = addSystem(stage.scene);
    const mark = (options) => stage.meshes.forEach((mesh) => cameras.obstacles.set(mesh, options));
    const see = await start(name, stage, cameras.camera);
    setLook({ exposure: -1, blur: 2, focus: 2 });
    const focused = await see();
    setLook({ exposure: -1, blur: 2, focus: 50 });
    const blurred = await see();
    setLook({});
    mark({ arm: "fade", opacity: 0.3, fadeTime: 0.1 });
    const faded = await see();
    setLook({ exposure: -1 });
    const both = await see();
    setLook({});
    mark({ arm: "fade", opacity: 0, fadeTime: 0.1 });
    const gone = await see();
    mark({ arm: "ignore" });
    return { solid, clear, focused, blurred, faded, both, gone, restored: await see() };
  } finally {
    stage.scene.dispose();
  }
}
