// A bad network between a page and its server. Each of these gives a function that mends it.

const API = "**/api/**";

async function spoil(page, pattern, handler) {
  await page.route(pattern, handler);
  return () => page.unroute(pattern, handler);
}

/** Nothing reaches the server. */
export const cutOff = (page, pattern = API) => spoil(page, pattern, (route) => route.abort());

/** Actions are carried out, and their answers lost. */
export const loseAnswers = (page) =>
  spoil(page, "**/api/actions", async (route) => {
    await route.fetch();
    await route.abort();
  });

/** Actions get nowhere, and no error comes. Their bodies are added to `held`. */
export const stall = (page, held = []) =>
  spoil(page, "**/api/actions", (route) => held.push(route.request().postDataJSON()));

/** Requests wait, and go through once it is mended. */
export async function holdBack(page, pattern) {
  let mend;
  const mended = new Promise((resolve) => (mend = resolve));
  await page.route(pattern, (route) => mended.then(() => route.fallback()));
  return mend;
}
