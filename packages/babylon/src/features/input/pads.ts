import type { InputReceiver } from "./receiver.js";

export type Pads = readonly (Gamepad | null)[];

/** A push of a stick: its direction, with y down, and its strength beyond the dead zone, from 0 to 1. @sealed */
export interface Push {
  x: number;
  y: number;
  strength: number;
}

const none: Pads = [];

/** Returns a function that gives the browser's pads, or none while the view does not listen to them. */
export function createPadReader(receiver: InputReceiver): () => Pads {
  let isForbidden = false;
  return () => {
    if (isForbidden || !receiver.isListening() || receiver.input.gamepad === false) return none;
    try {
      return globalThis.navigator?.getGamepads?.() ?? none;
    } catch {
      // By the page's permissions policy, which cannot change.
      isForbidden = true;
      return none;
    }
  };
}

/** The pad at an index, if it is this view's. */
export function ownPad({ input: { gamepad } }: InputReceiver, pads: Pads, index: number): Gamepad | null {
  const pad = pads[index];
  // In an unknown layout the axes may be pedals or triggers, which rest at one end.
  return pad && pad.connected !== false && (gamepad === "any" ? pad.mapping !== "" : gamepad === index) ? pad : null;
}

export function beyondDeadZone({ input: { deadZone } }: InputReceiver, tilt: number): number {
  return deadZone < 1 && tilt > deadZone ? (Math.min(tilt, 1) - deadZone) / (1 - deadZone) : 0;
}

/** Reads the most tilted of the view's sticks whose first axis is `axis`. */
export function readStick(receiver: InputReceiver, pads: Pads, axis: number, push: Push): void {
  let most = (push.x = push.y = 0);
  for (let index = 0; index < pads.length; index++) {
    const axes = ownPad(receiver, pads, index)?.axes;
    if (!axes) continue;
    const x = axes[axis];
    const y = axes[axis + 1];
    const tilt = Math.sqrt(x * x + y * y);
    if (tilt > most) {
      push.x = x / tilt;
      push.y = y / tilt;
      most = tilt;
    }
  }
  push.strength = beyondDeadZone(receiver, most);
}
