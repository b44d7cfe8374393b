// The command line. Each command loads its own code, so that none waits for another's packages.
import { Command, InvalidArgumentError, Option } from "commander";
import { checkEdges, type Split, SPLITS } from "../../lib/chess/bands";
import { PRESETS } from "../figures/sizes";
import { VERSION } from "../cells/node/files";
import { unprinted } from "./shell";

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function whole(text: string): number {
  if (!/^[1-9]\d*$/.test(text))
    throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}

const edgesOf =
  (split: Split) =>
  (text: string): number[] => {
    const edges = text.split(",").map((edge) => (edge.trim() ? Number(edge) : NaN));
    if (edges.some(Number.isNaN))
      throw new InvalidArgumentError("It must be numbers with commas between them.");
    try {
      return checkEdges("It", edges, SPLITS[split].span, split !== "shares");
    } catch (error) {
      throw new InvalidArgumentError((error as Error).message);
    }
  };

const program = new Command("outnumbered")
  .description("Notebooks about what being a minority does to the numbers")
  .version(VERSION);

program
  .command("run")
  .description("run notebooks, and write them, their figures, tables and pages to out/")
  .argument("[notebooks...]", "paths, or the start of a name such as 02 (default: all)")
  .option(
    "-p, --parameter <name=value>",
    "set a parameter in every notebook that has it; repeat to make a list",
    repeated,
  )
  .addOption(
    new Option("--preset <name>", "lay figures out for a journal").choices(Object.keys(PRESETS)),
  )
  .option("--submission", "leave the figures' titles and notes to their captions")
  .option(
    "--font <file>",
    "a .ttf or .otf file for the figures; repeat for bold and italic",
    repeated,
  )
  .option("--out <folder>", "where to write (default: out/ at the root of your project)")
  .option("--timeout <seconds>", "give up on a cell that is silent for this long", whole, 600)
  .addOption(
    new Option("--in-place", "also store the outputs in the notebooks themselves").conflicts(
      "parameter",
    ),
  )
  .action(async (names, options) => (await import("./run")).run(names, options));

program
  .command("tally")
  .description("print a counts file; the report of dropped games goes to stderr")
  .argument(
    "<files...>",
    "files or folders of games (CSV, xlsx, PGN; gzip, zstd or zip), or of counts",
  )
  .option("--out <file>", "write to this new file, packed if its name ends in .gz")
  .option("--players <file>", "a player list; may be repeated", repeated)
  .option("--bin-width <points>", "the width of the bands of rating difference", whole, 25)
  .option("--levels <bands>", "split into this many equal-count bands of level", whole)
  .option("--ages", "split by both players' age bands")
  .option("--age-edges <ages>", 'the same with your own edges, as "18,40"', edgesOf("ages"))
  .option("--years", "split by year")
  .option("--year-edges <years>", 'the same in wider bands, as "2013,2015"', edgesOf("years"))
  .option("--shares", "split by women's share of the event's players")
  .option("--share-edges <shares>", 'the same with your own edges, as "0.1,0.3"', edgesOf("shares"))
  .option(
    "--column <role=header>",
    "name a column by its header, or by its position as #3",
    repeated,
  )
  .option("--code <role:code=meaning>", "say what a column's code means, as whiteSex:1=F", repeated)
  .option("--encoding <name>", "state the files' encoding, as windows-1251")
  .option(
    "--classical-only",
    "drop games that look rapid, blitz or online, unless all do (default)",
  )
  .option("--no-classical-only", "count games of every speed")
  .action(async (files, options) => (await import("./tally")).tally(files, options));

program
  .command("fetch")
  .description("download Stafford's released sample (82 MB) into downloads/")
  .option("--url <address>", "take the same file from a mirror")
  .action(async ({ url }) => (await import("./fetch")).fetchSample(url));

program
  .command("lab")
  .description("open the notebooks in JupyterLab")
  .argument("[options...]", "passed on to JupyterLab, such as --no-browser")
  .allowUnknownOption()
  .action(async (options) => (await import("../kernel/lab")).lab(options));

program
  .command("new")
  .description("write a short notebook, and a LaTeX paper whose numbers follow it")
  .argument("<name>", "names both files, as my-study or papers/my-study")
  .option("--petrie", "start from a Petrie model, and not from the shipped games")
  .action(async (name, options) => (await import("./new")).newPaper(name, options));

program
  .command("init")
  .description("make an editable copy of the notebooks, overwriting nothing")
  .argument("<folder>")
  .action(async (folder) => (await import("../kernel/init")).init(folder));

const kernel = program
  .command("kernel")
  .description("make the kernel known to VS Code or another Jupyter");
kernel
  .command("install")
  .action(async () => (await import("../kernel/kernel-spec")).installKernel());
kernel.command("remove").action(async () => (await import("../kernel/kernel-spec")).removeKernel());

function fail(error: NodeJS.ErrnoException): void {
  console.error(error.name === "InputError" || error.syscall ? `Error: ${error.message}` : error);
  process.exitCode = 1;
}

// EPIPE is as after "tally | head": the reader has had enough.
process.stdout.on("error", (error) =>
  error.code === "EPIPE" ? process.exit(0) : fail(unprinted(error)),
);

program.parseAsync().catch(fail);
