import { builtInDirectors, builtInNodes, createAssetSchema, parseCameraAsset } from "babylon-gameplay-cameras";
import type { AssetTypes } from "../internals.js";

export type { AssetTypes };

export const BUILT_IN_TYPES: AssetTypes = {
  nodes: builtInNodes,
  directors: builtInDirectors,
  parse: parseCameraAsset,
  createSchema: createAssetSchema,
};
