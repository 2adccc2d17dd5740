import { CameraAssetError, defineNode, field, parseCameraAsset } from "babylon-gameplay-cameras";

export type Point = readonly [x: number, y: number];
export type Points = readonly Point[];

export function isPoints(value: unknown): value is Points {
  const isPoint = (point: unknown): boolean =>
    Array.isArray(point) && point.length === 2 && point.every(Number.isFinite);
  return Array.isArray(value) && value.length > 0 && value.every(isPoint);
}

/** The library's own curve through some points, so that what is drawn is what runs. Undefined if it refuses them. */
export function libraryCurve(points: Points): { at(x: number): number } | undefined {
  let compiled: { at(x: number): number } | undefined;
  const reader = defineNode({
    type: "CurveReader",
    description: "Hands over its curve as the asset loads.",
    fields: { curve: field.curve("The points.", { required: true, literal: true }) },
    check: ({ curve }) => void (compiled = curve),
    update: () => undefined,
  });
  try {
    parseCameraAsset({ rigs: { rig: { nodes: [{ type: reader.type, curve: points }] } } }, { nodes: [reader] });
    return compiled;
  } catch (error) {
    if (error instanceof CameraAssetError) return undefined;
    throw error;
  }
}
