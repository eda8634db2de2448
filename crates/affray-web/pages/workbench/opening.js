// Opening a game from the user's computer: by a button, or by dropping it on the page.

import { ApiError } from "../api.js";
import { toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { here, navigate, routes } from "../routes.js";
import { closeBench } from "./bench.js";
import { copyDropped, copyPicked, keepCopy } from "./copies.js";

/** @param {Promise<import("./types.js").Game>} copying */
async function open(copying) {
  try {
    toast("Reading the files…");
    const game = await copying;
    document.querySelector(".toast")?.remove();
    if (!(await keepCopy(game))) toast("This browser will not keep the game, so open it again after a reload.");
    closeBench();
    const shown = Object.fromEntries(here().searchParams);
    const isAgain = shown.game === game.id;
    navigate(routes.workbenchGame(isAgain ? shown : { game: game.id }), { replace: isAgain });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message, "bad");
  }
}

/** @param {string} label @param {"folder" | "files"} kind @param {string} look */
export function openButton(label, kind, look) {
  const which =
    kind === "folder" ? { webkitdirectory: true } : { multiple: true, accept: ".toml,.json,.csv,.tsv,.xlsx" };
  const onchange = async () => {
    if (input.files?.length) await open(copyPicked([...input.files]));
    input.value = "";
  };
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", hidden: true, ...which, onchange });
  return [h("button", { class: ["button", look], onclick: () => input.click() }, icon("upload"), label), input];
}

/** @param {AbortSignal} signal */
export function takeDrops(signal) {
  /** @param {DragEvent} event */
  function take(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") open(copyDropped(event.dataTransfer));
  }
  addEventListener("dragover", take, { signal });
  addEventListener("drop", take, { signal });
}
