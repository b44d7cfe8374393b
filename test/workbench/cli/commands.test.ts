import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { file, folder, json, NOTEBOOKS, outnumbered, succeed, text } from "../../helpers";

test("tally prints counts on stdout and its report on stderr", async () => {
  const games = file(
    "Points,pair,wElo,bElo\n1,MM,2000,2000\n0.5,MM,1990,2000\n0,,2900,2000\n1,FF,,2000\n",
  );
  const { stdout, stderr } = await succeed(
    outnumbered(["tally", games, "--bin-width", "50", "--column", "score=Points"]),
  );
  expect(stdout).toBe("pair,diffLow,diffHigh,wins,draws,losses\nMM,-50,0,1,1,0\n?,850,900,0,0,1\n");
  expect(stderr).toMatch(/read: 4. Counted: 3. Dropped: 1/);
});

test("tally --out writes a new file, which may be packed, and replaces none", async () => {
  const games = file("WhiteScore,wElo,bElo\n1,2000,2000\n");
  const counts = join(folder(), "counts.csv.gz");
  await succeed(outnumbered(["tally", games, "--out", counts]));
  expect(String(gunzipSync(readFileSync(counts)))).toMatch(
    /^.*wins,draws,losses\n.*-25,0,1,0,0\n$/,
  );
  expect((await outnumbered(["tally", games, "--out", games])).stderr).toMatch(/is there already/);
  expect(text(games)).toMatch(/^WhiteScore/);
});

test.each([
  ["WhiteScore,wElo,bElo\n2,2000,2000\n", [], /line 2/],
  ["WhiteScore,wElo,bElo\n", [], /no game could be counted/],
  ["WhiteScore,wElo,bElo\n1,2000,2000\n", ["--ages"], /ages were asked for/],
  ["WhiteScore,wElo,bElo\n1,2000,2000\n", ["--levels", "0"], /--levels/],
])("tally of %j %j prints nothing but a message", async (content, words, message) => {
  const { status, stdout, stderr } = await outnumbered(["tally", file(content), ...words]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("init copies the notebooks, adds a package.json only where needed, and overwrites nothing", async () => {
  const cwd = folder({ "mine/notebooks/01-petrie-blog.ipynb": "my work" });
  const { stdout } = await succeed(outnumbered(["init", "mine"], { cwd }));
  expect(stdout).toMatch(/Kept your .*01-petrie-blog/);
  expect(text(cwd, "mine/notebooks/01-petrie-blog.ipynb")).toBe("my work");
  expect(readdirSync(join(cwd, "mine/notebooks"))).toEqual(NOTEBOOKS);
  expect(json(cwd, "mine/package.json").dependencies).toHaveProperty("outnumbered");
  await succeed(outnumbered(["init", "mine/inner"], { cwd }));
  expect(existsSync(join(cwd, "mine/inner/package.json"))).toBe(false);
});

test("the kernel can be registered and removed", async () => {
  const env = { JUPYTER_DATA_DIR: folder() };
  await succeed(outnumbered(["kernel", "install"], { env }));
  expect(existsSync(json(env.JUPYTER_DATA_DIR, "kernels/outnumbered/kernel.json").argv[1])).toBe(
    true,
  );
  await succeed(outnumbered(["kernel", "remove"], { env }));
  expect(readdirSync(join(env.JUPYTER_DATA_DIR, "kernels"))).toEqual([]);
});

test("with no JupyterLab, Python or micromamba, lab says what to install", async () => {
  const { status, stderr } = await outnumbered(["lab"], {
    cwd: folder({ "package.json": "{}" }),
    env: { PATH: folder() },
  });
  expect(status).toBe(1);
  expect(stderr).toMatch(/Install one of these[^]*python3-venv[^]*micromamba/);
});
