// The page's end of the engine's worker. A worker that dies is replaced at the next call.
import { signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import { WITHOUT_THREADS, type WorkerApi } from "../../wasm/browser/api.ts";

import { EngineWorker } from "./worker-beside.ts";

interface Connection {
  api: Remote<WorkerApi>;
  /** Rejects when the worker is gone. */
  death: Promise<never>;
  end(): void;
}

let connection: Connection | undefined;

/** Goes up each time a worker dies, taking its results with it. */
export const engineDeaths = signal(0);

function connect(): Connection {
  // A thread that cannot start ends its worker, and would end the next one too.
  const worker = new EngineWorker({ name: engineDeaths.peek() > 0 ? WITHOUT_THREADS : "" });
  const api = wrap<WorkerApi>(worker);
  let end = () => {};
  const death = new Promise<never>((_, reject) => {
    end = () => {
      if (connection?.api !== api) return;
      connection = undefined;
      worker.terminate();
      reject(new Error("its thread ended"));
      engineDeaths.value++;
    };
  });
  death.catch(() => {});
  worker.addEventListener("error", end);

  // No event tells of a worker that the browser ends, but the lock that it held comes free.
  // Browsers have no locks on an insecure origin.
  const life = `riffle-worker-${Math.random()}`;
  api.holdLife(life).then(
    () => navigator.locks.request(life, end),
    () => {},
  );
  return { api, death, end };
}

export function endEngine(): void {
  connection?.end();
}

export async function callEngine<T>(call: (api: Remote<WorkerApi>) => Promise<T>): Promise<T> {
  connection ??= connect();
  const { api, death, end } = connection;
  try {
    return await Promise.race([call(api), death]);
  } catch (error) {
    // After a trap, the module's memory cannot be trusted.
    if (error instanceof Error && error.name === "RuntimeError") end();
    throw error;
  }
}
