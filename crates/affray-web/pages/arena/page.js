// The page of one fight or replay: its heading, its address, and what comes of saving its pack.

import { ApiError } from "../api.js";
import { toast } from "../kit/dialog.js";
import { download, fill, h, loadStyles, setTitle } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { notice } from "../kit/notice.js";
import { muteButton } from "../kit/sound.js";
import { ignoreDoubleTaps } from "../kit/taps.js";
import { navigate } from "../routes.js";
import { backRoute, planRoute, randomSeed, readPlan } from "./address.js";
import { packProblems } from "./diagnostics.js";
import { Director } from "./director.js";
import { followFight, followPack, leaveAfterwards } from "./following.js";
import { Match } from "./match.js";
import { Screen } from "./screen.js";
import { getPack, keepLooking } from "./server.js";
import { listed, refusalInWords, seconds } from "./words.js";

/** @import {Plan} from "./address.js" */

// Each builds on the one before.
await Promise.all(["arena", "roster", "fight", "board"].map((name) => loadStyles(`./${name}.css`, import.meta.url)));

/** Browsers refuse a page that changes its address many times a second. */
const ADDRESS_MS = 350;

/** @param {Plan} plan */
const wayBack = (plan) => `Back to the ${plan.game ? "workbench" : "arena"}`;

/** @param {Plan} plan */
const backLink = (plan) => h("a", { class: "button", href: backRoute(plan) }, wayBack(plan));

/** In place of a fight whose pack is broken, until it is saved again.
 * @param {HTMLElement} root @param {Plan} plan @param {AbortSignal} signal */
async function awaitRepair(root, plan, signal) {
  const look = () => getPack(plan.pack ?? "", signal);
  const broken = await look();
  root.className = "arena-lobby";
  fill(
    root,
    h("h1", null, "Arena"),
    packProblems(broken, "Mend it and save, and the fight starts by itself."),
    backLink(plan),
  );
  keepLooking(async () => {
    const { revision, error } = await look();
    if (revision !== broken.revision || !error) navigate(planRoute(plan), { replace: true });
  }, signal);
}

/** @param {Match} match */
async function downloadReplay(match) {
  const { pack = "workbench", encounter, seed, replay } = match.plan;
  download(replay ?? `${pack}-${encounter}-${seed}.replay.json`, await match.replay());
}

/** What a person must know of the fight for as long as it is so. @param {Match} match */
function caveat({ stepsKept, latest, divergence, scene }) {
  const panel = (/** @type {import("../kit/dom.js").Child} */ content) =>
    h("div", { class: "panel arena-problems", role: "status" }, content);
  if (stepsKept > 0) {
    return panel(
      `On this save, the same commands go only as far as step ${latest.step} of ${latest.step + stepsKept}. ` +
        "The rest are kept for your next save, unless you play on from here.",
    );
  }
  return (
    divergence &&
    h(
      "details",
      { class: "panel arena-problems" },
      h(
        "summary",
        null,
        scene.is_recorded ? "Shown as recorded, since it cannot be played again" : "Later steps are shown as recorded",
      ),
      h(
        "p",
        null,
        "Those steps have their text, HP, statuses and positions, but no stats, resources, ranges or AI's reasons.",
      ),
      h("pre", { class: "arena-diagnostics" }, divergence.message),
    )
  );
}

