// Everything that a page does with scripts. Without them, it can still be read.
import "./page.css";
import "./live.css";
import "./print.css";
import { all } from "./dom";
import { drawFigures } from "./figures";
import { goLive } from "./live";
import { addSwitches, markScrolling } from "./reading";

addSwitches();
markScrolling();
// This notes the stored outputs, so it comes before their figures are drawn.
for (const holder of all("script[data-live]")) goLive(JSON.parse(holder.textContent!));
drawFigures(document);
