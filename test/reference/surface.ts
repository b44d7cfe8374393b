// The package's surface, with the members of `chess` and `petrie` beside the rest.
export * from "../../workbench/cells";
export * from "../../lib/chess";
export * from "../../lib/petrie";
