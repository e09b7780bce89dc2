// Starts the page: unpacks the engine, the model and the book, and takes up the saved session.

import wasm from "built/engine.wasm";
import { App } from "./app";
import { Rules } from "./engine/rules";
import { instantiate } from "./engine/wasm";
import { KeptGames } from "./state/kept_games";
import { firstSession, type PageData, type Session } from "./state/session";
import { loadArchive, storedSessions } from "./state/storage";
import { byId, setText } from "./views/dom";
import { messageOf } from "./views/words";

function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

async function unpack(id: string): Promise<Uint8Array | undefined> {
  const base64 = byId(id).textContent;
  byId(id).remove();
  if (!base64) return undefined;
  const unpacked = new Blob([decodeBase64(base64)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** A stored session's game may be nowhere else, if the page that played it had no list of games. */
function rescueGame({ play }: Session, rules: Rules): void {
  try {
    rules.timeline(play.game);
  } catch {
    return; // it is of another board or variant
  }
  new KeptGames(rules.about.name).keep(play);
}

async function start(): Promise<void> {
  const data: PageData = JSON.parse(byId("page-data").textContent);
  const [module, model, book] = await Promise.all([
    WebAssembly.compile(decodeBase64(wasm)),
    unpack("model"),
    unpack("book"),
  ]);
  const rules = new Rules(await instantiate(module), data.game, book);
  const sessions = storedSessions();
  for (const session of sessions) rescueGame(session, rules);
  const resumed = sessions.find((session) => session.page === data.id);
  const parts = { module, game: data.game, model, book };
  const app = new App(resumed ?? firstSession(data), rules, new KeptGames(rules.about.name), parts);

  setText("about", `This page plays ${rules.about.name}.`);
  byId("loading").hidden = true;
  byId("main").hidden = false;
  app.changed();

  const archive = (resumed && (await loadArchive(data.id))) || { games: data.review, problems: [] };
  app.archive.hold(archive);
  if (!resumed && archive.games.length > 1) app.archive.show();
  // A browser allows this only over HTTPS, and the page works on without it.
  if (data.offline && location.protocol !== "file:") navigator.serviceWorker?.register(data.offline);
}

start().catch((error) => {
  byId("loading").hidden = false;
  setText(
    "loading",
    `The engine could not start. It needs a browser from 2024 or later. (${messageOf(error)})`,
  );
});
