import type { CameraSnapshot, CameraSystem } from "babylon-gameplay-cameras";

/** Where the panels put their elements. `view` lies over the game. */
export type PlaceName =
  | `${"code" | "graph" | "form" | "parameters"}${"" | "-tools" | "-panel"}`
  | "files"
  | "history"
  | "recording"
  | "timeline"
  | "debugging"
  | "notices"
  | "dialogs"
  | "view";

/** An asset as Save sees it. */
export interface SavedAsset {
  /** The text that the game gave. */
  readonly original: string;
  readonly fileName: string;
  readonly document: { readonly text: string };
  /** Writes to the file that the game imported it from, if there is one. */
  saveToFile(): Promise<string> | undefined;
}

export interface Preset {
  readonly title: string;
  readonly text: string;
  /** The address of a scene that was made for it. */
  readonly sceneLink?: string;
}

/** What the editor needs of a game and its page. `showEditor` makes one for any game, and the playground has its own. */
export interface EditorHost {
  readonly cameras: CameraSystem;
  /** Names the scene in a recording. */
  readonly title: string;

  /** Holds the places, and takes the panels' styles. */
  readonly root: Document | ShadowRoot;
  /** Where shortcuts and dropped files count as the editor's. */
  readonly inputArea: EventTarget;
  place(name: PlaceName): HTMLElement;

  /**
   * A recording takes over the view. The host calls `advance` with each frame's seconds, and may hold the game still
   * or move its figures to `snapshot`. Returns the way to go back.
   */
  beginReplay(advance: (seconds: number) => void, snapshot: () => CameraSnapshot): () => void;
  /** Gives the name of the file that was written, or nothing if there is no more to say. */
  save(asset: SavedAsset): Promise<string | undefined>;

  /** For a game that does not draw all the time. */
  redraw?(): void;
  /** Whether the panels lie one under another in a page that scrolls. */
  readonly isStacked?: boolean;
  /** Offered by New. */
  readonly presets?: readonly Preset[];
  /** Dropped files that the host's own tools open. */
  readonly ownFiles?: { readonly pattern: RegExp; readonly description: string };
}
