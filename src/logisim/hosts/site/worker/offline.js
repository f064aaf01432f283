// The service worker. The build puts `SITE` above: this version's name, and its files' checksums.
// A file in static/ is named after its content, so only index.html decides which version runs.
const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = service.registration.scope;
const PREFIX = `logisim ${HOME} `; // several sites may share a host, and so its caches
const CACHE = PREFIX + SITE.version;
const PATIENCE_MS = 3000;

service.addEventListener("install", (event) => event.waitUntil(keepThisVersion()));

// Not before the last tab of an older version has closed: it may yet need a pack of its own.
service.addEventListener("activate", (event) => event.waitUntil(forgetOlderVersions().then(() => service.clients.claim())));

service.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET") return;
  if (address === HOME || address === `${HOME}index.html`) event.respondWith(newestPage(request));
  else if (address.startsWith(`${HOME}static/`)) event.respondWith(caches.match(address, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
});

/** The page goes in last, so a cache that has it is whole. */
async function keepThisVersion() {
  const page = await (await fetch(`${HOME}index.html`, { cache: "no-cache" })).text();
  if (!page.includes(SITE.version)) throw new Error("The site is being replaced.");
  const cache = await caches.open(CACHE);
  await Promise.all(Object.entries(SITE.files).map(async ([path, integrity]) => {
    const file = (await caches.match(path, { ignoreVary: true })) ?? (await fetch(path, { integrity }));
    await cache.put(path, file);
  }));
  await cache.put(HOME, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function forgetOlderVersions() {
  const names = await ourCaches();
  await Promise.all(names.slice(names.indexOf(CACHE) + 1).map((name) => caches.delete(name)));
}

/** The server's, so that a rebuilt site shows at once; or else the last that was kept whole. @param {Request} request */
async function newestPage(request) {
  const fetching = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fetched = await Promise.race([fetching.catch(() => null), late]);
  if (fetched && fetched.status < 500) return fetched;
  const kept = await Promise.all((await ourCaches()).map((cacheName) => caches.match(HOME, { cacheName })));
  return kept.find(Boolean) ?? fetching;
}

/** The newest first. */
async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX)).toReversed();
}
