// An engine in a worker. worker.ts tells how a search is stopped.

import workerSource from "built/worker.txt";
import type { Analysis, Arguments, Files, FromWorker, Kind, Reply, ToWorker } from "./protocol";

/** A search that cannot be told to stop gets this long to finish. */
const GRACE_MS = 150;
const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

export interface EngineParts {
  module: WebAssembly.Module;
  game: Record<string, string>;
  /** Without it, the engine can only read games. */
  model?: Uint8Array;
  book?: Uint8Array;
}

interface Options {
  /** Once it is aborted, the request is rejected at once and reports nothing more. */
  signal?: AbortSignal;
  onProgress?: (analysis: Analysis) => void;
  files?: Files;
}

export class BackgroundEngine {
  private worker?: Worker;
  private polls = false;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly parts: EngineParts) {}

  /** Requests are answered in order. */
  ask<K extends Kind>(kind: K, args: Arguments<K>, options: Options = {}): Promise<Reply<K>> {
    const { signal } = options;
    return new Promise((resolve, reject) => {
      const abandon = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", abandon);
      this.queue = this.queue
        .then(async () => {
          signal?.throwIfAborted();
          await this.start();
          signal?.throwIfAborted();
          return this.exchange({ kind, args, files: options.files }, options);
        })
        .then((reply) => resolve(reply as Reply<K>), reject)
        .finally(() => signal?.removeEventListener("abort", abandon));
    });
  }

  private async start(): Promise<void> {
    if (this.worker) return;
    const { module, game, model, book } = this.parts;
    this.worker = new Worker(workerUrl);
    try {
      await this.exchange(
        {
          module,
          kind: "load",
          args: { game, model: model && "model", book: book && "book" },
          files: { ...(model && { model }), ...(book && { book }) },
        },
        {},
      );
    } catch (error) {
      this.end();
      throw error;
    }
  }

  /** The next request starts another. */
  private end(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private exchange(message: ToWorker, { signal, onProgress }: Options): Promise<unknown> {
    const worker = this.worker as Worker;
    const ticket = URL.createObjectURL(new Blob(["wanted"]));
    const finished = new AbortController();
    let grace: number | undefined;
    return new Promise((resolve, reject) => {
      const fail = (reason: unknown): void => {
        this.end();
        reject(reason);
      };
      const stop = (): void => {
        URL.revokeObjectURL(ticket);
        if (!this.polls) grace = setTimeout(() => fail(signal?.reason), GRACE_MS);
      };
      signal?.addEventListener("abort", stop, { signal: finished.signal });
      worker.onerror = (event) => fail(new Error(event.message ?? "the engine could not start"));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("reply" in data) resolve(data.reply);
        else if ("error" in data) reject(new Error(data.error));
        else if ("polls" in data) this.polls = data.polls;
        else if (!signal?.aborted) onProgress?.(data.progress);
      };
      worker.postMessage({ ...message, ticket });
    }).finally(() => {
      finished.abort();
      clearTimeout(grace);
      URL.revokeObjectURL(ticket);
    });
  }
}