/** @param {HTMLElement} root @param {Match} match @param {AbortSignal} signal */
async function showFight(root, match, signal) {
  const [title, subtitle, round] = [h("h1"), h("p", { class: "hint" }), h("span", { class: "chip gp" })];
  const [problems, failure, caveats] = [h("div"), h("div"), h("div")];
  let [addressTimer, revisionShown, caveatShown] = [0, match.revision, ""];
  leaveAfterwards(match, signal);

  function writeAddress() {
    addressTimer = 0;
    const { plan, scene } = match;
    const route = planRoute({ ...plan, step: director.isPlaying ? "" : String(scene.step) });
    if (!signal.aborted && new URL(route, location.href).href !== location.href)
      history.replaceState(history.state, "", route);
  }

  /** @param {number} now */
  function tick(now) {
    const { battle } = match.scene;
    round.textContent = listed([`Round ${battle?.round ?? 0}`, typeof battle?.clock === "number" && seconds(now)]);
    screen.tick(now);
  }

  /** @param {boolean} isNext */
  function draw(isNext) {
    const { plan, pack, scene } = match;
    title.textContent = scene.battle?.name ?? (scene.is_recorded ? "Replay" : "Campaign");
    setTitle(title.textContent);
    subtitle.textContent = listed([
      pack.name ?? plan.pack,
      plan.level && `level ${plan.level}`,
      plan.replay ?? `seed ${plan.seed}`,
    ]);
    undo.ariaDisabled = String(director.undoStep === undefined);
    if (match.revision !== revisionShown) {
      const isWhole = match.stepsKept === 0 && match.latest.step > 0;
      toast(listed(["Pack reloaded", isWhole && "The same commands were played on it."]), "good");
    }
    const state = `${match.stepsKept && match.mark} ${scene.is_recorded}`;
    if (state !== caveatShown) fill(caveats, caveat(match));
    [revisionShown, caveatShown] = [match.revision, state];
    screen.draw(isNext);
    tick(director.now);
    if (!addressTimer) addressTimer = setTimeout(writeAddress, ADDRESS_MS);
  }

  /** @param {boolean} isSameSeed */
  function restart(isSameSeed) {
    const { pack, game, back, level, encounter, seed, play, ai } = match.plan;
    navigate(planRoute({ pack, game, back, level, encounter, seed: isSameSeed ? seed : randomSeed(), play, ai }));
  }

  /** @param {ApiError} error */
  function fail(error) {
    const [code, text] = [error.code, refusalInWords(error)];
    if (code !== "fight_gone" && code !== "too_heavy") return toast(text, "bad");
    const again =
      !match.plan.replay && h("button", { class: "button primary", onclick: () => restart(true) }, "Start it again");
    const content = [h("p", { class: "grow" }, text), again, backLink(match.plan)];
    fill(failure, h("div", { class: "panel row wrap arena-problems is-broken", role: "alert" }, content));
  }

  /** @type {(name: import("../kit/icons.js").IconName, label: string, onclick: () => unknown) => HTMLElement} */
  const tool = (name, label, onclick) =>
    h("button", { class: "button round small", "aria-label": label, title: label, onclick }, icon(name));
  const undo = tool("undo", "Undo", () => director.undo());
  const director = new Director(match, { draw, tick, fail }, signal);
  const screen = new Screen(director, restart, signal);
  if (match.plan.step) {
    director.isPlaying = false;
    await match.seek(Math.trunc(Number(match.plan.step)));
  }
  signal.throwIfAborted();
  root.className = "arena-fight";
  // The timeline's and the zoom's buttons are meant to be clicked fast.
  ignoreDoubleTaps(root, ".arena-menu button:not([aria-pressed]), [data-actor], .arena-world");
  fill(
    root,
    h(
      "header",
      { class: "arena-top" },
      h(
        "a",
        { class: "button round small", href: backRoute(match.plan), "aria-label": wayBack(match.plan) },
        icon("back"),
      ),
      h("div", { class: "grow" }, title, subtitle),
      round,
      h(
        "div",
        { class: "arena-tools" },
        !match.plan.replay && [undo, tool("dice", "Start again with a new seed", () => restart(false))],
        tool("download", "Download the replay", () => director.run(() => downloadReplay(match))),
        muteButton(signal),
      ),
    ),
    failure,
    problems,
    caveats,
    screen.element,
  );
  writeAddress();
  await director.run(() => {});
  if (match.wasLost) toast("The server no longer had this fight, so it starts again with the same seed.");
  if (!match.plan.replay) followFight(director, signal);
  if (match.revision) followPack(director, problems, signal);
}

/** @param {HTMLElement} root @param {Record<string, string>} _params @param {AbortSignal} signal */
export async function show(root, _params, signal) {
  const plan = readPlan();
  try {
    await showFight(root, await Match.open(plan), signal);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code === "offline" || error.code === "not_paired") throw error;
    if (error.code === "invalid_pack" && plan.pack) return awaitRepair(root, plan, signal);
    fill(root, notice({ title: "No fight here", text: error.message, look: "dragon" }, backLink(plan)));
  }
}
