export { default as EngineWorker } from "../../wasm/browser/worker.ts?worker";
