// An engine in a worker.
//
// A page opened from a file has no shared memory, so a busy worker cannot be told to stop. A search that is no
// longer wanted gets a moment to finish, and then its worker is ended. The next request starts another.

import workerSource from "built/worker.txt";
import type { Analysis, Arguments, Files, FromWorker, Kind, Reply, ToWorker } from "./protocol";

const GRACE_MS = 150;
const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

export interface EngineParts {
  module: WebAssembly.Module;
  game: Record<string, string>;
  /** Without it, the engine can only read games. */
  model?: Uint8Array;
}

interface Options {
  /** Once it is aborted, the request is rejected at once and reports nothing more. */
  signal?: AbortSignal;
  onProgress?: (analysis: Analysis) => void;
  files?: Files;
}

export class BackgroundEngine {
  private worker?: Worker;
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
    const { module, game, model } = this.parts;
    this.worker = new Worker(workerUrl);
    try {
      await this.exchange(
        { module, kind: "load", args: { game, model: model && "model" }, files: model && { model } },
        {},
      );
    } catch (error) {
      this.end();
      throw error;
    }
  }

  private end(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private exchange(message: ToWorker, { signal, onProgress }: Options): Promise<unknown> {
    const worker = this.worker as Worker;
    const finished = new AbortController();
    let grace: number | undefined;
    return new Promise((resolve, reject) => {
      const fail = (reason: unknown): void => {
        this.end();
        reject(reason);
      };
      const wait = (): void => {
        grace = setTimeout(() => fail(signal?.reason), GRACE_MS);
      };
      signal?.addEventListener("abort", wait, { signal: finished.signal });
      worker.onerror = (event) => fail(new Error(event.message ?? "the engine could not start"));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("reply" in data) resolve(data.reply);
        else if ("error" in data) reject(new Error(data.error));
        else if (!signal?.aborted) onProgress?.(data.progress);
      };
      worker.postMessage(message);
    }).finally(() => {
      finished.abort();
      clearTimeout(grace);
    });
  }
}
