// A hero's lines of the ledger, in words.

import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { capitalised } from "../kit/words.js";
import { rewardChips } from "./parts.js";
import { amount, when } from "./words.js";

/** @import {Entry, EntryKind} from "../types.js" */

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
