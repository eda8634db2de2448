// The Quest Log: what is open, what waits for the Game Master, what is tamed, and what happened lately.

import { drawBeast } from "../kit/beasts.js";
import { patch } from "../kit/patch.js";
import { plural } from "../kit/words.js";
import { routes } from "../routes.js";
import { drawQuestHall } from "./art/buildings.js";
import { drawTrophy } from "./art/props.js";
import { challengeCard } from "./challenge.js";
import { framePlace } from "./frame.js";
import { entryList, ledgerButton } from "./history.js";
import { emptyState, fightBanner, note, section } from "./parts.js";
import { Visit } from "./visit.js";
import { amount } from "./words.js";

/** @import {Standing} from "../types.js" */

const ENTRIES_SHOWN = 5;

/** @param {Visit} visit */
function log(visit) {
  const { hero, quests, entries, today, pending_wins } = visit.town;
  const cards = (/** @type {Standing} */ status) =>
    quests
      .filter((quest) => quest.status === status)
      .map((quest) => challengeCard(visit, quest, { kind: "quest", quest: quest.id }));
  const [open, pending, tamed] = [cards("open"), cards("pending"), cards("tamed")];
  // A win from an earlier day can still be waiting while its quest is open again.
  const carded = quests.filter((quest) => quest.status === "pending").map(({ id, won_on }) => `quest:${id} ${won_on}`);
  const waiting = entries.filter(
    ({ kind, status, source, day }) => status === "pending" && kind !== "prize" && !carded.includes(`${source} ${day}`),
  );
  const hasMore = pending_wins > entries.filter(({ kind, status }) => status === "pending" && kind !== "prize").length;
  const past = entries.filter((entry) => entry.status !== "pending");
  return [
    fightBanner(hero),
    hero.bill > 0 && note("bad", "hospital", `The next ${amount(hero.bill)} GP you win will pay the Hospital.`),
    quests.length === 0 &&
      emptyState(drawBeast({ id: 3, look: "bed" }), "No quests yet", "Ask the Game Master to pin one up for you."),
    quests.length > 0 && open.length === 0 && emptyState(drawTrophy(), "All done!", "Not one beast left. Go and play!"),
    open.length > 0 && section("Open", open),
    pending.length + waiting.length > 0 &&
      section(
        "Pending",
        pending,
        waiting.length > 0 && entryList(waiting, today),
        hasMore && ledgerButton(visit, true),
      ),
    tamed.length > 0 && section("Tamed", tamed),
    (past.length > 0 || hasMore) &&
      section(
        "Lately",
        past.length > 0 && entryList(past.slice(0, ENTRIES_SHOWN), today),
        entries.length > ENTRIES_SHOWN && ledgerButton(visit, false),
      ),
  ];
}

/** @param {HTMLElement} root @param {Record<string, string>} params @param {AbortSignal} signal */
export async function show(root, params, signal) {
  const visit = new Visit(root, Number(params.hero), signal);
  const place = { title: "Quest Log", building: drawQuestHall(), back: routes.town(visit.hero) };
  const { greeting, body } = framePlace(root, place, signal);
  await visit.follow(({ quests }) => {
    const open = quests.filter((quest) => quest.status === "open").length;
    patch(
      greeting,
      open > 0 ? `${plural(open, "quest")} to go. Do a beast's chores to tame it!` : "All is calm today.",
    );
    patch(body, log(visit));
  });
}
