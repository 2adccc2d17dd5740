import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Cleanup } from "../../support/cleanup.js";
import { materialOf } from "../../support/meshes.js";
import { hasPlugin } from "./plugin.js";
import type { FadeView } from "./view.js";

/** Lowers the `visibility` of faded meshes that cannot dither, while their camera sorts and draws them. */
export function blendOthers(view: FadeView, cleanup: Cleanup): void {
  const scene = view.camera.getScene();
  const meshes: AbstractMesh[] = [];
  const visibilities: number[] = [];
  let count = 0;
  const restore = (): void => {
    while (count > 0) meshes[--count].visibility = visibilities[count];
  };
  const lower = (): void => {
    restore();
    if (view.count === 0 || !view.isDrawnBy(scene.activeCamera)) return;
    for (let index = 0; index < view.count; index++) {
      const { mesh, thinIndex, group } = view.pieces[index];
      // Instances share their source's visibility.
      if (thinIndex >= 0 || mesh.isAnInstance || mesh.hasInstances || !mesh.subMeshes?.length) continue;
      if (group.visibility === 0 || hasPlugin(materialOf(mesh.subMeshes[0]))) continue;
      meshes[count] = mesh;
      visibilities[count++] = mesh.visibility;
      mesh.visibility *= group.visibility;
    }
  };
  // Mirrors and shadows are drawn between the two.
  cleanup.observe(scene.onBeforeActiveMeshesEvaluationObservable, lower);
  cleanup.observe(scene.onAfterActiveMeshesEvaluationObservable, restore);
  cleanup.observe(scene.onBeforeDrawPhaseObservable, lower);
  cleanup.observe(scene.onAfterDrawPhaseObservable, restore);
  cleanup.add(restore);
}
