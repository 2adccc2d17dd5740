import type { Scene } from "@babylonjs/core/scene.js";
import type { WebXRCamera } from "@babylonjs/core/XR/webXRCamera.js";
import type { WebXRSessionManager } from "@babylonjs/core/XR/webXRSessionManager.js";

/** The scene's WebXR session, while one runs. Only its camera leads to it, and `instanceof` would put XR in every bundle. */
export function sessionOf({ cameras }: Scene): WebXRSessionManager | undefined {
  for (let index = 0; index < cameras.length; index++) {
    const session = (cameras[index] as WebXRCamera)["_xrSessionManager"] as WebXRSessionManager | undefined;
    if (session?.inXRSession) return session;
  }
  return undefined;
}

/** Acts now, or else once the session has ended and Babylon has put back the camera that it found. */
export function outsideSession(scene: Scene, act: () => unknown): void {
  if (!sessionOf(scene)?.onXRSessionEnded.addOnce(act)) act();
}
