// What the kernel knows and cells need. It is global because a notebook may load another copy of
// the package than the one that started its kernel.
import type { Display } from "../host";

interface Session {
  /** Absent outside our kernel. */
  display?: (message: Display & { transient: { display_id?: string } }, isUpdate: boolean) => void;
  /** The present values of the variables that the parameters cell declares. */
  parameters: Record<string, unknown>;
  /** The SHA-256 of each file loaded since that cell ran, by path. */
  checksums: Map<string, string>;
  /** Tells whether the running cell has been stopped. */
  isStopped?: () => boolean;
  /** The display that holds this cell's progress bar, once it has one. */
  bar?: string;
  /** Long work that is under way: when it last reported, and whether that was shown. */
  work?: { since: number; shown: boolean };
}

const shared = globalThis as { outnumberedSession?: Session };

export const session: Session = (shared.outnumberedSession ??= {
  parameters: {},
  checksums: new Map(),
});
