// No eval and no other origin: the browser itself keeps users' data from leaving the page.

const policyOf = (...allowed: string[]) =>
  ["default-src 'none'", ...allowed, "base-uri 'none'", "form-action 'none'"].join("; ");

export const CONTENT_SECURITY_POLICY = policyOf(
  "script-src 'self' 'wasm-unsafe-eval'",
  ...["worker", "connect", "style", "img", "manifest"].map((kind) => `${kind}-src 'self'`),
);

/** For riffle.html, whose one script and one style sheet are known by their hashes. */
export const oneFilePolicy = (scriptHash: string, styleHash: string) =>
  policyOf(
    `script-src ${scriptHash} 'wasm-unsafe-eval'`,
    `style-src ${styleHash}`,
    "worker-src blob:",
    "connect-src data:",
    "img-src data:",
  );

/** They cut a page off from other sites' windows, and in return it may have threads. */
export const ISOLATION_HEADERS = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
