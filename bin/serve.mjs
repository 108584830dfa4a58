import { once } from "node:events";
import { createServer } from "node:http";
import sirv from "sirv";

const LOOPBACK = "127.0.0.1";

/**
 * Serves a folder to this machine alone, on `port` or, if that is taken, on any free one.
 * @returns {Promise<{ url: string, close: () => Promise<void> }>} The address ends in "/".
 */
export async function serve(folder, port = 0) {
  // `dev` reads the folder at each request, so a new build shows on reload.
  const server = createServer(sirv(folder, { dev: true }));
  const listen = (port) => once(server.listen(port, LOOPBACK), "listening");
  await listen(port).catch(() => listen(0));
  return {
    url: `http://${LOOPBACK}:${server.address().port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
