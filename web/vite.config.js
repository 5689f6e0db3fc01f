import { defineConfig } from "vite";
import { CONTENT_SECURITY_POLICY } from "../wasm/engine/policy.ts";

// In the page itself, so that it holds on any static host.
const contentSecurityPolicy = {
  name: "content-security-policy",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: { "http-equiv": "Content-Security-Policy", content: CONTENT_SECURITY_POLICY },
    },
  ],
};

export default defineConfig({
  root: "web",
  base: "./",
  plugins: [contentSecurityPolicy],
  worker: { format: "es" },
  build: {
    outDir: "../dist/page",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    target: ["chrome108", "firefox114", "safari16.4"],
    modulePreload: { polyfill: false },
  },
});
