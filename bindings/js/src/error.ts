import type { Diagnostic, Fault } from "./generated/types.js";

/** The engine refused a request, and nothing has changed. The message is the engine's own. */
export class AffrayError extends Error {
  override name = "AffrayError";
  /** A name for the kind of error that never changes, such as `not_your_turn`. */
  readonly code: string;
  /** For content that was refused, each problem with its place. */
  readonly diagnostics: Diagnostic[];
  /** What the message names, as data. */
  readonly fields: Record<string, unknown>;
  /** The cause for a player to read: in the pack's own words, with names in place of ids. */
  readonly text: string;

  constructor(fault: Fault, options?: { cause?: unknown }) {
    super(fault.message, options);
    this.code = fault.code;
    this.diagnostics = fault.diagnostics ?? [];
    this.fields = fault.fields ?? {};
    this.text = fault.text ?? fault.message;
  }
}
