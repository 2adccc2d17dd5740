import type { Action } from "../controls/action.js";
import type { Controls } from "../controls/controls.js";

export const JUMP: Action = { label: "Jump", keys: ["Space"], hint: "Space", gamepadButton: 0 };
export const SPRINT: Action = {
  label: "Sprint",
  keys: ["ShiftLeft", "ShiftRight"],
  hint: "Shift",
  gamepadButton: 1,
  latches: true,
};
export const AIM: Action = {
  label: "Aim",
  keys: ["KeyF"],
  hint: "Right mouse / F",
  rightMouse: true,
  gamepadButton: 6,
  latches: true,
};

/** What a character is asked to do in this frame. */
export class Intent {
  /** From -1 to 1, relative to the camera. */
  right = 0;
  forward = 0;
  sprint = false;
  /** Walk slowly, and face the way that the camera looks. */
  aim = false;
  jump = false;

  /** Takes the usual controls. An action that the level does not list stays off. */
  read(controls: Controls): this {
    this.right = controls.right;
    this.forward = controls.forward;
    this.sprint = controls.isHeld(SPRINT);
    this.aim = controls.isHeld(AIM);
    this.jump = controls.wasPressed(JUMP);
    return this;
  }
}
