// The objects that wasm/bindings/js_host.cpp calls. A JavaScript exception would tear through
// the C++ frames without unwinding them, so every failure is returned instead.
import { decoderFor, detectEncoding, encoderFor } from "./encodings.ts";
import { type Host, HostFailure, type Source, type Storage } from "./host.ts";

export function failureOf(error: unknown) {
  const { code, message, remedy } =
    error instanceof HostFailure
      ? error
      : new HostFailure(
          "io-failed",
          `Reading or writing failed: ${error instanceof Error ? error.message : error}.`,
          "Check the disk and the file, and run again.",
        );
  return { failure: { code, cause: message, remedy } };
}

function attempt<T>(action: () => T) {
  try {
    return action();
  } catch (error) {
    return failureOf(error);
  }
}

function bridgeSource(source: Source) {
  return {
    size: source.size,
    read: (offset: number, into: Uint8Array) => attempt(() => source.read(offset, into)),
  };
}

export function bridgeStorage(storage: Storage) {
  return {
    size: 0,
    read: (offset: number, into: Uint8Array) => attempt(() => storage.read(offset, into)),
    write: (offset: number, bytes: Uint8Array) => attempt(() => storage.write(offset, bytes)),
    clear: () => attempt(() => storage.clear()),
  };
}

export function bridgeHost(host: Host) {
  const wants = { detector: false };
  return {
    wants,
    memoryBytes: host.memoryBytes,
    scratch: bridgeStorage(host.scratch),
    result: bridgeStorage(host.result),
    open: (input: number, file: string) => attempt(() => bridgeSource(host.open(input, file))),
    identify: host.identify,
    hasCompanion: (input: number, suffix: string) =>
      attempt(() => host.hasCompanion(input, suffix)),
    detectEncoding(sample: Uint8Array) {
      const answer = attempt(() => ({ name: detectEncoding(sample) }));
      wants.detector ||= "failure" in answer;
      return answer;
    },
    decoderFor,
    encoderFor,
  };
}
