import { turn, type InputReceiver } from "./receiver.js";

/** In seconds, as for Babylon's physics. The stick was not watched during a stall, so the rest is not counted. */
const longestStep = 0.1;

/** Returns a function to call each frame, which looks around with the right stick. */
export function createGamepadPoll(receiver: InputReceiver): (dt: number) => void {
  const { input } = receiver;
  let isForbidden = false;

  const readPads = (): (Gamepad | null)[] | undefined => {
    try {
      return globalThis.navigator?.getGamepads?.();
    } catch {
      // By the page's permissions policy, which cannot change.
      isForbidden = true;
      return undefined;
    }
  };

  return (dt) => {
    const { gamepad, deadZone } = input;
    const pads = receiver.isListening() && gamepad !== false && !isForbidden && readPads();
    if (!pads) return;

    let x = 0;
    let y = 0;
    let tilt = 0;
    for (let index = 0; index < pads.length; index++) {
      const pad = pads[index];
      // In an unknown layout these axes may be pedals or triggers, which rest at one end.
      if (!pad || pad.connected === false || (gamepad === "any" ? pad.mapping === "" : gamepad !== index)) continue;
      const { axes } = pad;
      const padTilt = Math.sqrt(axes[2] * axes[2] + axes[3] * axes[3]);
      if (padTilt > tilt) {
        x = axes[2];
        y = axes[3];
        tilt = padTilt;
      }
    }

    const beyondDeadZone = Math.min(tilt, 1) - deadZone;
    if (beyondDeadZone <= 0) return;
    const degrees = (beyondDeadZone / (1 - deadZone)) * input.stickSpeed * Math.min(dt, longestStep);
    turn(receiver, (x / tilt) * degrees, (y / tilt) * degrees);
  };
}
