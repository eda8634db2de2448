import { openDialog } from "../kit/dialog.js";
import { fill, h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { playSound } from "../kit/sound.js";
import { strikeClock } from "./clock.js";

/** The second tap of a double tap must not answer the question that the first one opened. */
const GUARD_MS = 350;

/**
 * Slides the checklist up. Resolves to the chore that the hero says is finished, or that was being asked about when
 * `until` aborted; otherwise to undefined.
 * @param {import("./live-fight.js").LiveFight} live
 * @param {AbortSignal} until
 * @param {number} [asked] The position of a chore to ask about at once.
 * @returns {Promise<{chore: number, isFinished: boolean} | undefined>}
 */
export async function pickChore(live, until, asked) {
  if (until.aborted) return asked === undefined ? undefined : { chore: asked, isFinished: false };
  const { chores } = live.view.beasts[live.view.beast];
  const open = new AbortController();
  // The sheet covers the stage's clock, and stays up while the chore is being done.
  const clock = strikeClock(live, open.signal, { isSilent: true });
  let isFinished = false;
  const question = h("div", { class: "checklist-question stack", hidden: true });
  const rows = chores.map(({ name, is_done }, index) =>
    h(
      "button",
      { class: "button checklist-chore", disabled: is_done, onclick: () => confirm(index) },
      h("span", { class: "checklist-box" }, is_done && icon("check")),
      h("span", { class: "grow" }, name),
      is_done ? h("span", { class: "visually-hidden" }, "(done)") : icon("sword"),
    ),
  );
  // What is left comes first, so that a long list needs no scrolling past ticks.
  const ordered = [...rows].sort((a, b) => Number(a.disabled) - Number(b.disabled));
  const list = h(
    "ul",
    { class: "plain-list stack" },
    ordered.map((row) => h("li", null, row)),
  );
  const sheet = openDialog({ title: "Pick a chore", isSheet: true }, clock, list, question);

  /** @param {number} index */
  function confirm(index) {
    asked = index;
    const back = () => {
      asked = undefined;
      playSound("back");
      [list.hidden, question.hidden] = [false, true];
      rows[index].focus();
    };
    const done = () => {
      isFinished = true;
      sheet.close();
    };
    const notYet = h("button", { class: "button big", onclick: back }, "Not yet");
    const answers = h(
      "div",
      {
        class: "row even",
        role: "group",
        "aria-label": `Did you finish it? ${chores[index].name}`,
        style: { "pointer-events": "none" },
      },
      notYet,
      h("button", { class: "button big go", onclick: done }, icon("check"), "Done!"),
    );
    setTimeout(() => answers.style.removeProperty("pointer-events"), GUARD_MS);
    fill(question, h("p", { class: "panel" }, chores[index].name), h("h3", null, "Did you finish it?"), answers);
    [list.hidden, question.hidden] = [true, false];
    playSound("tap");
    notYet.focus();
  }

  if (asked === undefined) ordered[0].focus();
  else confirm(asked);
  until.addEventListener("abort", () => sheet.close());
  await new Promise((resolve) => sheet.addEventListener("close", resolve));
  open.abort();
  if (asked !== undefined && (isFinished || until.aborted)) return { chore: asked, isFinished };
}
