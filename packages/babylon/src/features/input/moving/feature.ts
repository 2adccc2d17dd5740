import { CameraFeature, wantsMoves } from "../../../host/feature.js";
import { receivers } from "../feature.js";
import { listenToCursor } from "./cursor.js";
import { listenToKeys } from "./keys.js";
import { createMoveStickPoll } from "./moveStick.js";

/** Moves a `Pan` by keys, the left stick, the view's edges and drags, and tells it of the cursor. It needs `inputFeature()`. */
export function moveFeature(): CameraFeature {
  return new CameraFeature("move", (host) => {
    const receiver = receivers.get(host.camera);
    // The stand-in for input says what is missing.
    if (!receiver) return {};
    const pollKeys = listenToKeys(receiver, host);
    const pollCursor = listenToCursor(receiver, host);
    const pollStick = createMoveStickPoll(receiver, host);
    return {
      beforeFrame() {
        if (!wantsMoves(host) || !receiver.isListening()) return;
        pollKeys();
        pollCursor();
        pollStick();
      },
    };
  });
}
