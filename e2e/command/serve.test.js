import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { test } from "node:test";
import { servePage } from "../support/product.js";

test("the server gives the page's files on loopback, and no others", async (t) => {
  const { url, stop } = await servePage();
  t.after(stop);
  const { hostname, port } = new URL(url);
  assert.equal(hostname, "127.0.0.1");
  const request = async (path) =>
    (await once(get({ hostname, port, path }), "response"))[0].resume();

  const page = await request("/");
  assert.equal(page.statusCode, 200);
  assert.match(page.headers["content-security-policy"], /default-src 'none'/);
  for (const path of ["/../command/riffle.js", "/%2e%2e/%2e%2e/package.json", "/%"]) {
    assert.equal((await request(path)).statusCode, 404, path);
  }
});
