import { CameraAssetError } from "babylon-gameplay-cameras";
import { setValue } from "../../model/jsonEdits.js";
import type { Workspace } from "../../model/workspace.js";
import type { Dragging, PlacedHandle } from "./handleLayer.js";

/** Writes a drag into the text, as one step of its history. It stops short of any place that would be a fault. */
export function dragInText(workspace: Workspace, { handle, space }: PlacedHandle): Dragging {
  const { document } = workspace;
  const before = document.text;
  let written = before;
  if (handle.axes.length === 0) workspace.warn("This place comes from an expression, so it cannot be dragged.");

  const move: Dragging["move"] = (from, to) => {
    // Something else has changed the text meanwhile, such as an undo.
    if (document.text !== written) return;
    const grip = space.fromScene(from);
    const changes = handle.drag(space.fromScene(to).subtract(grip), grip);
    const text = changes.reduce((edited, [path, value]) => setValue(edited, path, value), before);
    try {
      document.types.parse(text);
    } catch (error) {
      if (!(error instanceof CameraAssetError)) throw error;
      return workspace.tell(`It cannot go there. ${error.issues[0].message}`);
    }
    document.replace(text, move);
    written = document.text;
  };
  const cancel = (): void => {
    if (written !== before && document.text === written) document.undo();
  };
  return { move, cancel };
}
