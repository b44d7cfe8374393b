import { createHash } from "node:crypto";
import {
  createWriteStream,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../common";
import { projectRoot, writeWhole } from "../notebook/files";
import { progress } from "../notebook/progress";
import { refuseStandIns } from "../read/source";
import { exitOnSignals } from "./shell";

interface Download {
  url: string;
  bytes: number;
  sha256: string;
}

const SAMPLE: Download = {
  url: "https://media.githubusercontent.com/media/tomstafford/FIDEchess/e87cdc693306a4d8b7df116c6de3c8b98263aac7/gamedat_tenpc.csv",
  bytes: 81_508_665,
  sha256: "6501b86be0993fa8a02a4435c0dec7b8fad00979f21961477a391a6dcdf46842",
};

/** Afterwards the right file is at `target`, or nothing has changed. */
export async function download({ url, bytes, sha256 }: Download, target: string): Promise<void> {
  if (existsSync(target)) {
    if (createHash("sha256").update(readFileSync(target)).digest("hex") === sha256) return;
    throw new InputError(
      `${target} exists and is not the published file. Move it away, then try again.`,
    );
  }
  const partial = `${target}.${process.pid}.partial`;
  const madeFolder = mkdirSync(dirname(target), { recursive: true });
  const tidy = (): void => {
    rmSync(partial, { force: true });
    if (madeFolder && readdirSync(dirname(target)).length === 0) rmdirSync(dirname(target));
  };
  const { update, finish } = progress("Downloading");
  process.once("exit", tidy);
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const hash = createHash("sha256");
    let received = 0;
    async function* checked(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      for await (const chunk of chunks) {
        if (received === 0) refuseStandIns({ name: url, head: Buffer.from(chunk) });
        if ((received += chunk.length) > bytes)
          throw new Error(`it is larger than the expected ${bytes} bytes`);
        update(received / bytes);
        hash.update(chunk);
        yield chunk;
      }
    }
    // Opened at once: a stream would open it later, perhaps after we have tidied up.
    const file = createWriteStream("", { fd: openSync(partial, "w") });
    await pipeline(checked(response.body as never), file);
    if (received < bytes) throw new Error(`it ended after ${received} of ${bytes} bytes`);
    if (hash.digest("hex") !== sha256) throw new Error("its SHA-256 is not the published file's");
    renameSync(partial, target);
  } catch (error) {
    tidy();
    if (error instanceof InputError) throw error;
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new InputError(
      `${url}: the download failed (${message}). Nothing was kept. Try again, or use a browser.`,
    );
  } finally {
    process.off("exit", tidy);
    finish();
  }
}

export async function fetchSample(url = SAMPLE.url): Promise<void> {
  const target = join(projectRoot(), "downloads", "gamedat_tenpc.csv");
  exitOnSignals();
  await download({ ...SAMPLE, url }, target);
  const ignore = join(dirname(target), ".gitignore");
  if (!existsSync(ignore)) writeWhole(ignore, "gamedat_tenpc.csv\n.gitignore\n");
  console.log(`Checked. Now run: npx outnumbered run 02 -p "games=${relative(".", target)}"`);
}
