import { pushStick, type Controls, type Stick } from "./controls.js";

const DEAD_ZONE = 0.15;

/** Reads the first gamepad's left stick and buttons. The right stick is the camera system's. */
export class GamepadReader {
  private readonly stick: Stick;

  constructor(private readonly controls: Controls) {
    this.stick = controls.addStick();
  }

  poll(): void {
    const { controls } = this;
    // Pages that are not served securely have no gamepad API.
    const pad = navigator.getGamepads?.().find(isConnected);
    pushStick(this.stick, pad?.axes[0] ?? 0, -(pad?.axes[1] ?? 0), DEAD_ZONE);
    for (let index = 0; index < controls.actions.length; index++) {
      const action = controls.actions[index];
      if (action.gamepadButton === undefined) continue;
      controls.hold(action, "gamepad", pad?.buttons[action.gamepadButton]?.pressed ?? false);
    }
  }
}

function isConnected(pad: Gamepad | null): boolean {
  return pad?.connected ?? false;
}
