import { button } from "../../ui/dom.js";
import type { Commands } from "./commands.js";
import type { Offers } from "./offers.js";
import type { Viewport } from "./viewport.js";
import type { Mount } from "../../ui/mount.js";

const ZOOM_STEP = 1.25;

const icon = (sign: string, title: string, onclick: () => void): HTMLButtonElement =>
  Object.assign(button(sign, title, onclick), { ariaLabel: title });

/** Fills the panel's bar, and gives the function that brings its buttons up to date. */
export function mountTools(commands: Commands, offers: Offers, viewport: Viewport, mount: Mount): () => void {
  const panel = mount.host.place("graph-panel");
  mount.onDispose(() => panel.classList.remove("enlarged"));
  const addNode = button("+ Node", "Add a node after the selected one", () => offers.nodes(addNode));
  const addOther = button("+ New", "Add a rig, parameter, zone, transition or layer entry (N)", () =>
    offers.anything(addOther),
  );
  const edit = button("Edit", "Rename, duplicate or change the selection (M)", () => offers.actions(edit));
  const earlier = icon("←", "Move earlier (Shift+Left)", () => commands.move(-1));
  const later = icon("→", "Move later (Shift+Right)", () => commands.move(1));
  const toggle = button("Disable", "Turn the node off or on (D)", () => commands.toggle());
  const remove = button("Delete", "Delete the selection (Delete)", () => commands.remove());
  const zoomOut = icon("−", "Zoom out", () => viewport.zoom(1 / ZOOM_STEP));
  const zoomIn = icon("+", "Zoom in", () => viewport.zoom(ZOOM_STEP));
  const fit = button("Fit", "Show the whole graph", () => viewport.fit());
  const enlarge = icon("⤢", "Enlarge the graph", () => {
    enlarge.ariaPressed = String(panel.classList.toggle("enlarged"));
    viewport.fit();
  });
  enlarge.ariaPressed = "false";
  toggle.className = "graph-toggle";
  for (const each of [earlier, later, toggle, remove, zoomOut, zoomIn]) each.classList.add("graph-spare");
  for (const first of [earlier, zoomOut]) first.classList.add("graph-apart");
  mount.fill("graph-tools", addNode, addOther, edit, earlier, later, toggle, remove, zoomOut, zoomIn, fit, enlarge);

  return () => {
    const { place, item } = commands;
    const isNode = place?.field.kind === "node";
    addNode.disabled = commands.rig === undefined;
    addOther.disabled = !commands.isEnabled;
    edit.disabled = !commands.path;
    earlier.disabled = !item || item.index === 0;
    later.disabled = !item || item.index === item.count - 1;
    toggle.disabled = !isNode;
    remove.disabled = !commands.canRemove;
    toggle.textContent = isNode && commands.isOff ? "Enable" : "Disable";
  };
}
