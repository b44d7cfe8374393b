import fc from "fast-check";
import { afterAll } from "vitest";
import { removeFolders } from "./helpers";

fc.configureGlobal({ seed: 1 });
afterAll(removeFolders);
