// Lets a page on a web server open without a network. ../../page.cpp writes it beside an index.html.

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const PAGE = new URL(".", location.href).href;

async function download(): Promise<Response> {
  const response = await fetch(PAGE);
  if (response.ok) await (await caches.open("outflank")).put(PAGE, response.clone());
  return response;
}

/** The server's copy comes first, so that a new page replaces the old. */
async function newestPage(): Promise<Response> {
  return download().catch(async () => (await caches.match(PAGE)) ?? Response.error());
}

addEventListener("install", (event) => (event as WorkerEvent).waitUntil(download()));
addEventListener("fetch", (event) => {
  const { request } = event as WorkerEvent;
  const address = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  if (address === PAGE) (event as WorkerEvent).respondWith(newestPage());
});

export {};
