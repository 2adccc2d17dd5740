import type { IncomingMessage } from "node:http";
import { normalizePath, type ViteDevServer } from "vite";
import type { AssetFiles, Reading } from "./assetFiles.js";
import { CHANGED, SAVE, type SaveReply, type SaveRequest } from "./messages.js";

/** An editor may empty a file and then fill it, and Vite's watcher drops a second change within 50 ms. */
const SETTLE_MS = 60;

/** Vite's own check is not enough: it lets a page on any other port of localhost read the socket's token. */
function isOwnPage(server: ViteDevServer, { headers: { origin = "", host } }: IncomingMessage): boolean {
  if (!URL.canParse(origin)) return false;
  // The socket may have a port of its own.
  const { local = [], network = [] } = server.resolvedUrls ?? {};
  return new URL(origin).host === host || [...local, ...network].some((url) => new URL(url).origin === origin);
}

/** Tells pages of changes on disk, and saves for them. */
export function serveFiles(server: ViteDevServer, files: AssetFiles, moduleIdOf: (path: string) => string): void {
  const { ws, watcher, config } = server;
  const ownSockets = new WeakSet<object>();
  const timers = new Map<string, NodeJS.Timeout>();

  function invalidate(path: string): void {
    for (const { moduleGraph } of Object.values(server.environments)) {
      const module = moduleGraph.getModuleById(moduleIdOf(path));
      if (module) moduleGraph.invalidateModule(module);
    }
  }

  function showFault({ fault }: Reading, path: string): void {
    const isInUse = server.environments.client.moduleGraph.getModuleById(moduleIdOf(path))?.importers.size;
    // With no page, Vite would keep the message for the next, by when it may be stale.
    if (fault && isInUse && ws.clients.size > 0)
      ws.send({ type: "error", err: { ...fault, stack: "", plugin: "gameplay-cameras" } });
  }

  async function refresh(path: string): Promise<void> {
    const reading = await files.open(path);
    invalidate(path);
    // A page that could not import it has nothing running to reload.
    if (!reading.fault && files.failedImports.delete(path)) ws.send({ type: "full-reload" });
    ws.send(CHANGED, reading.state);
    if (reading.fault) config.logger.error(reading.fault.message, { timestamp: true });
    files.readings.forEach(showFault);
  }

  function refreshSoon(path: string): void {
    clearTimeout(timers.get(path));
    timers.set(path, setTimeout(() => void refresh(path), SETTLE_MS).unref());
  }

  async function save({ name, text, version }: Partial<SaveRequest>, socket: object): Promise<void> {
    if (!ownSockets.has(socket)) throw new Error("Only the dev server's own pages may save.");
    if (typeof name !== "string" || typeof text !== "string" || typeof version !== "string") {
      throw new Error("A save needs a name, a text and a version.");
    }
    const path = files.pathOf(name);
    if (!path) throw new Error("It is no asset file that the game has imported.");
    await files.save(path, text, version).finally(() => refresh(path));
  }

  files.onUse = (path) => watcher.add(path);
  watcher.on("all", (_, changed) => {
    const path = normalizePath(changed);
    if (files.readings.has(path)) refreshSoon(path);
    if (!files.typeModules.has(path)) return;
    files.forgetTypes();
    for (const each of files.readings.keys()) {
      invalidate(each);
      refreshSoon(each);
    }
  });
  ws.on("connection", (socket, request) => {
    if (isOwnPage(server, request)) ownSockets.add(socket);
    // Vite may have told only the page that this one replaces.
    files.readings.forEach(showFault);
  });
  ws.on(SAVE, async (request: Partial<SaveRequest> | undefined, client) => {
    const refusal = await save(request ?? {}, client.socket).catch((error: Error) => error.message);
    client.send(SAVE, { id: request?.id, refusal } as SaveReply);
  });
}
