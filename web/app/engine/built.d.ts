// What the build supplies: see ../../wasm/CMakeLists.txt.

/** Emscripten's loader. */
declare module "built/engine.js" {
  export interface Runtime {
    FS: { writeFile(path: string, bytes: Uint8Array): void; unlink(path: string): void };
    ccall(name: "answer", returns: "string", types: ["string"], values: [string]): string;
    onProgress?: (json: string) => void;
    isUnwanted?: () => boolean;
  }
  export default function createRuntime(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  }): Promise<Runtime>;
}

/** The WebAssembly, in base64. */
declare module "built/engine.wasm" {
  const base64: string;
  export default base64;
}

/** The bundle of worker.ts, as text. */
declare module "built/worker.txt" {
  const source: string;
  export default source;
}
