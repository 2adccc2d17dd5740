import type { CameraSnapshot, LayerName } from "babylon-gameplay-cameras";
import { contextsOf } from "../../internals.js";
import type { Workspace } from "../../model/workspace.js";
import type { Drawing, DrawnCard, DrawnPart } from "./drawing.js";

type RigSnapshot = CameraSnapshot["layers"]["main"][number];
type NodeSnapshots = RigSnapshot["nodes"];

interface Activity {
  weight: number;
  /** Its share through the `Rig` and `Mix` nodes of other rigs. */
  innerWeight: number;
  isFailing: boolean;
  layers: Set<string>;
}

/** Lights what the game's last frame ran, and tells whether the asset has the camera. */
export function showLiveState({ cards }: Drawing, workspace: Workspace): boolean {
  const snapshot = workspace.inspect();
  const contexts = contextsOf(workspace.host.cameras);
  const edited = workspace.edited!.contexts.map((context) => contexts.indexOf(context)).filter((index) => index >= 0);
  const steps = snapshot.contexts[Math.max(...edited)]?.director.steps ?? [];

  const rigs = cards.filter(({ gauge }) => gauge);
  const byName = new Map(rigs.map((rig) => [rig.card.label, rig]));
  const byNode = new Map(rigs.flatMap((rig) => rig.parts.map(({ place }) => [place, rig] as const)));
  const activities = new Map<DrawnCard, Activity>();
  const ran = new Set<string>();

  const count = (nodes: NodeSnapshots, weight: number, outer?: { rig: RigSnapshot; layer: string }): void => {
    // By its nodes, since a combination is one rig in the snapshot and several in the graph.
    const owners = nodes.length > 0 ? nodes.map(({ path }) => byNode.get(path)) : [outer && byName.get(outer.rig.rig)];
    for (const owner of new Set(owners.filter((card) => card !== undefined))) {
      const activity = activities.get(owner) ?? { weight: 0, innerWeight: 0, isFailing: false, layers: new Set() };
      activity[outer ? "weight" : "innerWeight"] += weight;
      activity.isFailing ||= !!outer?.rig.isFailing;
      if (outer) activity.layers.add(outer.layer);
      activities.set(owner, activity);
    }
    for (const { path, output, subRigs } of nodes) {
      if (!output) continue;
      ran.add(path);
      for (const inner of subRigs) count(inner.nodes, weight * inner.weight);
    }
  };
  for (const layer of Object.keys(snapshot.layers) as LayerName[]) {
    for (const rig of snapshot.layers[layer]) {
      if (edited.includes(rig.context)) count(rig.nodes, rig.weight, { rig, layer });
    }
  }

  const isOnLayer = ({ part: { layer, links = [] } }: DrawnPart): boolean =>
    layer !== undefined && links.every(([, name]) => activities.get(byName.get(`${name}`)!)?.layers.has(layer));
  for (const drawn of cards) {
    const step = steps.find(({ path }) => path === drawn.head.place);
    if (drawn.gauge) showActivity(drawn, activities.get(drawn));
    else drawn.element.classList.toggle("live", !!step);
    for (const row of drawn.parts) {
      const isPicked = !!step && (row.place === step.picked || row.place === step.path);
      const isLive = drawn.gauge ? ran.has(row.place) : isPicked || isOnLayer(row);
      for (const { classList } of [row.element, ...row.wires]) classList.toggle("live", isLive);
    }
  }
  // Not the top of the stack, since a child lies under the parent in whose place it directs.
  return edited.includes(snapshot.layers.main.at(-1)?.context ?? snapshot.contexts.length - 1);
}

function showActivity({ element, gauge }: DrawnCard, activity: Activity | undefined): void {
  const { weight = 0, innerWeight = 0, isFailing = false } = activity ?? {};
  const isInner = weight === 0 && innerWeight > 0;
  const share = isInner ? innerWeight : weight;
  const figure = isFailing ? "failing" : `${Math.round(share * 100)}%`;
  element.classList.toggle("live", weight > 0);
  element.classList.toggle("inner", isInner);
  element.classList.toggle("failing", isFailing);
  gauge!.bar.style.width = `${Math.min(share, 1) * 100}%`;
  gauge!.figure.title = isInner ? "Its weight inside other rigs" : "Its weight";
  if (gauge!.figure.textContent !== figure) gauge!.figure.textContent = figure;
}
