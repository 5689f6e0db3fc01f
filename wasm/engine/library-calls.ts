// Runs format libraries for one job. wasm/bindings/js_libraries.cpp is the other end.
import { FUNCTIONS } from "../formats/functions.ts";
import { damaged, type LibraryContext, PIECE_BYTES } from "../formats/library.ts";
import { failureOf } from "./bridge.ts";
import { type Host, libraryMissing, type Source } from "./host.ts";

type ReadInput = (call: number, offset: number, size: number) => Uint8Array | undefined;

async function* run(name: string, options: string, context: LibraryContext) {
  const library = await FUNCTIONS[name]?.().catch(() => undefined);
  if (!library) throw libraryMissing();
  try {
    yield* library(JSON.parse(options) as never, context);
  } catch (error) {
    const isWriting = name === "zip" || name.startsWith("write");
    throw isWriting ? error : damaged(error);
  }
}

export class LibraryCalls {
  /** Settles when the call that the core is waiting for has something. */
  awaited: Promise<void> | undefined;

  constructor(
    private readonly host: Host,
    private readonly readInput: ReadInput,
  ) {}

  readonly callLibrary = (name: string, options: string, call: number, inputSize: number) => {
    const { memoryBytes, newStorage, sqliteWasm } = this.host;
    const input = this.inputOf(call, inputSize);
    const pieces = run(name, options, { input, memoryBytes, newStorage, sqliteWasm });
    let ready: object | undefined;
    let pending: Promise<void> | undefined;
    const settle = (answer: object) => {
      ready = answer;
      pending = undefined;
    };
    return {
      take: () => {
        const answer = ready;
        ready = undefined;
        if (answer) return answer;
        // Later, so that the library never runs within a call from the core.
        pending ??= Promise.resolve()
          .then(() => pieces.next())
          .then(settle, (error) => settle(failureOf(error)));
        this.awaited = pending;
        return undefined;
      },
      close() {
        queueMicrotask(() => pieces.return().catch(() => {}));
      },
    };
  };

  private inputOf(call: number, size: number): Source {
    const read = (offset: number, into: Uint8Array) => {
      if (into.length > 0 && !(offset >= 0 && offset + into.length <= size)) {
        throw new Error("it refers to a place outside itself");
      }
      for (let done = 0; done < into.length; done += PIECE_BYTES) {
        const bytes = this.readInput(
          call,
          offset + done,
          Math.min(PIECE_BYTES, into.length - done),
        );
        if (!bytes) throw new Error("the input is gone");
        into.set(bytes, done);
      }
    };
    return { size, read };
  }
}
