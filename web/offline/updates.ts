// A new version never replaces a page that is in use, since a reload would drop the user's files.
import { announce } from "../state/announcements.ts";
import { hasOpenFiles } from "../state/project.ts";

const LATER = "It starts once all of Riffle's tabs are closed.";

function offer(waiting: ServiceWorker): void {
  const update = () => {
    if (hasOpenFiles()) return announce(LATER);
    navigator.serviceWorker.onmessage = () => announce(LATER);
    navigator.serviceWorker.oncontrollerchange = () => location.reload();
    waiting.postMessage("take over");
  };
  if (hasOpenFiles()) announce(`A new version is ready. ${LATER}`);
  else announce("A new version is ready.", "Update", update);
}

/** Has the browser keep the whole app, and tells the user of a newer one. */
export async function keepOffline(): Promise<void> {
  const registration = await navigator.serviceWorker.register("./service-worker.js");
  const check = () => {
    if (registration.waiting && registration.active) offer(registration.waiting);
  };
  const follow = () => registration.installing?.addEventListener("statechange", check);
  registration.addEventListener("updatefound", follow);
  follow();
  check();
}
