import { type ComponentChild, render } from "preact";
import type { PlaceName } from "../host.js";
import { element } from "./dom.js";
import type { Mount } from "./mount.js";

/** Gives the way to draw a panel in one of the host's places. Each call updates the page before it returns. */
export function drawingIn(mount: Mount, place: PlaceName): (content: ComponentChild) => void {
  const holder = element("div");
  holder.style.display = "contents";
  mount.fill(place, holder);
  mount.onDispose(() => render(null, holder));
  return (content) => {
    if (!mount.signal.aborted) render(content, holder);
  };
}
