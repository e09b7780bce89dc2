// What outlives a reload. A browser may refuse storage, and then the page works on without it.

import type { Archive } from "../engine/protocol";
import type { Session } from "./session";

const KEY = `outflank.1:${location.pathname}`;

/** The session as this tab last stored it. */
let storedText: string | undefined;

/** The tab's own, so that two tabs keep their own games, and then the one that any tab changed last. */
export function storedSessions(): Session[] {
  try {
    return [sessionStorage, localStorage].flatMap((storage) => JSON.parse(storage.getItem(KEY) ?? "[]"));
  } catch {
    return [];
  }
}

/** Returns whether it was kept. A tab that is only opened or reloaded leaves the shared copy alone. */
export function storeSession(session: Session): boolean {
  try {
    const text = JSON.stringify(session);
    sessionStorage.setItem(KEY, text);
    if (text !== (storedText ?? text)) localStorage.setItem(KEY, text);
    storedText = text;
    return true;
  } catch {
    return false;
  }
}

function outcome<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** An archive may be too large for localStorage. */
async function archives(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const opening = indexedDB.open("outflank", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("archives");
  return (await outcome(opening)).transaction("archives", mode).objectStore("archives");
}

/** `page` is the Session.page that it must have been stored with. */
export function loadArchive(page: string): Promise<Archive | undefined> {
  return archives("readonly")
    .then((table) => outcome<{ page: string; archive: Archive } | undefined>(table.get(KEY)))
    .then((stored) => (stored?.page === page ? stored.archive : undefined))
    .catch(() => undefined);
}

export function storeArchive(page: string, archive: Archive): void {
  archives("readwrite")
    .then((table) => outcome(table.put({ page, archive }, KEY)))
    .catch(() => undefined);
}
