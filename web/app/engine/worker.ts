// The worker's script: it answers each message in turn.
//
// A busy worker gets no messages, a page that is opened from a file has no shared memory, and Safari cannot end a
// worker that is inside WebAssembly. So a search asks now and then whether its ticket can still be read.
// Chromium lets the worker of a local file read none, and there the page ends the worker instead.

import type { FromWorker, ToWorker } from "./protocol";
import { type Call, instantiate } from "./wasm";

const POLL_MS = 50;

const send = (message: FromWorker): void => postMessage(message);

let engine: Call;
let ticket: string | undefined;
let polls = false;
let nextPoll = 0;
let stopped = false;

function isRevoked(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

function isUnwanted(): boolean {
  if (stopped || !ticket || performance.now() < nextPoll) return stopped;
  stopped = isRevoked(ticket);
  nextPoll = performance.now() + POLL_MS;
  return stopped;
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  try {
    if (data.module) {
      engine = await instantiate(data.module, { onProgress: (progress) => send({ progress }), isUnwanted });
      polls = data.ticket !== undefined && !isRevoked(data.ticket);
      send({ polls });
    }
    ticket = polls ? data.ticket : undefined;
    nextPoll = performance.now() + POLL_MS;
    stopped = false;
    const reply = engine(data.kind, data.args, data.files);
    send(stopped ? { error: "The search was stopped." } : { reply });
  } catch (error) {
    send({ error: error instanceof Error ? error.message : String(error) });
  }
};
