import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Character } from "../../character/character.js";
import type { Game } from "../../game.js";
import { button, element } from "../../../../packages/editor/src/ui/dom.js";
import { slot } from "../slot.js";
import type { Workspace } from "../workspace.js";
import "./dragTarget.css";
import { slideTowards } from "./slide.js";

const RADIANS_PER_PIXEL = Math.PI / 180;
/** In pixels: enough for a finger, and the room that the turning knob needs under the figure. */
const SMALLEST_HANDLE = 44;
const BOTTOM_MARGIN = 40;
/** A view from the eyes, or along the ground, would otherwise make a drag uselessly slow or fast. */
const SMALLEST_SCALE = 0.008;
const FLATTEST_VIEW = 0.35;

/** Takes how far the pointer is from where it was pressed, in pixels. */
type Follow = (right: number, down: number) => void;

/** Handles on the character, to move and turn it. They lie over the canvas, so a drag on them never orbits. */
export function mountDragTarget(workspace: Workspace): void {
  const body = element("div", { className: "target-body", title: "Drag to move the target" });
  const knob = element("div", { className: "target-knob", title: "Drag sideways to turn the target" }, "‹ Turn ›");
  const handles = element("div", { className: "target-handles", hidden: true }, body, knob);
  const toggle = button("Drag target", "Move and turn the character with the pointer, to preview a rig", () => {
    toggle.ariaPressed = String(toggle.ariaPressed !== "true");
    place();
  });
  toggle.ariaPressed = "false";

  const place = (): void => {
    const { game } = workspace;
    const { character } = game.play;
    // One that sits in a vehicle goes where the vehicle does.
    toggle.disabled = !character || character.figure.root.parent !== null || !character.figure.root.isEnabled();
    handles.hidden = toggle.disabled || toggle.ariaPressed !== "true";
    if (!handles.hidden && !game.scene.isDisposed) cover(handles, game, character!);
  };
  workspace.onFrame.add(place);

  onDrag(body, workspace, startMoving);
  onDrag(knob, workspace, (_, { figure: { root } }) => {
    const yaw = root.rotation.y;
    return (right) => (root.rotation.y = yaw + right * RADIANS_PER_PIXEL);
  });
  handles.addEventListener("wheel", (event) => {
    event.preventDefault();
    workspace.game.canvas.dispatchEvent(new WheelEvent("wheel", event));
  });
  workspace.game.canvas.after(handles);
  slot("time").append(toggle);
}

function onDrag(handle: HTMLElement, workspace: Workspace, start: (game: Game, character: Character) => Follow): void {
  handle.addEventListener("pointerdown", (press) => {
    const { game } = workspace;
    if (press.button !== 0 || handle.onpointermove || !game.play.character) return;
    const follow = start(game, game.play.character);
    workspace.focusGame();
    handle.setPointerCapture(press.pointerId);
    handle.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (pointerId !== press.pointerId || game.scene.isDisposed) return;
      follow(clientX - press.clientX, clientY - press.clientY);
    };
  });
  handle.addEventListener("lostpointercapture", () => (handle.onpointermove = null));
  handle.addEventListener("mousedown", (event) => event.preventDefault());
}

/** Pixels become metres by the view as it was at the press. By the live view, a camera that follows would run away. */
function startMoving({ scene, canvas, cameras: { camera } }: Game, character: Character): Follow {
  const start = character.position.clone();
  const projection = camera.getProjectionMatrix().m;
  const depth = Math.abs(Vector3.TransformCoordinates(start, camera.getViewMatrix()).z);
  const viewHeight = (2 * (depth * projection[11] + projection[15])) / projection[5];
  const metresPerPixel = Math.max(viewHeight / canvas.clientHeight, SMALLEST_SCALE);

  const { x, z } = camera.getDirection(Vector3.Right());
  const across = new Vector3(x, 0, z).normalize().scale(metresPerPixel);
  const steepness = Math.max(-camera.getDirection(Vector3.Forward()).y, FLATTEST_VIEW);
  const nearer = new Vector3(across.z, 0, -across.x).scale(1 / steepness);
  return (right, down) => {
    const goal = start.add(across.scale(right)).add(nearer.scale(down));
    character.teleport(slideTowards(scene, character.position, goal).asArray());
  };
}

const point = new Vector3();

/** Lays the handles over the character, or as near as the view allows. */
function cover({ style }: HTMLElement, { canvas, cameras: { camera } }: Game, character: Character): void {
  const { clientWidth: width, clientHeight: height } = canvas;
  const { position, motor } = character;
  const toScreen = camera.getTransformationMatrix();
  const isInFront = Vector3.TransformCoordinatesToRef(position, camera.getViewMatrix(), point).z > camera.minZ;

  Vector3.TransformCoordinatesToRef(position, toScreen, point);
  const x = isInFront ? (width * (1 + point.x)) / 2 : width / 2;
  const feet = isInFront ? (height * (1 - point.y)) / 2 : Infinity;
  point.copyFrom(position).y += 2 * motor.controller.footOffset;
  const head = (height * (1 - Vector3.TransformCoordinatesToRef(point, toScreen, point).y)) / 2;

  const bottom = clamp(feet, SMALLEST_HANDLE, height - BOTTOM_MARGIN);
  const size = clamp(isInFront ? bottom - head : 0, SMALLEST_HANDLE, height / 2);
  style.left = `${clamp(x, SMALLEST_HANDLE, width - SMALLEST_HANDLE)}px`;
  style.top = `${bottom - size}px`;
  style.height = `${size}px`;
  style.width = `${Math.max(size / 2, SMALLEST_HANDLE)}px`;
}

function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value || 0, most));
}
