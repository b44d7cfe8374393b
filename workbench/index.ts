import { useHost } from "./cells/host";
import { nodeHost } from "./cells/node/host";

useHost(nodeHost);

// This is the package's surface: the science, and what cells call.
export * from "./cells";
