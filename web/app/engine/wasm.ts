// Calls into one instance of the WebAssembly engine, on the page's thread or a worker's.

import createRuntime from "built/engine.js";
import type { Analysis, Arguments, Files, Kind, Reply } from "./protocol";

/** Blocks until the engine answers, and throws its message if it refuses. */
export type Call = <K extends Kind>(kind: K, args: Arguments<K>, files?: Files) => Reply<K>;

/** What a long search calls while it runs. */
interface Listeners {
  onProgress?: (analysis: Analysis) => void;
  /** Every millisecond or so. True ends the search. */
  isUnwanted?: () => boolean;
}

export async function instantiate(module: WebAssembly.Module, listeners: Listeners = {}): Promise<Call> {
  const runtime = await new Promise<Awaited<ReturnType<typeof createRuntime>>>((resolve, reject) => {
    createRuntime({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
    }).then(resolve, reject);
  });
  runtime.onProgress = (json) => listeners.onProgress?.(JSON.parse(json));
  runtime.isUnwanted = () => listeners.isUnwanted?.() ?? false;

  return (kind, args, files = {}) => {
    for (const [name, bytes] of Object.entries(files)) runtime.FS.writeFile(name, bytes);
    const answer = JSON.parse(
      runtime.ccall("answer", "string", ["string"], [JSON.stringify({ kind, ...args })]),
    );
    for (const name of Object.keys(files)) runtime.FS.unlink(name);
    if ("error" in answer) throw new Error(answer.error);
    return answer.reply;
  };
}
