// The view of the edits: as a list of changes to make, and as files to save.

import { ApiError } from "../api.js";
import { where } from "../arena/diagnostics.js";
import { download, fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { partsOf } from "./engine.js";
import { keepDrawing } from "./views.js";
import { inWords } from "./work.js";

/** @import {Bench} from "./bench.js" */
/** @import {Place} from "./types.js" */
/** @import {Context} from "./views.js" */

const HEADER = ["Entry", "Number", "Was", "Now", "Where"];

/** @param {Place | null | undefined} place */
const isInTextFile = (place) => Boolean(place?.location && !place.location.cell);

/** @param {Bench} bench @param {string} path @param {string} value */
function cellsOf(bench, path, value) {
  const place = bench.places.get(path);
  if (!place) return [path, "", "", value, "No longer in the game, so it is not used"];
  return [
    place.entry,
    place.field,
    place.value,
    value,
    place.location ? where(place.location) : "In the editor's database",
  ];
}

/** @param {Bench} bench */
function changeList(bench) {
  const all = Object.entries(bench.edits.values).map(([path, value]) => ({ path, cells: cellsOf(bench, path, value) }));
  if (all.length === 0)
    return h("p", null, "Nothing has been changed. Open an encounter, and drag one of its numbers.");
  const rows = all.map(({ path, cells }) => {
    const attributes = { class: "button round small", "aria-label": `Take back ${cells[0]} ${cells[1]}` };
    const remove = h("button", { ...attributes, onclick: () => bench.edits.set(path, null) }, icon("trash"));
    return h(
      "tr",
      null,
      cells.map((cell) => h("td", null, cell)),
      h("td", null, remove),
    );
  });
  const lines = all.map(
    ({ cells: [entry, field, was, now, place] }) => `${entry}, ${field}: ${was} to ${now}. ${place}.\n`,
  );
  return [
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          HEADER.map((name) => h("th", null, name)),
          h("td"),
        ),
      ),
      h("tbody", null, rows),
    ),
    h(
      "div",
      { class: "row wrap" },
      h(
        "button",
        { class: "button small", onclick: () => download("changes.txt", lines.join("")) },
        icon("download"),
        "Save this list",
      ),
      h("button", { class: "button small", onclick: () => bench.edits.clear() }, "Take all back"),
    ),
  ];
}

/** @param {Bench} bench */
async function fileList(bench) {
  const edits = Object.entries(bench.edits.values);
  const values = edits.filter(([path]) => isInTextFile(bench.places.get(path)));
  /** @type {{path: string, text: string}[]} */
  const files = await bench.quick.ask({ task: "files", values });
  const buttons = files.map(({ path, text }) => {
    const onclick = () => download(path.split(/[/\\]/).at(-1) ?? path, text);
    return h("button", { class: "button small cool", onclick }, icon("download"), path);
  });
  const advice =
    partsOf(bench.game.id).kind === "built-in"
      ? "These are the whole game, with your changes. Save them in one folder, and it is yours to go on with."
      : "These have your changes, and are otherwise as they were. Put each in the place of the one that it came from.";
  return [
    files.length > 0 && [h("h2", null, "Files"), h("p", null, advice), h("div", { class: "row wrap" }, buttons)],
    edits.some(([path]) => bench.places.get(path) && !isInTextFile(bench.places.get(path))) &&
      h(
        "p",
        null,
        "Make the changes to a project or a spreadsheet in its editor, and open it here again. Those that are made then leave the list.",
      ),
  ];
}

/** @param {Context} context */
export function changesView(context) {
  const { bench } = context;
  const [list, files] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  keepDrawing(context, async () => {
    fill(list, changeList(bench));
    fill(files);
    const refusal = (/** @type {unknown} */ error) =>
      error instanceof ApiError && h("p", { class: "error", role: "alert" }, inWords(error));
    fill(files, await fileList(bench).catch(refusal));
  });
  return h("section", { class: "panel stack bench-changes" }, h("h2", null, "Changes"), list, files);
}
