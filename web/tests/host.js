// The least that a host can be: the site under some path, with no headers but the types of its text.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = fileURLToPath(new URL("../../target/web", import.meta.url));
const FOLDER = "/some/where/";
const TYPES = new Map([
  [".html", "text/html"],
  [".js", "text/javascript"],
  [".css", "text/css"],
  [".svg", "image/svg+xml"],
]);

/** @returns {Promise<{address: string, close: () => void}>} */
export async function serve() {
  const server = createServer(async (request, response) => {
    const path = (request.url ?? "").split("?")[0];
    const name = path === FOLDER ? "index.html" : basename(path);
    const body = await readFile(join(SITE, name)).catch(() => undefined);
    if (!body || !path.startsWith(FOLDER)) return void response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES.get(extname(name)) ?? "application/octet-stream");
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}${FOLDER}`, close: () => server.close() };
}
