// Background work that the next piece replaces.

import { showFailure } from "../views/toast";

export class Task {
  private subject?: unknown;
  private controller?: AbortController;

  constructor(private readonly onEnd: () => void) {}

  get running(): boolean {
    return this.controller !== undefined;
  }

  /** Stops any other work and starts this, unless `subject` is that of the last call. */
  ensure(subject: unknown, work: (signal: AbortSignal) => Promise<void>): void {
    if (subject === this.subject) return;
    this.stop();
    const controller = new AbortController();
    this.subject = subject;
    this.controller = controller;
    work(controller.signal)
      .catch((error) => controller.signal.aborted || showFailure(error))
      .finally(() => {
        if (this.controller !== controller) return;
        this.controller = undefined;
        this.onEnd();
      });
  }

  /** The work stays stopped until its subject changes. */
  stop(): void {
    this.controller?.abort();
    this.controller = undefined;
  }

  /** Stops, and lets the same subject start again. */
  reset(): void {
    this.stop();
    this.subject = undefined;
  }
}
