import type { FeatureHost } from "../../../host/feature.js";
import { beyondDeadZone, createPadReader, ownPad, readStick } from "../pads.js";
import type { InputReceiver } from "../receiver.js";

const leftTrigger = 6;
const rightTrigger = 7;

/** Returns a function to call each frame, which moves with the left stick, and rises and sinks with the triggers. */
export function createMoveStickPoll(receiver: InputReceiver, { system, setting }: FeatureHost): () => void {
  const readPads = createPadReader(receiver);
  const push = { x: 0, y: 0, strength: 0 };
  const pull = (trigger?: GamepadButton): number => beyondDeadZone(receiver, trigger?.value ?? 0);

  return () => {
    if (!setting("moveStick")) return;
    const pads = readPads();
    readStick(receiver, pads, 0, push);
    let up = 0;
    for (let index = 0; index < pads.length; index++) {
      const buttons = ownPad(receiver, pads, index)?.buttons;
      up ||= pull(buttons?.[rightTrigger]) - pull(buttons?.[leftTrigger]);
    }
    if (!push.strength && !up) return;
    system.look(0, 0, "stick");
    system.move(push.x * push.strength, -push.y * push.strength, up);
  };
}
