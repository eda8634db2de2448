// How each way of ending is shown. The server recorded it before any of this begins.

import { confetti } from "../kit/feedback.js";
import { playFanfare, playMusic, playSound, stopMusic } from "../kit/sound.js";
import { routes } from "../routes.js";
import { short } from "./lines.js";
import { defeatCard, VictoryCard } from "./result-card.js";
import { hurtHero } from "./strike.js";

/** @import {Ending, Escape, FightView, Victory} from "../types.js" */
/** @import {Exit} from "./address.js" */
/** @import {Scene} from "./screen.js" */

const DODGES = {
  gear: "trusty gear turns it aside",
  agility: "quick feet are too fast for it",
  owed_miss: "lucky miss comes just in time",
};

/**
 * Resolves to the path that the hero leaves for.
 * @param {Scene} scene
 * @param {FightView} fight
 * @param {Ending} ending
 * @param {Exit} exit
 */
export async function playEnding(scene, fight, ending, exit) {
  if (ending.kind === "escape") return flee(scene, fight, ending).then(() => exit.path);
  let farewell;
  if (ending.kind === "victory") farewell = await celebrate(scene, fight, ending);
  else if (ending.kind === "defeat") farewell = await mourn(scene, fight, ending.bill);
  else if (ending.kind === "set_aside") farewell = "This fight was put aside for later.";
  else if (ending.finished_by)
    farewell = `${short({ name: ending.finished_by })} got there first, so this one is done!`;
  else farewell = "The Game Master called this fight off.";
  return (await scene.box.offer(farewell, waysOut(fight, ending, exit))) ?? exit.path;
}

/** A bill shuts the temples and the bushes, so it leads to where it can be paid off.
 * @param {FightView} fight @param {Ending} ending @param {Exit} exit
 * @returns {import("../kit/message-box.js").Choice<string>[]} */
function waysOut({ hero }, ending, exit) {
  if (ending.kind !== "defeat" || ending.bill === 0) {
    return [{ value: exit.path, label: exit.label, icon: "next", style: "primary wide" }];
  }
  return [
    { value: routes.quests(hero.id), label: "To the Quest Log", style: "primary" },
    { value: routes.hospital(hero.id), label: "To the Hospital", style: "cool" },
  ];
}

/** @param {Scene} scene @param {FightView} fight @param {Victory} victory */
async function celebrate({ root, box, stage, card, signal }, fight, victory) {
  const { level, level_before, bill_paid, bill_left } = victory;
  const name = short(fight.hero);
  await stage.foldArena();
  playFanfare();
  playMusic("town", signal);
  const result = new VictoryCard(fight, victory);
  stage.element.append(result.element);
  confetti(root, 60, 380);
  card.cheer();
  card.show({ ...victory, level: level_before, is_bracing: false });
  await Promise.all([box.say(`${name} wins!`), result.count(signal)]);
  if (bill_paid > 0) {
    playSound("coin");
    const rest = bill_left > 0 ? `${bill_left} GP to go.` : "The bill is paid off!";
    await box.say(`${bill_paid} GP goes to the Hospital. ${rest}`);
  }
  if (level > level_before) {
    playSound("levelUp");
    result.showLevel();
    confetti(root, 40, 320);
    card.cheer();
    card.show({ ...victory, is_bracing: false });
    await box.say(`${name} grows to level ${level}!`);
    if (victory.max_hp > fight.hero.max_hp) await box.say(`Max HP is now ${victory.max_hp}!`, { appends: true });
  }
  if (fight.is_test) return "That was practice, so nothing has changed.";
  if (victory.is_pending) return "Go and show the Game Master what you did!";
  if (fight.is_late) return "You began it before midnight, so it does not count for today.";
  if (victory.is_capped) return "That is all the AP that free fights pay today.";
  return `Great work, ${name}!`;
}

/** @param {Scene} scene @param {FightView} fight @param {number} bill */
async function mourn({ box, stage, card }, fight, bill) {
  stopMusic();
  playSound("defeat");
  stage.backdrop.classList.add("is-lost");
  await box.say(`${short(fight.beasts[fight.beast])} was too much this time. ${short(fight.hero)} is worn out…`);
  if (fight.is_test) return "That was practice, so nothing has changed.";
  playSound("heal");
  stage.element.classList.add("is-empty");
  stage.element.append(defeatCard(bill));
  card.show({ ...fight.hero, hp: fight.hero.max_hp, is_bracing: false });
  await box.say(`The Hospital patches ${short(fight.hero)} up.`);
  if (bill > 0 && fight.target.kind !== "quest") return `Pay the ${bill} GP or win them in quests. Then try again!`;
  return "Every hero has days like this. You can try again!";
}

/** @param {Scene} scene @param {FightView} fight @param {Escape} escape */
async function flee(scene, fight, { amount, is_softened, avoided_by }) {
  const { box, stage, card } = scene;
  const [name, foe] = [short(fight.hero), short(fight.beasts[fight.beast])];
  if (avoided_by && avoided_by !== "free_fight") {
    await stage.lunge();
    playSound("dodge");
    card.cheer("Miss!");
    await box.say(`${foe} swipes, but ${name}'s ${DODGES[avoided_by]}!`);
  } else if (amount > 0) {
    await hurtHero(scene, amount, fight.hero.hp);
    await box.say(`${foe} ${is_softened ? "only grazes" : "takes a last swipe at"} ${name}: ${amount} damage.`);
  }
  playSound("flee");
  card.flee();
  await box.say(`${name} gets away!`);
}
