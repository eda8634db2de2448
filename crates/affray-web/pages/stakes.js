// What a choice in a fight will cost, in words. The numbers are the server's.

/** @import {FightView, OpenFight, Repeat, Stakes} from "./types.js" */

/** @param {Stakes} stakes */
const defeat = ({ bill }) =>
  bill > 0 ? `That is a defeat, and you will owe the Hospital ${bill} GP.` : "That is a defeat.";

/** Whether the strike that lands first ends the fight. @param {Stakes} stakes @param {number} hp */
export const isDoomed = (stakes, hp) => stakes.owed_strike >= hp;

/** @param {Stakes} stakes @param {number} hp */
function firstStrike(stakes, hp) {
  const strike = `A strike of ${stakes.owed_strike} HP lands first`;
  if (isDoomed(stakes, hp)) return `${strike}, and you have ${hp}. ${defeat(stakes)}`;
  return stakes.owed_strike > 0 && `${strike}.`;
}

/** @param {Stakes} stakes */
function lastSwipe({ parting, dodge_percent, has_owed_miss }) {
  if (dodge_percent === 100) return "You will dodge its last swipe.";
  if (has_owed_miss) return "Your lucky miss will spare you its last swipe.";
  if (parting === 0) return "Its last swipe cannot hurt you.";
  return `Its last swipe costs ${parting} HP${dodge_percent > 0 ? `, unless you dodge it (${dodge_percent}% chance)` : ""}.`;
}

/** @param {(string | false | null)[]} sentences */
const paragraph = (...sentences) => sentences.filter(Boolean).join(" ");

/** @param {FightView} fight */
export function runWarning({ stakes, hero, beasts, target, is_test }) {
  if (!stakes) return "";
  const hasChores = beasts.some(({ chores }) => chores.some((chore) => chore.is_done));
  if (isDoomed(stakes, hero.hp)) {
    const kept = hasChores && !is_test && "Your chores are kept for today.";
    return paragraph("Too late to run!", firstStrike(stakes, hero.hp), kept);
  }
  return paragraph(
    "Run away?",
    hasChores && "The chores you ticked will be forgotten.",
    firstStrike(stakes, hero.hp),
    target.kind === "free" ? "It will not chase you." : lastSwipe(stakes),
  );
}

/** Empty unless Defend would end the fight. @param {FightView} fight */
export function defendWarning({ stakes, hero }) {
  if (!stakes || stakes.owed_strike + stakes.defend < hero.hp) return "";
  return `Defending costs ${stakes.owed_strike + stakes.defend} HP, and you have ${hero.hp}. ${defeat(stakes)}`;
}

/** For going to another fight, or to the Hospital. @param {OpenFight} fight */
export function leaveWarning({ title, stakes, hp, chores_done, is_late }) {
  const chores = chores_done === 1 ? "The chore you finished is" : `The ${chores_done} chores you finished are`;
  return paragraph(
    `“${title}” will be set aside.`,
    stakes && firstStrike(stakes, hp),
    chores_done > 0 && `${chores} kept for today.`,
    is_late && "When you come back to it, it will count for today.",
  );
}

/** Of a fight that went on past the end of its day or week. @param {{repeat: Repeat}} fight */
export const lateLabel = ({ repeat }) => `Counts for ${repeat === "weekly" ? "last week" : "yesterday"}`;
