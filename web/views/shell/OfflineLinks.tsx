import { IS_ONE_FILE } from "../../offline/form.ts";
import { announce } from "../../state/announcements.ts";
import { saveBlob } from "../../state/saving.ts";

// Chromium sends a link's own download past the service worker, so offline it would fail.
async function saveOneFile(event: MouseEvent): Promise<void> {
  event.preventDefault();
  const response = await fetch("./riffle.html").catch(() => undefined);
  if (response?.ok) saveBlob(await response.blob(), "riffle.html");
  else announce("riffle.html could not be fetched. Check the connection.");
}

export function OfflineLinks() {
  if (IS_ONE_FILE)
    return <p class="offline-links">This file is all of Riffle. It needs no network.</p>;
  return (
    <p class="offline-links">
      After one visit, this page works with no network. Or keep{" "}
      <a href="./riffle.html" download="riffle.html" onClick={saveOneFile}>
        Riffle as one file
      </a>
      , which opens with a double click.{" "}
      <a href="./licences.txt" target="_blank" rel="noopener">
        Licences
      </a>
    </p>
  );
}
