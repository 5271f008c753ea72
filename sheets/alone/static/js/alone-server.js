// Requests about a sheet alone.
import { page } from "./page.js";

const PATIENCE_MS = 15000;

/** Resolves to the reply, or to nothing if there was none. */
export function ask(what, params) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? document.body.dataset.csrf;
  return fetch(`${page.table}alone/${what}/`, {
    method: "POST",
    headers: { "X-CSRFToken": token, "HX-Request": "true" },
    body: new URLSearchParams({ params: JSON.stringify(params) }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => undefined);
}

export async function answerTo(what, params) {
  const reply = await ask(what, params);
  if (!reply?.ok) throw new Error(`No answer about ${what}`);
  return reply.json();
}
