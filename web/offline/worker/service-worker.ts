import { cleanupOutdatedCaches, type PrecacheEntry, precacheAndRoute } from "workbox-precaching";

declare const self: ServiceWorkerGlobalScope;
/** Every file of the page, as the build lists them. */
declare const PAGE_FILES: PrecacheEntry[];

precacheAndRoute(PAGE_FILES, { ignoreURLParametersMatching: [/.*/] });
cleanupOutdatedCaches();

// So that the very first visit can already lose its network.
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

// Another tab would be left with an old page and a new cache.
async function takeOverIfAlone(asker: ExtendableMessageEvent["source"]): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length <= 1)
    await self.skipWaiting();
  else asker?.postMessage("not alone");
}

self.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone(event.source)));
