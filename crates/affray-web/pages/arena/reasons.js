// Why the AI took the step on show, and what it would do in a person's place.

import { ApiError } from "../api.js";
import { fill, h } from "../kit/dom.js";
import { plural } from "../kit/words.js";
import { commandInWords, figure, listed } from "./words.js";

/** @import {Match} from "./match.js" */
/** @import {Candidate, Explanation, Scene, Wish} from "./types.js" */

const MOST_WISHES = 30;
const MOST_CANDIDATES = 8;
/** More factors than this are listed in one cell, which can wrap. */
const MOST_COLUMNS = 3;

/** @type {Record<string, string>} */
const VERDICTS = {
  chosen: "Chosen",
  charging: "To be charged",
  condition_failed: "Condition or chance fails",
  unavailable: "Not available",
  no_time: "No time left",
  no_target: "No target",
};

/** @type {Record<string, string>} */
const INSTEAD = {
  wait: "It must wait out an action cooldown.",
  flee: "It is hurt enough to flee.",
  call_for_help: "It is hurt enough to call for help.",
  swap: "It swaps with someone on the bench.",
  capture: "It tries a capture.",
};

/** @type {Record<string, string>} */
const METHODS = {
  attack: "It only uses its first damaging skill, on the first enemy standing, and passes when it cannot.",
  greedy: "It took whatever did the most damage, or healed an ally who needed it more.",
  random: "The novice picked this at random, from all that could be used.",
  search: "The expert played its choices ahead, and this one came out best.",
};

/** Best first. Each factor is shown times its weight, so that a row adds up to its score. @param {Wish} wish @param {Match} match */
function scores({ candidates, targets }, match) {
  const standing = (/** @type {Candidate} */ one) => 2 * Number(targets.includes(one.target)) + Number(one.grudge);
  const ranked = [...candidates].sort(
    (a, b) => standing(b) - standing(a) || b.score - a.score || match.byCard(a.target, b.target),
  );
  // Without factors the candidates are all alike.
  if (!ranked[0]?.factors.length) return null;
  const heading = (/** @type {string} */ text) => h("th", { scope: "col" }, text);
  const names = ranked[0].factors.map(({ factor, weight }) => `${factor.replaceAll("_", " ")} ×${figure(weight)}`);
  const isWide = names.length > MOST_COLUMNS;
  const row = (/** @type {Candidate} */ { target, score, grudge, factors }) => {
    const parts = factors.map(({ weight, value }) => weight * value);
    const told = parts.map((part, index) => part !== 0 && `${names[index]}: ${part.toFixed(2)}`);
    return h(
      "tr",
      { class: targets.includes(target) ? "is-chosen" : null },
      h("th", { scope: "row" }, match.nameOf(target), grudge && " (grudge)"),
      [score, ...(isWide ? [] : parts)].map((value) => h("td", null, value.toFixed(2))),
      isWide && h("td", { class: "is-factors" }, listed(told)),
    );
  };
  return h(
    "div",
    { class: "arena-scores", tabindex: 0 },
    h(
      "table",
      null,
      h("tr", null, ["Target", "Score", ...(isWide ? ["Factors that are not 0"] : names)].map(heading)),
      ranked.slice(0, MOST_CANDIDATES).map(row),
    ),
    ranked.length > MOST_CANDIDATES && h("p", { class: "hint" }, `and ${ranked.length - MOST_CANDIDATES} more`),
  );
}

/** @param {Wish} wish @param {Match} match */
function drawWish(wish, match) {
  const { targets } = wish;
  const aim =
    targets.length > 3
      ? plural(targets.length, "target")
      : [...targets]
          .sort(match.byCard)
          .map((id) => match.nameOf(id))
          .join(", ");
  return h(
    "li",
    null,
    h(
      "p",
      { class: "arena-chips" },
      h("b", null, match.written(wish.skill, wish.item).name),
      h("span", { class: "hint" }, wish.source),
      h(
        "span",
        { class: ["chip", wish.verdict === "chosen" && "good"] },
        VERDICTS[wish.verdict] ?? wish.verdict,
        aim && `: ${aim}`,
      ),
    ),
    scores(wish, match),
  );
}

