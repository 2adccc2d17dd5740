import type { CameraAsset, CameraContext } from "babylon-gameplay-cameras";
import { contextsOf, textOf, typesOf } from "../internals.js";
import { AssetDocument } from "./assetDocument.js";
import { EditedAsset } from "./editedAsset.js";
import type { FileLink } from "./fileLink.js";
import { tidy } from "./tidyJson.js";
import type { Workspace } from "./workspace.js";

/** Keeps a workspace's assets in step with the game's contexts, which come, go and are reloaded without notice. */
export class AssetFinder {
  private seen: { context: CameraContext; asset: CameraAsset }[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly fileName: string,
    private readonly files: FileLink,
  ) {}

  /** Says whether anything had changed. */
  update(): boolean {
    const { workspace, seen } = this;
    const contexts = contextsOf(workspace.host.cameras);
    const isSame = seen.every(({ context, asset }, at) => context === contexts[at] && asset === context.asset);
    if (isSame && seen.length === contexts.length) return false;

    const owners = contexts.map((context) => this.files.entryFor(context.asset) ?? this.ownerOf(context, contexts));
    // All let go first, since a context may move from one asset's pins to another's.
    for (const edited of workspace.assets) edited.pins.follow([]);
    for (const edited of workspace.assets) {
      const own = contexts.filter((_, at) => owners[at] === edited);
      const stale = edited.isChanged ? own.filter(({ asset }) => textOf(asset) !== edited.document.goodText) : [];
      edited.runIn(own, stale);
    }
    this.seen = contexts.map((context) => ({ context, asset: context.asset }));

    const { context, edited } = workspace;
    const isKept = edited && (edited.contexts.length > 0 || edited.isChanged || contexts.length === 0);
    const next = owners[contexts.indexOf(context!)] ?? (isKept ? edited : owners.at(-1));
    workspace.assets = workspace.assets.filter((each) => each === next || each.contexts.length > 0 || each.isChanged);
    if (next) workspace.open(next, context);
    return true;
  }

  private ownerOf(context: CameraContext, contexts: readonly CameraContext[]): EditedAsset {
    const assets = this.workspace.assets.filter(({ file }) => !file);
    const former = assets.find((edited) => edited.contexts.includes(context));
    if (former && context.asset === former.document.asset) return former;
    const text = tidy(textOf(context.asset));
    const known = [former ?? [], assets].flat().find((each) => [each.original, each.document.goodText].includes(text));
    if (known) {
      // The game has read the edited text for itself, as after a Save, so that is now its own.
      if (text === known.document.goodText && context.asset !== known.document.asset) known.original = text;
      return known;
    }

    // The game has reloaded the asset, as after a change on disk. Edits are never written over: they stay on their own.
    const hasMoved = (other: CameraContext): boolean => !contexts.includes(other) || tidy(textOf(other.asset)) === text;
    if (former && !former.isChanged && former.contexts.every(hasMoved)) {
      former.contexts = [];
      former.document.replace((former.original = text));
      return former;
    }
    const found = new EditedAsset(new AssetDocument(text, typesOf(context.asset)), text, this.fileName);
    this.workspace.add(found);
    return found;
  }
}
