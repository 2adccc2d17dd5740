import type { CameraAsset } from "babylon-gameplay-cameras";
import { readText } from "../../ui/readText.js";

/** The longest string that Chromium can hold. The library sets no limit of its own. */
const MAX_BYTES = 2 ** 29 - 24;
const SIGNATURE = /"format"\s*:\s*"babylon-gameplay-cameras recording"/;

/** What the editor adds to a recording, under the key `playground`. The library passes over it. */
export interface Origin {
  /** The host's title. */
  readonly scene: string;
  /** Indices into the recording's `assets`: those that were the editor's. */
  readonly editedAssets: readonly unknown[];
}

/** The text of a file that says it is a recording, damaged or not. Undefined for any other file. */
export async function readRecordingFile(file: Blob): Promise<string | undefined> {
  const isTooLarge = file.size > MAX_BYTES;
  const text = await readText(isTooLarge ? file.slice(0, 4096) : file);
  if (!SIGNATURE.test(text)) return undefined;
  if (isTooLarge) throw new Error("It is larger than a JavaScript string can hold, which is about 512 MB.");
  return text;
}

export function addOrigin(text: string, scene: string, editedTexts: ReadonlySet<string> = new Set()): string {
  const recording = JSON.parse(text) as { assets: string[] };
  const editedAssets = recording.assets.flatMap((asset, index) => (editedTexts.has(asset) ? [index] : []));
  return JSON.stringify({ ...recording, playground: { scene, editedAssets } satisfies Origin });
}

/** Undefined for a recording from another game. */
export function originOf(text: string): Origin | undefined {
  const { scene, editedAssets } = (JSON.parse(text) as { playground?: Partial<Origin> }).playground ?? {};
  return typeof scene === "string" && Array.isArray(editedAssets) ? { scene, editedAssets } : undefined;
}

/** The recorded assets that the editor's stands in for. With no origin, those that share a rig's name, or else all. */
export function assetsToReplace(recorded: CameraAsset[], edited: CameraAsset, origin: Origin | undefined): boolean[] {
  if (origin?.editedAssets.length) return recorded.map((_, index) => origin.editedAssets.includes(index));
  const rigsOf = (asset: CameraAsset): string[] => Object.keys(asset.toJSON().rigs ?? {});
  const names = new Set(rigsOf(edited));
  const isAkin = recorded.map((asset) => rigsOf(asset).some((name) => names.has(name)));
  return isAkin.includes(true) ? isAkin : isAkin.fill(true);
}
