// The parts of Jupyter's messaging protocol and notebook format that we use.
import { type Display, PLOTLY_TYPE } from "../cells/host";

export interface Failure {
  ename: string;
  evalue: string;
  traceback: string[];
}

interface Stream {
  name: "stdout" | "stderr";
  text: string | string[];
}

/** As a notebook stores it. */
export type Output =
  | ({ output_type: "stream" } & Stream)
  | ({ output_type: "display_data" | "execute_result" } & Display)
  | ({ output_type: "error" } & Failure);

/** What a kernel publishes while it works. */
export type Published =
  | { type: "status"; content: { execution_state: "busy" | "idle" } }
  | { type: "execute_input"; content: { code: string; execution_count: number } }
  | { type: "stream"; content: Stream }
  | {
      type: "display_data" | "update_display_data";
      content: Display & { transient?: { display_id?: string } };
    }
  | { type: "error"; content: Failure };

export type Reply = {
  status: "ok" | "error" | "aborted";
  execution_count?: number;
} & Partial<Failure>;

export interface Requests {
  kernel_info_request: object;
  execute_request: { code: string; silent?: boolean; stop_on_error?: boolean };
  complete_request: { code: string; cursor_pos: number };
  inspect_request: { code: string; cursor_pos: number };
}

export interface CellMetadata {
  tags?: string[];
  /** In a request. VS Code's holds the notebook's path. */
  cellId?: string;
}

export const isFigure = (output: Output): output is Output & Display =>
  "data" in output && !!(output.data[PLOTLY_TYPE] ?? output.data["image/png"]);

/** Tells whether these outputs hold the note with which `needs` ends a notebook. */
export const endsNotebook = (outputs: Output[]): boolean =>
  outputs.some((output) => "metadata" in output && output.metadata?.outnumbered?.end);

/** Jupyter stores text whole or as a list of lines. */
export const joined = (text: string | string[]): string => [text].flat().join("");
