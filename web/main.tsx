import { render } from "preact";
import { exceptions, simd } from "wasm-feature-detect";
import "./theme.css";
import { IS_ONE_FILE } from "./offline/form.ts";
import { keepOffline } from "./offline/updates.ts";
import { rehearse, restoreRemembered } from "./state/intake.ts";
import { followLink } from "./state/lessons.ts";
import { App } from "./views/shell/App.tsx";

async function isBrowserFit(): Promise<boolean> {
  const hasWasm = "WebAssembly" in window && (await simd()) && (await exceptions());
  return hasWasm && "HTMLDialogElement" in window && "structuredClone" in window;
}

async function start(): Promise<void> {
  // A browser that cannot even read this script shows the same words, after a wait.
  const tooOld = document.getElementById("too-old");
  if (!(await isBrowserFit())) {
    tooOld?.classList.add("certain");
    return;
  }
  tooOld?.remove();
  restoreRemembered();
  followLink();
  addEventListener("hashchange", followLink);
  const rehearsal = rehearse();
  render(<App />, document.getElementById("app") ?? document.body);

  // The rest of the app is fetched only once the engine is here. Without service workers, as on
  // plain HTTP, the page simply needs its server.
  await rehearsal;
  if (!IS_ONE_FILE) keepOffline().catch(() => {});
}

start();
