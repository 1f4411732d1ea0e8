// Serves the museum from the visitor's device, and keeps that copy up to date.
//
// A precaching library would show a new version one visit late. Here each visit first asks the
// host for its version and briefly waits for what changed, so it gets the newest whole one.
import { createPartialResponse } from "workbox-range-requests";
import { Store } from "./store/store.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const store = new Store(scope);

/** Milliseconds that a visit waits: for the host to answer, and then for a new version. */
const PATIENCE = { answer: 2000, download: 6000 };

/** @type {{ done: Promise<unknown>, waited: Promise<unknown> } | undefined} */
let refreshing;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { method, url, cache } = event.request;
  const bypasses = cache === "no-store"; // Such as the page asking for the host's version.
  if (!["GET", "HEAD"].includes(method) || !url.startsWith(scope) || bypasses) return;
  const stored = fromStore(event).catch(() => undefined); // The host may do where storage fails.
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});

// A page asks how things stand, or for the "essentials" or "everything" to be stored.
worker.addEventListener("message", (event) => {
  const [port] = event.ports;
  const report = (/** @type {number} */ progress) => port.postMessage({ progress });
  const work = event.data === "status" ? null : store.update(event.data === "everything", report);
  const outcome = Promise.resolve(work).then(
    async () => port.postMessage(await store.status()),
    async () => port.postMessage({ ...(await store.status()), failed: true }),
  );
  event.waitUntil(outcome);
});

/** @param {FetchEvent} event */
async function fromStore(event) {
  const { request } = event;
  const url = new URL(request.url);
  // A kiosk asks for a page's head before it goes there.
  const isVisit = request.mode === "navigate" || request.method === "HEAD";
  if (isVisit && (await store.status()).stored) {
    refreshing ??= refresh();
    event.waitUntil(refreshing.done);
    await refreshing.waited;
    if (!url.pathname.endsWith("/") && (await store.find(`${url.pathname}/`))) {
      url.pathname += "/";
      return Response.redirect(url.href);
    }
  }
  const stored = await store.find(url.pathname);
  return stored && request.headers.has("range") ? createPartialResponse(request, stored) : stored;
}

/** Visits share one attempt and its deadline, so a host that hangs delays only the first. */
function refresh() {
  const answered = store.askHost();
  const done = answered
    .then((version) => (version ? store.adopt(version) : withdrawIfReplaced()))
    .catch(() => {}) // Offline, or caught between two versions: the stored one is still whole.
    .finally(() => {
      refreshing = undefined;
    });
  const limit = (/** @type {Promise<unknown>} */ promise, /** @type {number} */ milliseconds) =>
    Promise.race([promise, new Promise((_, reject) => setTimeout(reject, milliseconds))]);
  const waited = limit(answered, PATIENCE.answer).then(() => limit(done, PATIENCE.download));
  return { done, waited: waited.catch(() => {}) };
}

/** No version is published: an upload is under way, or something else lives at this address. */
async function withdrawIfReplaced() {
  const home = await fetch(scope, { cache: "no-store" });
  if (!home.ok || (await home.text()).includes("data-service-worker")) return;
  await store.forget();
  await worker.registration.unregister();
}
