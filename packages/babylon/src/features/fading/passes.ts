import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Effect, IEffectCreationOptions } from "@babylonjs/core/Materials/effect.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Cleanup } from "../../support/cleanup.js";
import { codeFor, DEFINE, UNIFORMS } from "./shaders.js";

/** Shaders that draw a mesh once more in the picture itself. */
const IN_PICTURE = ["outline", "line"];
/** Shaders that draw it into a texture which is then laid over the camera's picture, or tells of that picture. */
const BEHIND_PICTURE = ["glowMapGeneration", "selection", "depth", "geometry", "volumetricLightScatteringPass"];
const MAIN = /void main\s*\([^)]*\)\s*\{|@(vertex|fragment)\s+fn main[^{]*\{/;

const users = /* @__PURE__ */ new WeakMap<AbstractEngine, { count: number; undo(): void }>();

/** Whether a pass belongs to the camera's picture although it is drawn into a texture. */
export function isBehindPicture(effect: Effect, scene: Scene): boolean {
  // A glow layer can be told to use a mesh's own material.
  for (let index = 0; index < scene.effectLayers?.length; index++) {
    if (scene.effectLayers[index].mainTexture.renderPassId === scene.getEngine().currentRenderPassId) return true;
  }
  return BEHIND_PICTURE.includes(effect.name as string);
}

/** Whether a pass draws a mask to trace a rim round. Holes in it would each get a rim, and so fill the mesh. */
export function isMask(effect: Effect): boolean {
  return effect.name === "selection" || (effect.name === "glowMapGeneration" && effect.defines.includes("HIGHLIGHT"));
}

/** Babylon's outlines, glow and depth take no plugins, so they get the dithering as their shaders are made. */
export function ditherPasses(engine: AbstractEngine, cleanup: Cleanup): void {
  const use = users.get(engine) ?? { count: 0, undo: wrapMethod(engine, "createEffect", withDithering) };
  users.set(engine, use);
  use.count++;
  cleanup.add(() => --use.count === 0 && users.delete(engine) && use.undo());
}

/** Replaces one object's method, and returns how to put it back. */
export function wrapMethod<T extends object, TKey extends keyof T>(
  object: T,
  key: TKey,
  wrap: (original: T[TKey]) => T[TKey],
): () => void {
  const original = object[key];
  const wasOwn = Object.hasOwn(object, key);
  const wrapper = (object[key] = wrap(original));
  return () => {
    // Someone else's wrapper, put on since, must stay.
    if (object[key] !== wrapper) return;
    if (wasOwn) object[key] = original;
    else Reflect.deleteProperty(object, key);
  };
}

function withDithering(create: AbstractEngine["createEffect"]): AbstractEngine["createEffect"] {
  return function (this: AbstractEngine, ...given) {
    const [name, first, uniformsNames, samplers, defines, fallbacks, onCompiled, onError, indexParameters] = given;
    const isWanted = IN_PICTURE.includes(name as string) || BEHIND_PICTURE.includes(name as string);
    if (!isWanted || !users.has(this)) return create.apply(this, given);
    const [shaderLanguage, extraInitializationsAsync] = given.slice(9);
    const rest = { uniformsNames, samplers, defines, fallbacks, onCompiled, onError, indexParameters };
    const options = (
      Array.isArray(first) ? { attributes: first, ...rest, shaderLanguage, extraInitializationsAsync } : first
    ) as IEffectCreationOptions;
    if (options.defines?.includes(`${DEFINE}_PASS`)) return create.apply(this, given);
    const dithered: IEffectCreationOptions = {
      ...options,
      samplers: options.samplers ?? [],
      uniformsNames: [...options.uniformsNames, ...UNIFORMS],
      defines: `${options.defines ?? ""}\n#define ${DEFINE}_PASS\n`,
      processCodeAfterIncludes(stage, code, names) {
        const [definitions, main] = codeFor(stage, options.shaderLanguage);
        const own = options.processCodeAfterIncludes?.(stage, code, names) ?? code;
        return own.replace(MAIN, (start) => definitions + start + main);
      },
    };
    return create.call(this, name, dithered, this);
  };
}
