// The worker's script: it answers each message in turn.

import type { FromWorker, ToWorker } from "./protocol";
import { type Call, instantiate } from "./wasm";

const send = (message: FromWorker): void => postMessage(message);

let engine: Call;

self.onmessage = async ({ data }: MessageEvent<ToWorker>): Promise<void> => {
  try {
    if (data.module) engine = await instantiate(data.module, (progress) => send({ progress }));
    send({ reply: engine(data.kind, data.args, data.files) });
  } catch (error) {
    send({ error: error instanceof Error ? error.message : String(error) });
  }
};
