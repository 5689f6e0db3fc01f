// Takes the place of worker-beside.ts in riffle.html.
export { default as EngineWorker } from "../../wasm/browser/worker.ts?worker&inline";
