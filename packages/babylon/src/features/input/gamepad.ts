import { createPadReader, readStick } from "./pads.js";
import { type InputReceiver, turn } from "./receiver.js";

/** In seconds, as for Babylon's physics. The stick was not watched during a stall, so the rest is not counted. */
const longestStep = 0.1;

/** Returns a function to call each frame, which looks around with the right stick. */
export function createGamepadPoll(receiver: InputReceiver): (dt: number) => void {
  const { input, setting } = receiver;
  const readPads = createPadReader(receiver);
  const push = { x: 0, y: 0, strength: 0 };
  /** The share of full speed that has been reached. */
  let speed = 0;

  return (dt) => {
    const { x, y } = push;
    readStick(receiver, readPads(), 2, push);
    // A stick that has turned round went through the middle, even if no frame saw it there.
    if (!push.strength || x * push.x + y * push.y < 0) speed = 0;
    if (!push.strength) return;

    const step = Math.min(dt, longestStep);
    const wanted = push.strength ** (setting("stickCurve") ?? 1);
    const rampTime = setting("stickAcceleration") ?? 0;
    const before = Math.min(speed, wanted);
    speed = rampTime ? Math.min(before + step / rampTime, wanted) : wanted;
    // The exact area under the ramp, so that the turn is the same at any frame rate.
    const degrees = (speed * step - ((speed - before) ** 2 * rampTime) / 2) * input.stickSpeed;
    turn(receiver, push.x * degrees, push.y * degrees * (setting("stickPitchScale") ?? 1), "stick");
  };
}