/** @param {string} title @param {Explanation} explanation @param {Match} match */
const drawExplanation = (title, { wishes, instead }, match) => [
  h("h3", null, title),
  h(
    "ol",
    { class: "plain-list" },
    wishes.slice(0, MOST_WISHES).map((wish) => drawWish(wish, match)),
  ),
  wishes.length > MOST_WISHES && h("p", { class: "hint" }, `and ${wishes.length - MOST_WISHES} more`),
  instead
    ? h("p", null, INSTEAD[instead] ?? instead)
    : wishes.length === 0 && h("p", null, "It has nothing to consider."),
];

/** It is asked only on a click, since a search can take seconds. @param {Match} match */
function expertsHint(match) {
  const answer = h("p", { role: "status" });
  const onclick = async () => {
    button.disabled = true;
    answer.textContent = "Playing ahead…";
    try {
      const command = await match.ask({ op: "choose", ai: "search" });
      answer.textContent = command ? `The expert would ${commandInWords(command, match)}.` : "";
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      answer.textContent = error.message;
    }
    button.disabled = false;
  };
  const button = h("button", { class: "button small", onclick }, "Ask the expert");
  return h("div", { class: "row wrap" }, button, answer);
}

export class Reasons {
  element = h("div", {
    class: "arena-reasons",
    role: "region",
    "aria-label": "The AI's reasons",
    tabindex: 0,
    hidden: true,
  });
  /** @type {[Match, Scene, boolean] | undefined} */
  #wanted;
  #isAsking = false;

  /** Asks one question at a time, however fast the steps go by. @param {Match} match @param {boolean} isPlayersTurn */
  async draw(match, isPlayersTurn) {
    if (this.element.hidden || (this.#wanted?.[1] === match.scene && this.#wanted[2] === isPlayersTurn)) return;
    this.#wanted = [match, match.scene, isPlayersTurn];
    if (this.#isAsking) return;
    this.#isAsking = true;
    for (let asked; asked !== this.#wanted; ) {
      asked = this.#wanted;
      await this.#explain(...asked).catch((error) => {
        if (!(error instanceof ApiError)) throw error;
        fill(this.element, h("p", { class: "error" }, error.message));
      });
    }
    this.#isAsking = false;
  }

  /** @param {Match} match @param {Scene} scene @param {boolean} isPlayersTurn */
  async #explain(match, { step, is_recorded }, isPlayersTurn) {
    if (is_recorded) return fill(this.element, h("p", { class: "muted" }, "A replay does not record them."));
    const { command, ai } = match.steps[step] ?? {};
    const isHidden = match.hasHiddenChoice(command?.actor);
    const wasAis = !isHidden && command?.command === "auto";
    // Any other player that leaves a step to the rules gives `auto` too.
    const method = !isHidden && !wasAis && ai && METHODS[ai];
    /** @type {(Explanation | null | false)[]} */
    const [taken, hint] = [
      wasAis && (await match.ask({ op: "review", step: step - 1 })).explanation,
      isPlayersTurn && (await match.ask({ op: "explain" })),
    ];
    fill(
      this.element,
      isPlayersTurn && expertsHint(match),
      isHidden && h("p", { class: "muted" }, `${match.nameOf(command?.actor ?? "")} has chosen in secret.`),
      method && [
        h("h3", null, `Why ${match.nameOf(command?.actor ?? "")} did so in step ${step}`),
        h("p", null, method),
      ],
      wasAis && ai === "search" && h("p", null, "The expert found nothing better than what the rules chose."),
      taken && drawExplanation(`What ${match.nameOf(taken.actor)} weighed in step ${step}`, taken, match),
      hint && drawExplanation(`What the ordinary AI would do as ${match.nameOf(hint.actor)}`, hint, match),
      !isHidden &&
        !method &&
        !taken &&
        !hint &&
        h("p", { class: "muted" }, "The pack's rules weighed no skill in this step."),
    );
  }
}
