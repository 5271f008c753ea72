// Requests about a sheet alone.

const PATIENCE_MS = 15000;

/** Resolves to the reply, or to nothing if there was none. */
export function ask(table, what, params) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? document.body.dataset.csrf;
  return fetch(`${table}alone/${what}/`, {
    method: "POST",
    headers: { "X-CSRFToken": token, "HX-Request": "true" },
    body: new URLSearchParams({ params: JSON.stringify(params) }),
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => undefined);
}

export async function answerTo(table, what, params) {
  const reply = await ask(table, what, params);
  if (!reply?.ok) throw new Error(`No answer about ${what}`);
  return reply.json();
}
