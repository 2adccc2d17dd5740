import { button } from "../../ui/dom.js";
import type { Commands } from "./commands.js";
import { openNodeMenu, openRigMenu } from "./menus.js";
import type { Viewport } from "./viewport.js";
import type { Mount } from "../../ui/mount.js";

const ZOOM_STEP = 1.25;

const icon = (sign: string, title: string, onclick: () => void): HTMLButtonElement =>
  Object.assign(button(sign, title, onclick), { ariaLabel: title });

export function offerNodes(anchor: HTMLElement, commands: Commands, viewport: Viewport): void {
  if (commands.rig === undefined) return;
  openNodeMenu(anchor, commands.rig, commands.types.nodes, (definition) => {
    viewport.element.focus();
    commands.addNode(definition);
  });
}

/** Fills the panel's bar, and gives the function that brings its buttons up to date. */
export function mountTools(commands: Commands, viewport: Viewport, mount: Mount): () => void {
  const panel = mount.host.place("graph-panel");
  mount.onDispose(() => panel.classList.remove("enlarged"));
  const addNode = button("+ Node", "Add a node after the selected one", () => offerNodes(addNode, commands, viewport));
  const addRig = button("+ Rig", "Add a rig", () => openRigMenu(addRig, (name) => commands.addRig(name)));
  const earlier = icon("←", "Move earlier (Shift+Left)", () => commands.move(-1));
  const later = icon("→", "Move later (Shift+Right)", () => commands.move(1));
  const toggle = button("Disable", "Turn the node off or on (D)", () => commands.toggle());
  const remove = button("Delete", "Delete the node (Delete)", () => commands.remove());
  const zoomOut = icon("−", "Zoom out", () => viewport.zoom(1 / ZOOM_STEP));
  const zoomIn = icon("+", "Zoom in", () => viewport.zoom(ZOOM_STEP));
  const fit = button("Fit", "Show the whole graph", () => viewport.fit());
  const enlarge = icon("⤢", "Enlarge the graph", () => {
    enlarge.ariaPressed = String(panel.classList.toggle("enlarged"));
    viewport.fit();
  });
  enlarge.ariaPressed = "false";
  zoomOut.className = zoomIn.className = "graph-zoom";
  [fit.className, enlarge.className] = ["graph-fit", "graph-enlarge"];
  toggle.className = "graph-toggle";
  for (const first of [earlier, zoomOut]) first.classList.add("graph-apart");
  mount.fill("graph-tools", addNode, addRig, earlier, later, toggle, remove, zoomOut, zoomIn, fit, enlarge);

  return () => {
    const { node } = commands;
    addNode.disabled = commands.rig === undefined;
    addRig.disabled = !commands.isEnabled;
    earlier.disabled = !node || node.index === 0;
    later.disabled = !node || node.index === node.count - 1;
    toggle.disabled = remove.disabled = !node;
    toggle.textContent = node?.isDisabled ? "Enable" : "Disable";
  };
}
