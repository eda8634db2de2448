// Where an invitation's link leads. Its code is in the fragment, which browsers send to no one.

import { ApiError, getSession, post } from "../api.js";
import { toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { navigate, routes } from "../routes.js";
import { framePorch, pairingSteps } from "./porch.js";

/** @param {HTMLElement} root @param {Record<string, string>} _params @param {AbortSignal} signal */
export async function show(root, _params, signal) {
  const code = location.hash.slice(1);
  let refusal = "This link has lost its code. It may have been cut short.";
  if (code) {
    try {
      await post("/api/pair", { code });
      if (signal.aborted) return;
      navigate(routes.welcome(), { replace: true });
      return toast("This device is paired. Welcome!", "good");
    } catch (error) {
      if (!(error instanceof ApiError) || error.code === "offline") throw error;
      refusal = error.message;
    }
  }
  // A family may well keep the invitation as its way into the game.
  if ((await getSession(signal)).is_paired) {
    navigate(routes.welcome(), { replace: true });
    return toast("This device is already paired.");
  }
  framePorch(root).append(
    h(
      "div",
      { class: "panel stack" },
      h("h1", null, "That link did not work"),
      h("p", { class: "error" }, refusal),
      pairingSteps(),
    ),
  );
}
