import { element } from "../../ui/dom.js";
import { followFrames } from "../../ui/refreshing.js";
import type { Workspace } from "../../model/workspace.js";
import { Commands } from "./commands.js";
import { Drawing } from "./drawing.js";
import style from "./graph.css?inline";
import { showLiveState } from "./liveState.js";
import { type Card, readCards } from "./model.js";
import { listenForDrags } from "./drags.js";
import { IssueLine } from "./issueLine.js";
import { listenForKeys } from "./keys.js";
import { Offers } from "./offers.js";
import { mountTools } from "./tools.js";
import { readTree } from "../../model/tree.js";
import { Viewport } from "./viewport.js";
import type { Mount } from "../../ui/mount.js";

/** Laying out more would hold up typing. */
const MAX_CARDS = 200;
const MAX_PARTS = 2000;

const isTooLarge = (cards: Card[]): boolean =>
  cards.length > MAX_CARDS || cards.reduce((count, { parts }) => count + parts.length, 0) > MAX_PARTS;

/** The asset as a graph, lit by the running game. */
export function mountGraph(workspace: Workspace, mount: Mount): void {
  mount.style(style);
  const asset = workspace.document;
  const viewport = new Viewport();
  const commands = new Commands(workspace);
  const offers = new Offers(commands, viewport.element);
  const updateTools = mountTools(commands, offers, viewport, mount);
  const issues = new IssueLine((path) => workspace.select(path));
  const banner = element("p", { className: "graph-banner" });
  const note = element("p", { className: "graph-note", hidden: true }, "Another asset has the camera now.");
  mount.fill("graph", viewport.element, note, issues.element, banner);
  let drawing: Drawing | undefined;
  listenForDrags(viewport, commands, offers, () => drawing?.parts ?? []);
  listenForKeys(viewport.element, commands, offers);
  let drawnCards = "";

  const light = (): void => {
    if (drawing && workspace.isRunning) note.hidden = showLiveState(drawing, workspace);
  };
  const layOut = (): void => {
    if (viewport.element.clientWidth === 0) return;
    drawing?.layOut();
    viewport.refit();
    light();
  };
  const showSelection = (): HTMLElement | undefined => {
    commands.selected = drawing?.showSelection(workspace.selection);
    const selected = commands.selected?.element;
    if (viewport.element.contains(mount.focused)) selected?.focus({ preventScroll: true });
    updateTools();
    issues.show(drawing && commands.isEnabled ? drawing.parts : [], commands.selected, asset.issues.length > 0);
    return selected;
  };
  const draw = (cards: Card[]): void => {
    // Most edits change only numbers that the graph does not show.
    if (drawnCards === (drawnCards = JSON.stringify(cards))) return;
    if (viewport.element.contains(mount.focused)) viewport.element.focus();
    drawing = new Drawing(
      cards,
      (path) => workspace.select(path),
      (card, anchor) => offers.addTo(card, anchor),
    );
    viewport.content.replaceChildren(drawing.element);
    layOut();
  };
  const follow = (): void => {
    const root = readTree(asset.text);
    const cards = root && readCards(root, asset.types);
    commands.isEnabled = !!cards && !isTooLarge(cards);
    viewport.content.inert = !commands.isEnabled;
    banner.hidden = commands.isEnabled;
    banner.textContent = cards ? "This asset is too large to draw." : "Mend the JSON's syntax to edit the graph.";
    if (cards && commands.isEnabled) {
      draw(cards);
      drawing?.showIssues(asset.issues, asset.warnings);
      commands.followSelection();
    }
    showSelection();
    viewport.refit();
  };

  follow();
  mount.observe(asset.onChanged, follow);
  mount.observe(workspace.onSelected, () => {
    const selected = showSelection();
    if (selected) viewport.reveal(selected);
  });
  const sizes = new ResizeObserver(layOut);
  sizes.observe(viewport.element);
  mount.onDispose(() => sizes.disconnect());
  followFrames(workspace, mount, light);
}
