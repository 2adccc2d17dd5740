import type { CameraRecorder } from "babylon-gameplay-cameras";
import type { ShowSnapshots } from "../debugging/debugging.js";
import { button, messageOf, slot } from "../../ui/dom.js";
import type { Workspace } from "../../model/workspace.js";
import { Player } from "./player.js";
import "./recording.css";
import { addOrigin, readRecordingFile } from "./recordingFile.js";
import { Take } from "./take.js";
import { showTimeline } from "./timeline.js";

/** In metres. A replay that strays less than this from the game differs only by rounding. */
const FAITHFUL_DISTANCE = 0.001;

/** Record, Stop and the timeline. Returns the way to offer it a file, which says whether the file was a recording. */
export function mountRecording(workspace: Workspace, show: ShowSnapshots): (file: File) => Promise<boolean> {
  let running: { recorder: CameraRecorder; scene: string; editedTexts: Set<string | undefined> } | undefined;
  /** The last one, which outlasts its timeline. */
  let take: Take | undefined;
  let isWanted = false;
  let dismiss: (() => void) | undefined;
  let reading: AbortController | undefined;

  const showState = (): void => {
    record.textContent = running ? `Stop ${running.recorder.duration.toFixed(1)} s` : "Record";
    record.ariaPressed = String(Boolean(running));
    replay.hidden = !take || isWanted || Boolean(running);
  };
  const present = (): void => {
    dismiss?.();
    dismiss = undefined;
    const { scene, level } = workspace.game;
    if (take && isWanted && !scene.isDisposed) {
      const player = new Player(take, workspace, show);
      const hide = showTimeline(player, noteOn(take, level.title), () => setOpen(false));
      dismiss = () => [hide(), player.close()];
      player.seek(0);
    }
    showState();
  };
  const setOpen = (isOpen: boolean): void => {
    isWanted = isOpen;
    present();
    if (isOpen) return;
    workspace.game.redraw();
    workspace.game.canvas.focus({ preventScroll: true });
  };
  const load = async (name: string, text: string): Promise<void> => {
    reading?.abort();
    const { signal } = (reading = new AbortController());
    try {
      take = await Take.read(name, text, signal);
      setOpen(true);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };

  const start = (): void => {
    const { cameras, level, scene } = workspace.game;
    if (scene.isDisposed) return;
    reading?.abort();
    setOpen(false);
    running = { recorder: cameras.record(), scene: level.title, editedTexts: new Set() };
    noteAsset();
    showState();
  };
  const noteAsset = (): unknown => running?.editedTexts.add(workspace.document.goodText);
  const stop = (): void => {
    if (!running) return;
    const { recorder, scene, editedTexts } = running;
    running = undefined;
    recorder.stop();
    showState();
    load(`${workspace.levelName}.recording.json`, addOrigin(recorder.save(), scene, editedTexts)).catch(
      (error: unknown) => workspace.warn(messageOf(error)),
    );
  };

  const record = button("Record", "Record the camera as you play. The last minute is kept.", () =>
    running ? stop() : start(),
  );
  record.className = "record";
  const replay = button("Replay", "Open the last recording again", () => setOpen(true));
  slot("recording").append(record, replay);

  workspace.document.onChanged.add(noteAsset);
  workspace.onFrame.add(() => running && showState());
  workspace.forEachGame(({ scene }) => {
    scene.onDisposeObservable.add(() => {
      dismiss?.();
      dismiss = undefined;
      stop();
    });
    present();
  });

  return async (file) => {
    try {
      const text = await readRecordingFile(file);
      if (text === undefined) return false;
      if (running) throw new Error("Stop the recording that is being made first.");
      await load(file.name, text);
      workspace.tell(`Opened the recording "${file.name}".`);
    } catch (error) {
      workspace.warn(`"${file.name}" cannot be opened. ${messageOf(error).slice(0, 400)}\nNothing has changed.`);
    }
    return true;
  };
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
