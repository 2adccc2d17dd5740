import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { Angles } from "../../core/src/maths/angles.js";
import type { Handedness } from "../../core/src/maths/space.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";
import { axesOf, isTilted, topContext } from "./contexts.js";
import type { ContextSnapshot, NodeSnapshot, RigSnapshot } from "./history.js";
import { fixed, type Row } from "./rows.js";

const LAYERS = { base: "Base", main: "Main", global: "Global", visual: "Visual" } as const;

const percent = (weight: number): string => `${fixed(100 * weight, 0)}%`;
const remark = (text: string, depth = 0): Row => ({ cells: [text], className: "muted prose", depth });

function describe(value: unknown): string {
  if (typeof value === "number") return String(Number(value.toFixed(2)));
  return Array.isArray(value) ? `[${value.map(describe).join(", ")}]` : JSON.stringify(value);
}

/** Only what differs from a plain context. */
function settingRows(context: ContextSnapshot): Row[] {
  const { priority, parent, isRealTime, carrier, up } = context;
  return [
    priority !== 0 && `priority ${describe(priority)}`,
    parent !== null && `child of #${parent + 1}`,
    isRealTime && "real time",
    carrier && `on a carrier at ${fixed(carrier.speed, 1)} m/s`,
    isTilted(context) && `up ${describe(up)}`,
  ].flatMap((text) => (text ? [remark(text, 1)] : []));
}

/** The stack from the top down, each context with its parameters and targets. */
export function contextRows(snapshot: CameraSnapshot): Row[] {
  const { contexts } = snapshot;
  if (contexts.length === 0) return [remark("None has been pushed.")];
  return contexts
    .map((context, index): Row[] => {
      const { director, overrides, parameters, targets } = context;
      const isTop = context === topContext(snapshot);
      const rig = overrides.at(-1) ?? director.rig ?? "no rig yet";
      return [
        { cells: [`#${index + 1} ${rig}`, isTop ? "top" : "waiting"], className: isTop ? "strong" : "" },
        ...settingRows(context),
        ...Object.entries(targets).map(([name, { isAlive, speed }]) => ({
          cells: [name, isAlive ? `${fixed(speed, 1)} m/s` : "none"],
          depth: 1,
        })),
        ...Object.entries(parameters).map(([name, value]) => ({ cells: [name, describe(value)], depth: 1 })),
      ];
    })
    .reverse()
    .flat();
}

export function directorRows(snapshot: CameraSnapshot): Row[] {
  const top = topContext(snapshot);
  if (!top) return [remark("There is no context to direct.")];
  const { rig, steps } = top.director;
  const override = top.overrides.at(-1);
  const rows = steps.flatMap(({ type, path, reason, conditions = [] }, depth): Row[] => [
    { ...remark(reason ? `${type}: ${reason}` : type, depth), tooltip: path },
    ...conditions.map((line) => ({ cells: [line], className: "prose", depth: depth + 1 })),
  ]);
  const pick: Row = { cells: [rig ?? "nothing", "picked"], className: override === undefined ? "strong" : "" };
  const overriding: Row[] = override === undefined ? [] : [{ cells: [override, "overrides it"], className: "strong" }];
  return [pick, ...rows, ...overriding];
}

function avoidRow({ goal, bend }: NonNullable<RigSnapshot["avoid"]>): Row {
  const part = (name: "swing" | "lift"): string => `${name} ${fixed(bend[name], 0)}° → ${fixed(goal[name], 0)}°`;
  return remark(`Avoid: ${part("swing")}, ${part("lift")}`, 1);
}

export function layerRows({ layers, contexts }: CameraSnapshot): Row[] {
  return Object.entries(LAYERS).flatMap(([key, layer]): Row[] => {
    const rigs = layers[key as keyof typeof LAYERS];
    if (rigs.length === 0) return [{ cells: [layer, "–"], className: "layer muted" }];
    return rigs.flatMap(({ rig, context, weight, blend, isFailing, isMerged, avoid }, index) => {
      const owner = context < 0 ? " (removed)" : contexts.length > 1 ? ` #${context + 1}` : "";
      const progress = blend ? `${blend.type} ${fixed(blend.time, 1)}/${describe(blend.duration)} s` : "";
      const row = {
        cells: [index === 0 ? layer : "", rig + owner, isFailing ? "failing" : progress, percent(weight)],
        className: isFailing ? "layer failing" : "layer",
        weight,
      };
      return [
        row,
        ...(isMerged ? [remark("merged", 1)] : []),
        ...(blend?.corners.length ? [remark("on a way round", 1)] : []),
        ...(avoid ? [avoidRow(avoid)] : []),
      ];
    });
  });
}

/** The pose that each node left, with its angles about its context's axes. What a node did not change is dimmed. */
export function nodeRows({ layers, contexts, handedness }: CameraSnapshot): Row[] {
  const rows: Row[] = [{ cells: ["", "x", "y", "z", "yaw", "pitch", "fov"], className: "table muted" }];
  const add = (nodes: RigSnapshot["nodes"], depth: number, axes: Quaternion): void => {
    let before: string[] = [];
    for (const { type, path, fields, output, subRigs } of nodes) {
      const values = Object.entries(fields).map(([name, value]) => `${name}: ${describe(value)}`);
      const tooltip = [path, ...values].join("\n");
      if (!output) {
        rows.push({ cells: [type, "off"], className: "table muted", depth, tooltip });
        continue;
      }
      const cells = [type, ...outputCells(output, axes, handedness)];
      const isSame = cells.map((cell, index) => index > 0 && cell === before[index]);
      rows.push({ cells, isSame, className: "table", depth, tooltip });
      before = cells;
      subRigs.forEach(({ weight, nodes: inner }, index) => {
        rows.push({ cells: [`rig ${index + 1}`, percent(weight)], className: "muted", depth: depth + 1 });
        add(inner, depth + 1, axes);
      });
    }
  };
  for (const { rig, context, nodes } of Object.values(layers).flat()) {
    rows.push({ cells: [rig], className: "strong" });
    add(nodes, 0, axesOf(contexts[context]));
  }
  return rows;
}

function outputCells(
  { position, rotation, fov }: NonNullable<NodeSnapshot["output"]>,
  axes: Quaternion,
  handedness: number,
): string[] {
  const { yaw, pitch } = new Angles().read(
    axes.conjugate().multiply(Quaternion.FromArray(rotation)),
    handedness as Handedness,
  );
  return [...position.map((value) => fixed(value, 1)), ...[yaw, pitch, fov].map((angle) => `${fixed(angle, 0)}°`)];
}
