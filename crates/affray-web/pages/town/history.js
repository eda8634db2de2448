// A hero's lines of the ledger, in words.

import { ApiError, getLedger } from "../api.js";
import { toast } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { pager } from "../kit/pager.js";
import { capitalised } from "../kit/words.js";
import { rewardChips } from "./parts.js";
import { amount, when } from "./words.js";

/** @import {Entry, EntryKind, LedgerPage} from "../types.js" */

/** @type {Record<EntryKind, import("../kit/icons.js").IconName>} */
const ICONS = {
  quest: "scroll",
  temple: "temple",
  free: "beast",
  prize: "gift",
  heal: "heart",
  bill: "hospital",
  adjustment: "key",
};

/** @param {Entry} entry */
function explain({ kind, status, bill_paid }) {
  if (kind === "prize") {
    if (status === "pending") return "Paid for. Ask the Game Master for it!";
    return status === "settled" ? "Handed over." : "The Game Master gave your GP back instead.";
  }
  if (status === "pending") return "The reward comes once the Game Master has checked it.";
  if (status === "rejected") return "Sent back by the Game Master, so it paid nothing.";
  if (status === "undone") return "Undone by the Game Master.";
  return bill_paid > 0 && kind !== "bill" ? `${amount(bill_paid)} GP went to the Hospital.` : "";
}

/** @param {Entry[]} entries @param {string} today */
export const entryList = (entries, today) =>
  h(
    "ul",
    { class: "panel plain-list town-entries" },
    entries.map((entry) =>
      h(
        "li",
        { class: `is-${entry.status}`, "data-key": entry.id },
        icon(ICONS[entry.kind]),
        h(
          "div",
          { class: "grow town-facts" },
          h("b", null, entry.title),
          h("p", { class: "hint" }, [capitalised(when(entry.day, today)), explain(entry)].filter(Boolean).join(". ")),
          ["pending", "settled"].includes(entry.status) && rewardChips(entry.reward),
        ),
      ),
    ),
  );

/** Opens all of a hero's pending entries, or all the others, a page at a time.
 * @param {import("./visit.js").Visit} visit @param {boolean} pending */
export function ledgerButton(visit, pending) {
  const title = pending ? "All that is waiting" : "My whole story";
  /** @type {LedgerPage | undefined} */
  let shown;

  /** @param {number} page */
  async function turnTo(page) {
    try {
      shown = await getLedger({ pending, page, hero: visit.hero });
      visit.redraw();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      toast(error.message, "bad");
    }
  }

  function open() {
    visit.openDialog(title, ({ today }) => shown && [pager(title, shown, turnTo), entryList(shown.entries, today)]);
    turnTo(1);
  }

  return h("button", { class: "button quiet", onclick: open }, title);
}
