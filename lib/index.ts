import { useHost } from "./workbench/cells/host";
import { nodeHost } from "./workbench/cells/node/host";

useHost(nodeHost);

// Everything here is promised to keep working, so add little.
export * as chess from "./chess";
export * as petrie from "./petrie";
export * from "./workbench/cells";
