import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { IMouseEvent } from "@babylonjs/core/Events/deviceInputEvents.js";
import { type InputWishes, MOUSE_BUTTONS } from "../../../../core/src/asset/grammar.js";
import type { LookDevice } from "../../../../core/src/contracts/playerInput.js";
import { isInView } from "../../camera/view.js";
import type { FeatureHost } from "../../host/feature.js";
import type { CameraInputSettings } from "../../host/inputSettings.js";
import { isLocked } from "./canvas.js";

/** A pointer that was pressed in the view, as of its last event. @sealed */
export interface Drag {
  /** The event's `pointerType`. */
  readonly type: string;
  buttons: number;
  x: number;
  y: number;
  hasMoved?: boolean;
}

/** What an input device needs of the camera system. @sealed */
export interface InputReceiver {
  readonly camera: Camera;
  readonly input: CameraInputSettings;
  readonly setting: FeatureHost["setting"];
  /** By pointer id, oldest first. */
  readonly drags: Map<number, Drag>;
  /**
   * Is offered each step of a drag, and says whether it took it. `other` is the second finger of a pinch. It is there
   * with `moveFeature`.
   */
  pan?(drag: Drag, to: ScreenPoint, other?: Drag): boolean;
  /** Whether the system is running, with its camera attached and its input enabled. */
  isListening(): boolean;
  /** The receivers of the scene's views, in drawing order. */
  views(): InputReceiver[];
  look(yaw: number, pitch: number, device: LookDevice): void;
  zoom(factor: number): void;
}

export type ScreenPoint = Pick<IMouseEvent, "clientX" | "clientY">;

export function takesPointer(receiver: InputReceiver): boolean {
  return receiver.isListening() && receiver.input.pointer;
}

/** Whether any of the named buttons is among an event's `buttons`. */
export function hasButton(names: InputWishes["lookButtons"], buttons: number): boolean {
  return !!names?.some((name) => buttons & (1 << MOUSE_BUTTONS.indexOf(name)));
}

/** Fingers and pens count as the left button. */
export function dragsGround({ setting }: InputReceiver, drag: Drag): boolean {
  return hasButton(setting("panButtons"), drag.type === "mouse" ? drag.buttons : 1);
}

/** Whether the mouse is this view's. A locked one may be frozen anywhere, so it falls to the first view that wants it. */
export function hasMouse(receiver: InputReceiver, point: ScreenPoint): boolean {
  if (!takesPointer(receiver)) return false;
  if (isInView(receiver.camera, point)) return true;
  if (!isLocked(receiver.camera)) return false;
  const takers = receiver.views().filter(takesPointer);
  return takers[0] === receiver && !takers.some((view) => isInView(view.camera, point));
}

/** Turns the view by the player's own movement, right and down, in degrees. */
export function turn(receiver: InputReceiver, right: number, down: number, device: LookDevice): void {
  const { invertX, invertY } = receiver.input;
  receiver.look(tame(invertX ? -right : right, 1e5), tame(invertY ? -down : down, 1e5), device);
}

export function turnByPixels(receiver: InputReceiver, right: number, down: number, device: LookDevice): void {
  const { sensitivity } = receiver.input;
  turn(receiver, right * sensitivity[0], down * sensitivity[1], device);
}

/** Zooms by the logarithm of a factor on the arm's length, so that small steps add up to a large one. */
export function zoomBy(receiver: InputReceiver, logarithm: number, device: LookDevice): void {
  receiver.look(0, 0, device);
  receiver.zoom(Math.exp(tame(logarithm * receiver.input.zoomSensitivity, 10)));
}

/** Settings are checked when assigned, but `sensitivity` can be changed in place, and a product can overflow. */
function tame(value: number, limit: number): number {
  return Number.isFinite(value) ? Math.max(-limit, Math.min(value, limit)) : 0;
}
