import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { HostFailure } from "../engine/host.ts";
import { CONTENT_SECURITY_POLICY, ISOLATION_HEADERS } from "../engine/policy.ts";
import { codeOf } from "./files.ts";
import { parse, UsageError } from "./usage.ts";

const DEFAULT_PORT = 7433;

const HEADERS = {
  // A worker takes its policy from this header, not from the page's.
  "Content-Security-Policy": CONTENT_SECURITY_POLICY,
  ...ISOLATION_HEADERS,
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-cache",
};

async function listen(server: Server, port: number): Promise<void> {
  await once(server.listen(port, "127.0.0.1"), "listening");
}

/** `riffle`. Serves the page, on loopback only, until the process ends. */
export async function serve(args: string[]): Promise<void> {
  const { port } = parse({ args, options: { port: { type: "string" } } }).values;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new UsageError(`--port must be a number up to 65535, not "${port}".`);
  }
  // sirv lists the folder once, and then serves only what is on that list.
  const files = sirv(fileURLToPath(new URL("../page", import.meta.url)), { etag: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    // It has a policy of its own, and no page could meet both.
    if (request.url?.startsWith("/riffle.html")) response.removeHeader("Content-Security-Policy");
    files(request, response);
  });
  try {
    await listen(server, Number(port ?? DEFAULT_PORT));
  } catch (error) {
    if (port !== undefined) {
      const cause = `Port ${port} cannot be used (${codeOf(error)}).`;
      throw new HostFailure("bad-port", cause, "Choose another with --port.");
    }
    await listen(server, 0);
  }
  console.log(`Riffle is at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
}
