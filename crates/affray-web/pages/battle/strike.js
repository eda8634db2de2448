import { buzz, flash, shake } from "../kit/feedback.js";
import { playSound } from "../kit/sound.js";

/**
 * The beast lunges, and the whole screen feels it.
 * @param {import("./screen.js").Scene} scene
 * @param {number} amount
 * @param {number} hp What the hero has left.
 */
export async function hurtHero({ root, zones, stage, card }, amount, hp) {
  await stage.lunge();
  playSound("hurt");
  shake(zones);
  flash(root);
  buzz([90, 40, 140]);
  card.hit(amount, hp);
}
