import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../../lib/basics/errors";
import { projectRoot } from "../cells/node/files";
import { sha256Of } from "../cells/node/ledger";
import { progress } from "../cells/node/progress";
import { refuseStandIns } from "../read/formats/wrong-files";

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

async function receive({ url, bytes, sha256 }: Download): Promise<Buffer> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const content = Buffer.alloc(bytes);
  const { update, finish } = progress("Downloading");
  let received = 0;
  try {
    for await (const chunk of response.body) {
      if (received === 0) refuseStandIns({ name: url, head: Buffer.from(chunk) });
      if (received + chunk.length > bytes)
        throw new Error(`it is larger than the expected ${bytes} bytes`);
      content.set(chunk, received);
      update((received += chunk.length) / bytes);
    }
  } finally {
    finish();
  }
  if (received < bytes) throw new Error(`it ended after ${received} of ${bytes} bytes`);
  if (sha256Of(content) !== sha256) throw new Error("its SHA-256 is not the published file's");
  return content;
}

/** Afterwards the right file is at `target`, or no file has changed. */
export async function download(wanted: Download, target: string): Promise<void> {
  if (existsSync(target)) {
    if (sha256Of(readFileSync(target)) === wanted.sha256) return;
    throw new InputError(
      `${target} exists and is not the published file. Move it away, then try again.`,
    );
  }
  const content = await receive(wanted).catch((error: Error) => {
    if (error instanceof InputError) throw error;
    const { message, code } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new InputError(
      `${wanted.url}: the download failed (${message || code}). Nothing was kept. Try again. ` +
        "Behind a proxy, which Node does not use by default, set HTTPS_PROXY and run\n" +
        `  ${process.platform === "win32" ? "curl.exe" : "curl"} --fail --location --create-dirs --output "${target}" "${wanted.url}"\n` +
        'Then "npx outnumbered fetch" checks the file that is there.',
    );
  });
  mkdirSync(dirname(target), { recursive: true });
  await writeFileAtomic(target, content);
}

export async function fetchSample(url = SAMPLE.url): Promise<void> {
  const target = join(projectRoot(), "downloads", "gamedat_tenpc.csv");
  await download({ ...SAMPLE, url }, target);
  const ignore = join(dirname(target), ".gitignore");
  if (!existsSync(ignore)) await writeFileAtomic(ignore, "gamedat_tenpc.csv\n.gitignore\n");
  console.log(`Checked. Now run: npx outnumbered run 02 -p "games=${relative(".", target)}"`);
}
