import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { IMouseEvent } from "@babylonjs/core/Events/deviceInputEvents.js";
import type { Cleanup } from "../../support/cleanup.js";

/** The element that Babylon takes input from. There is none under NullEngine or in a worker. */
export function canvasOf(camera: Camera): HTMLElement | null {
  const element = camera.getEngine().getInputElement();
  return element?.ownerDocument ? element : null;
}

/** Asks the page, because `engine.isPointerLock` is an event late, and false inside a shadow root. */
export function isLocked(camera: Camera): boolean {
  const canvas = canvasOf(camera);
  return !!canvas && (canvas.getRootNode() as Document | ShadowRoot).pointerLockElement === canvas;
}

/**
 * Hears the events that no GUI took, as Babylon's own cameras do. A plain observer of `onPointerObservable` would make
 * the scene pick its meshes on every press and release.
 */
export function observeUntaken<T extends IMouseEvent>(
  camera: Camera,
  type: number,
  listener: (event: T) => unknown,
  cleanup: Cleanup,
): void {
  const manager = camera.getScene()._inputManager;
  const observer = manager._addCameraPointerObserver(({ event }) => listener(event as T), type);
  cleanup.add(() => observer && manager._removeCameraPointerObserver(observer));
}

export function listen<T extends Event>(
  target: EventTarget | null | undefined,
  types: string[],
  listener: (event: T) => void,
  cleanup: Cleanup,
  capture = false,
): void {
  for (const type of types) {
    target?.addEventListener(type, listener as EventListener, { passive: false, capture });
    cleanup.add(() => target?.removeEventListener(type, listener as EventListener, capture));
  }
}
