// Starts the page: unpacks the engine and the model, and takes up the saved session.

import wasm from "built/engine.wasm";
import { App } from "./app";
import { byId, setText } from "./dom";
import { Rules } from "./engine/rules";
import { instantiate } from "./engine/wasm";
import { firstSession, type PageData, type Session } from "./session";
import { loadArchive, loadStored } from "./storage";
import { messageOf } from "./words";

function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

async function unpackModel(): Promise<Uint8Array> {
  const packed = new Blob([decodeBase64(byId("model").textContent)]);
  byId("model").remove();
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

async function start(): Promise<void> {
  const data: PageData = JSON.parse(byId("page-data").textContent);
  const [module, model] = await Promise.all([WebAssembly.compile(decodeBase64(wasm)), unpackModel()]);
  const rules = new Rules(await instantiate(module), data.game);
  const stored = loadStored<Session>();
  const resumed = stored?.page === data.id;
  const app = new App(resumed ? stored : firstSession(data), rules, { module, game: data.game, model });

  setText("about", `This page plays ${rules.about.name}.`);
  byId("loading").hidden = true;
  byId("main").hidden = false;
  app.changed();

  const archive = (resumed && (await loadArchive(data.id))) || { games: data.review, problems: [] };
  app.archive.hold(archive);
  if (!resumed && archive.games.length > 1) app.archive.show();
}

start().catch((error) => {
  byId("loading").hidden = false;
  setText(
    "loading",
    `The engine could not start. It needs a browser from 2024 or later. (${messageOf(error)})`,
  );
});
