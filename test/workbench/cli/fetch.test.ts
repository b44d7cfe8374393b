import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { download } from "../../../workbench/cli/fetch";
import { folder, outnumbered, text } from "../../helpers";

const BODY = "1,MM,2000,2000\n".repeat(1000);
const answers = {
  "/file": (response) => response.end(BODY),
  "/redirect": (response) => response.writeHead(302, { location: "/file" }).end(),
  "/cut": (response) =>
    response
      .writeHead(200, { "content-length": BODY.length })
      .write(BODY.slice(0, 99), () => response.destroy()),
  "/short": (response) => response.end(BODY.slice(1)),
  "/long": (response) => response.end(BODY + BODY),
  "/changed": (response) => response.end(BODY.replace("1", "0")),
  "/pointer": (response) => response.end("version https://git-lfs.github.com/spec/v1\n"),
  "/gone": (response) => response.writeHead(404).end(),
};
const server = createServer((request, response) => answers[request.url](response)).listen(
  0,
  "127.0.0.1",
);
await once(server, "listening");
afterAll(() => server.close());

const from = (path) => ({
  url: `http://127.0.0.1:${server.address().port}${path}`,
  bytes: BODY.length,
  sha256: createHash("sha256").update(BODY).digest("hex"),
});

test("follows a redirect, and does not download a file that it already has", async () => {
  const target = join(folder(), "downloads/games.csv");
  await download(from("/redirect"), target);
  await download(from("/gone"), target);
  expect(text(target)).toBe(BODY);
});

test.each([
  ["/cut", /download failed/],
  ["/short", /ended after/],
  ["/long", /larger than/],
  ["/changed", /SHA-256/],
  ["/pointer", /Git LFS pointer/],
  ["/gone", /answered 404/],
])("%s fails and leaves nothing behind", async (path, message) => {
  const root = folder();
  await expect(download(from(path), join(root, "downloads/games.csv"))).rejects.toThrow(message);
  expect(readdirSync(root)).toEqual([]);
});

test("keeps a different file that is in the way", async () => {
  const root = folder({ "games.csv": "mine" });
  await expect(download(from("/file"), join(root, "games.csv"))).rejects.toThrow(/Move it away/);
  expect(text(root, "games.csv")).toBe("mine");
});

test("the command holds a mirror to the published size", async () => {
  const cwd = folder({ "package.json": "{}" });
  expect(await outnumbered(["fetch", "--url", from("/file").url], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("of 81508665 bytes"),
  });
  expect(readdirSync(cwd)).toEqual(["package.json"]);
});

test("a failure gives the curl command for a proxy, with the address and the place", async () => {
  const target = join(folder(), "downloads/games.csv");
  await expect(download(from("/gone"), target)).rejects.toThrow(
    `curl --fail --location --create-dirs --output "${target}" "${from("/gone").url}"`,
  );
});
