import type { CameraRecorder, ParseOptions } from "babylon-gameplay-cameras";
import type { CameraDebugger } from "babylon-gameplay-cameras/debug";
import { startRecorder, textOf } from "../../internals.js";
import { button, messageOf } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import { Player } from "./player.js";
import style from "./recording.css?inline";
import { addOrigin, readRecordingFile } from "./recordingFile.js";
import { Take, type TextsByAsset } from "./take.js";
import { showTimeline } from "./timeline.js";
import type { Mount } from "../../ui/mount.js";
import type { EditedAsset } from "../../model/editedAsset.js";

/** In metres. A replay that strays less than this from the game differs only by rounding. */
const FAITHFUL_DISTANCE = 0.001;

/** Record, Stop and the timeline. Returns the way to offer it a file, which says whether the file was a recording. */
export function mountRecording(
  workspace: Workspace,
  mount: Mount,
  show: CameraDebugger["show"],
): (file: File) => Promise<boolean> {
  mount.style(style);
  const { host } = workspace;
  let running: { recorder: CameraRecorder; scene: string; texts: TextsByAsset } | undefined;
  /** The last one, which outlasts its timeline. */
  let take: Take | undefined;
  /** Where its timeline opens. */
  let firstFrame = 0;
  let isWanted = false;
  let dismiss: (() => void) | undefined;
  let reading: AbortController | undefined;

  const showState = (): void => {
    record.textContent = running ? `Stop ${running.recorder.duration.toFixed(1)} s` : "Record";
    record.ariaPressed = String(Boolean(running));
    replay.hidden = !take || isWanted || Boolean(running);
  };
  const present = (): void => {
    putAway();
    if (take && isWanted && workspace.isRunning) {
      const player = new Player(take, workspace, show);
      const hide = showTimeline(player, noteOn(take, host.title), host, () => setOpen(false));
      dismiss = () => [hide(), player.close()];
      player.seek(firstFrame);
    }
    showState();
  };
  const setOpen = (isOpen: boolean): void => {
    isWanted = isOpen;
    present();
    if (isOpen) return;
    host.redraw?.();
    workspace.focusGame();
  };
  const load = async (name: string, text: string, texts: TextsByAsset = new Map(), frame = 0): Promise<void> => {
    reading?.abort();
    const { signal } = (reading = new AbortController());
    try {
      take = await Take.read(name, text, typesIn([...workspace.assets, ...texts.keys()]), signal);
      take.texts = texts;
      if (signal.aborted) return;
      firstFrame = frame;
      setOpen(true);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };

  const open = async (name: string, text: string, frame: number): Promise<void> => {
    if (running) throw new Error("Stop the recording that is being made first.");
    await load(name, text, new Map(), frame);
  };
  workspace.openRecording = open;
  workspace.closeRecording = () => {
    reading?.abort();
    setOpen(false);
  };

  const start = (): void => {
    if (!workspace.isRunning) return;
    reading?.abort();
    setOpen(false);
    running = { recorder: startRecorder(host.cameras), scene: host.title, texts: new Map() };
    noteAsset();
  };
  const noteAsset = (): void => {
    if (!running) return;
    for (const edited of workspace.assets) {
      const texts = running.texts.get(edited) ?? new Set();
      for (const { asset } of edited.contexts) running.texts.set(edited, texts.add(textOf(asset)));
    }
    showState();
  };
  const stop = (): void => {
    if (!running) return;
    const { recorder, scene, texts } = running;
    running = undefined;
    recorder.stop();
    showState();
    const { edited } = workspace;
    const name = `${(edited?.fileName ?? "camera").replace(/\.jsonc?$/i, "")}.recording.json`;
    load(name, addOrigin(recorder.save(), scene, edited && texts.get(edited)), texts).catch((error: unknown) =>
      workspace.warn(messageOf(error)),
    );
  };

  const record = button("Record", "Record the camera as you play. The last minute is kept.", () =>
    running ? stop() : start(),
  );
  record.className = "record";
  const replay = button("Replay", "Open the last recording again", () => setOpen(true));
  mount.fill("recording", record, replay);

  const putAway = (): void => {
    dismiss?.();
    dismiss = undefined;
  };
  const followGame = (): void => {
    mount.observe(host.cameras.camera.getScene().onDisposeObservable, () => {
      putAway();
      stop();
    });
    present();
  };
  mount.observe(workspace.onEdited, noteAsset);
  mount.observe(workspace.onFrame, noteAsset);
  mount.observe(workspace.onRestarted, followGame);
  mount.onDispose(() => {
    reading?.abort();
    running?.recorder.stop();
    running = undefined;
    putAway();
  });
  followGame();

  return async (file) => {
    try {
      const text = await readRecordingFile(file);
      if (text === undefined) return false;
      await open(file.name, text, 0);
      workspace.tell(`Opened the recording "${file.name}".`);
    } catch (error) {
      workspace.warn(`"${file.name}" cannot be opened. ${messageOf(error).slice(0, 400)}\nNothing has changed.`);
    }
    return true;
  };
}

/** All the node and director types that these assets may name. */
function typesIn(assets: readonly EditedAsset[]): ParseOptions {
  const types = assets.map(({ document }) => document.types);
  return { nodes: types.flatMap(({ nodes }) => nodes), directors: types.flatMap(({ directors }) => directors) };
}

/** Why the picture may not be what the player saw, or nothing. */
function noteOn({ origin, track }: Take, scene: string): string {
  const notes: string[] = [];
  if (origin?.scene !== scene) {
    const where = origin ? `another scene, "${origin.scene.slice(0, 80)}"` : "another game";
    notes.push(`Recorded in ${where}. The scenery here, and the walls that Compare meets, are this scene's.`);
  }
  if (track.divergedAt !== undefined) {
    notes.push(
      `The replay diverged at frame ${track.divergedAt}, where it asks physics something else than the game did.`,
    );
  }
  if (track.largestDistance > FAITHFUL_DISTANCE) {
    notes.push(`The replay strays up to ${track.largestDistance.toFixed(3)} m from the poses that were recorded.`);
  }
  return notes.join(" ");
}
