// The arena's first page: the choice of a pack, an encounter and a seed, or of a replay.

import { ApiError } from "../api.js";
import { fill, h, loadStyles } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { byId, plural } from "../kit/words.js";
import { navigate, routes } from "../routes.js";
import { isSeed, planRoute, randomSeed, SEED_RULE } from "./address.js";
import { packProblems } from "./diagnostics.js";
import { playersTeams } from "./match.js";
import { drawCritter, teamStyle } from "./portraits.js";
import { getPacks, keepLooking, openReplay } from "./server.js";

/** @import {EncounterInfo, Offer} from "./types.js" */

await loadStyles("./arena.css", import.meta.url);

const MOST_SHOWN = 60;
const SEARCH_FROM = 12;

/** @param {Offer} pack */
const nameOf = (pack) => pack.info?.name ?? pack.id;

function seedField() {
  const input = h("input", { inputmode: "numeric", autocomplete: "off", placeholder: "Any" });
  const problem = h("span", { class: "error", role: "alert" });
  return {
    element: h("div", { class: "arena-seed" }, h("label", { class: "field" }, "Seed", input), problem),
    /** Nothing when it is no seed, having said why. */
    read() {
      const seed = input.value.trim() || randomSeed();
      input.setAttribute("aria-invalid", String(!isSeed(seed)));
      problem.textContent = isSeed(seed) ? "" : SEED_RULE;
      if (isSeed(seed)) return seed;
      input.focus();
    },
  };
}

/** @param {HTMLElement} problem @param {AbortSignal} signal */
function replayPicker(problem, signal) {
  const input = h("input", { type: "file", hidden: true, onchange: open });
  const button = h("button", { class: "button small", onclick: () => input.click() }, icon("upload"), "Open a replay");

  async function open() {
    const file = input.files?.[0];
    if (!file) return;
    button.disabled = true;
    fill(problem);
    try {
      const { fight } = await openReplay(file);
      if (!signal.aborted) navigate(planRoute({ replay: file.name, fight, step: "0", play: [] }));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(problem, `${file.name}: ${error.message}`);
    } finally {
      button.disabled = false;
      input.value = "";
    }
  }
  return [button, input];
}

/** @param {EncounterInfo} encounter @param {(play: string[]) => void} start */
function encounterCard({ name, description, teams }, start) {
  const play = playersTeams(teams);
  return h(
    "li",
    { class: "panel arena-encounter" },
    h("h3", null, name),
    h("p", { class: "muted" }, description),
    h(
      "p",
      { class: "arena-chips" },
      teams.map((team, index) => [
        index > 0 && h("span", { class: "hint" }, "vs"),
        h("span", { class: "chip arena-team-chip", style: teamStyle(index) }, team.name),
      ]),
    ),
    h(
      "div",
      { class: "row even" },
      h(
        "button",
        { class: "button small go", "aria-label": `Play ${name}`, onclick: () => start(play) },
        icon("sword"),
        "Play",
      ),
      h(
        "button",
        { class: "button small", "aria-label": `Watch ${name}`, onclick: () => start([]) },
        icon("play"),
        "Watch",
      ),
    ),
  );
}

/** @param {HTMLElement} root @param {Record<string, string>} _params @param {AbortSignal} signal */
export async function show(root, _params, signal) {
  let packs = await getPacks(signal);
  let chosen = new URLSearchParams(location.search).get("pack");
  const current = () => packs.find((pack) => pack.id === chosen) ?? packs[0];
  const shelf = h("div", { class: "arena-shelf", role: "group", "aria-label": "Packs" });
  const about = h("div", { class: "arena-about" });
  const problems = h("div");
  const encounters = h("ul", { class: "plain-list arena-encounters", "aria-label": "Encounters" });
  const search = h("input", { type: "search", oninput: drawEncounters });
  const searchField = h("label", { class: "field" }, "Find an encounter", search);
  const replayProblem = h("p", { class: "error arena-replay-problem", role: "alert" });
  const seed = seedField();

  /** @param {Offer} pack @param {number} index */
  function packButton(pack, index) {
    const onclick = () => {
      chosen = pack.id;
      search.value = "";
      history.replaceState(history.state, "", routes.arena(chosen));
      draw();
      shelf.querySelectorAll("button")[index].focus();
    };
    return h(
      "button",
      { class: ["button", pack === current() && "primary"], "aria-pressed": pack === current(), onclick },
      drawCritter(pack.id),
      h(
        "span",
        null,
        nameOf(pack),
        " ",
        h("span", { class: "hint" }, pack.path ?? `${pack.id}, built in`),
        pack.error && h("span", { class: "chip bad" }, "Broken"),
      ),
    );
  }

  function drawEncounters() {
    const pack = current();
    const wanted = search.value.trim().toLowerCase();
    const found = byId(pack.info?.encounters ?? []).filter(({ id, name }) =>
      `${id} ${name}`.toLowerCase().includes(wanted),
    );
    const cards = found.slice(0, MOST_SHOWN).map((encounter) =>
      encounterCard(encounter, (play) => {
        const plan = { pack: pack.id, encounter: encounter.id, seed: seed.read(), play };
        if (plan.seed) navigate(planRoute(plan));
      }),
    );
    const none = wanted ? "No encounter has that in its name." : "This pack has no encounters yet.";
    fill(
      encounters,
      cards,
      found.length > MOST_SHOWN &&
        h("li", null, `Search to find ${plural(found.length - MOST_SHOWN, "more encounter")}.`),
      pack.info && found.length === 0 && h("li", null, none),
    );
  }

  function draw() {
    const pack = current();
    const note = pack.path ? "Save its files, and it reloads here." : "To try your own: affray serve my-game/";
    fill(shelf, packs.map(packButton));
    fill(about, h("h2", null, nameOf(pack)), h("p", null, pack.info?.description), h("p", { class: "hint" }, note));
    fill(problems, packProblems(pack, "Mend it and save, and it comes back by itself."));
    searchField.hidden = (pack.info?.encounters.length ?? 0) < SEARCH_FROM;
    if (searchField.hidden) search.value = "";
    drawEncounters();
  }

  root.className = "arena-lobby";
  fill(
    root,
    h(
      "header",
      { class: "arena-top" },
      h("a", { class: "button round small", href: routes.welcome(), "aria-label": "Chore game" }, icon("home")),
      h("h1", { class: "grow" }, "Arena"),
      h("a", { class: "button small cool", href: routes.workbench() }, icon("settings"), "Workbench"),
      replayPicker(replayProblem, signal),
    ),
    replayProblem,
    shelf,
    h("div", { class: "arena-choice" }, about, searchField, seed.element),
    problems,
    encounters,
  );
  draw();

  const revisions = () => packs.map((pack) => `${pack.id} ${pack.revision}`).join();
  keepLooking(async () => {
    const shown = revisions();
    packs = await getPacks(signal);
    if (revisions() !== shown) draw();
  }, signal);
}
