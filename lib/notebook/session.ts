// What the kernel knows and cells need. It is global because a notebook may load another copy of
// the package than the one that started its kernel.
interface DisplayMessage {
  data: Record<string, unknown>;
  metadata: Record<string, unknown>;
  transient: { display_id?: string };
}

interface Session {
  /** Absent outside our kernel. */
  display?: (message: DisplayMessage, isUpdate: boolean) => void;
  /** As the parameters cell last set them. */
  parameters: Record<string, unknown>;
  /** The SHA-256 of each file loaded since then, by path. */
  checksums: Map<string, string>;
  interruptions: number;
}

const shared = globalThis as { outnumberedSession?: Session };

export const session: Session = (shared.outnumberedSession ??= {
  parameters: {},
  checksums: new Map(),
  interruptions: 0,
});
