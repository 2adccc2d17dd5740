// Runs in the dev server's pages, and in no build. It imports only types of the library, so that it adds no copy of it.
import { CHANGED, type FileState, SAVE, type SaveReply, type SaveRequest } from "./messages.js";
import { PageFile } from "./pageFile.js";
import { RunningAssets } from "./runningAssets.js";

type Channel = NonNullable<ImportMeta["hot"]>;

const running = new RunningAssets();
const files = new Map<string, PageFile>();
const waiting = new Map<number, (refusal?: string) => void>();
let lastId = 0;
let isConnected = true;
const GONE = "The dev server is not running.";

function send(channel: Channel, request: Omit<SaveRequest, "id">): Promise<void> {
  return new Promise((resolve, reject) => {
    if (!isConnected) throw new Error(GONE);
    waiting.set(++lastId, (refusal) => (refusal ? reject(new Error(refusal)) : resolve()));
    channel.send(SAVE, { ...request, id: lastId });
  });
}

function listen(channel: Channel): void {
  channel.on(CHANGED, (state: FileState) => {
    const file = files.get(state.name);
    if (!file) return;
    // The server then shows again the faults that other files have.
    if (file.state.isFaulty) document.querySelector<HTMLElement & { close(): void }>("vite-error-overlay")?.close();
    running.update(file, state);
  });
  channel.on(SAVE, ({ id, refusal }: SaveReply) => {
    waiting.get(id)?.(refusal);
    waiting.delete(id);
  });
  channel.on("vite:ws:disconnect", () => {
    isConnected = false;
    for (const settle of waiting.values()) settle(GONE);
  });
}

/** Gives what the game imports: the file's text, marked so that it is known again. */
export function openFile(state: FileState): string {
  const channel = import.meta.hot as Channel;
  const file = files.get(state.name) ?? new PageFile(state, (request) => send(channel, request));
  files.set(state.name, file);
  return running.sourceOf(file);
}

listen(import.meta.hot as Channel);
Object.assign(globalThis, { gameplayCameraFiles: running });
