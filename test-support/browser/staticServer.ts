import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Not the server's root, so that a page which needs absolute paths fails here as it would on a static host. */
const BASE = "/site/";

/** A site's files by relative path: the contents themselves, or where they are on disk. */
export type Site = Map<string, string | Uint8Array | { file: string }>;

export interface StaticServer {
  readonly url: string;
  close(): Promise<void>;
}

/** Serves a site on a free loopback port. */
export async function serve(site: Site): Promise<StaticServer> {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://127.0.0.1");
    const path = pathname.slice(BASE.length) || "index.html";
    const entry = pathname.startsWith(BASE) ? site.get(path) : undefined;
    const body =
      typeof entry === "object" && "file" in entry ? await readFile(entry.file).catch(() => undefined) : entry;
    if (body === undefined) response.writeHead(404).end();
    else
      response.writeHead(200, { "content-type": CONTENT_TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
