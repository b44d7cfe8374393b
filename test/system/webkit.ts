// Drives WebKitGTK, which has Safari's engine, by the WebDriver protocol. It needs a display.
import { once } from "node:events";
import { createServer } from "node:net";
import { vi } from "vitest";
import { start } from "../helpers";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function launchWebKit() {
  const port = await freePort();
  const driver = start(
    "xvfb-run",
    ["-a", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`],
    { detached: true },
  );
  // The display, the driver and the browser are one group of processes.
  const stop = () => process.kill(-driver.child.pid);

  async function call(method, path, body) {
    const address = `http://127.0.0.1:${port}${path}`;
    const response = await fetch(address, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit, ${path}: ${value.error}. ${value.message}`);
    return value;
  }

  let session;
  try {
    await vi.waitFor(() => call("GET", "/status"), { timeout: 60_000, interval: 200 });
    const capabilities = { alwaysMatch: { timeouts: { script: 240_000 } } };
    session = `/session/${(await call("POST", "/session", { capabilities })).sessionId}`;
  } catch (cause) {
    if (driver.child.exitCode === null) stop();
    throw new Error(`WebKit did not start. ${driver.seen.stderr}`, { cause });
  }

  const evaluate = (action, ...args) =>
    call("POST", `${session}/execute/sync`, { script: `return (${action})(...arguments);`, args });

  return {
    evaluate,
    goto: (url) => call("POST", `${session}/url`, { url }),
    /** Chooses a file in the element that `find` returns. */
    async choose(path, find, ...args) {
      const [element] = Object.values(await evaluate(find, ...args));
      await call("POST", `${session}/element/${element}/value`, { text: path });
    },
    close: () => call("DELETE", session).finally(stop),
  };
}
