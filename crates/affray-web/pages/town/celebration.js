// Confetti for a new level, an approved reward or a prize.

import { openDialog } from "../kit/dialog.js";
import { h } from "../kit/dom.js";
import { drawHero } from "../kit/heroes.js";
import { playSound } from "../kit/sound.js";
import { entryList } from "./history.js";
import { takeNews } from "./news.js";

const CONFETTI = 26;

/** @param {string} title @param {SVGElement} picture @param {import("../kit/dom.js").Child[]} content */
export function celebrate(title, picture, ...content) {
  const confetti = Array.from({ length: CONFETTI }, (_, index) =>
    h("i", { style: { "--across": (index * 37) % 100, "--down": (index * 61) % 100, "--hue": index * 47 } }),
  );
  const dialog = openDialog(
    { title },
    h("div", { class: "town-party" }, confetti, picture),
    ...content,
    h("button", { class: "button primary big town-cheer", autofocus: true, onclick: () => dialog.close() }, "Hooray!"),
  );
}

/** @param {import("../types.js").TownView} town */
export function celebrateNews(town) {
  const { hero, today } = town;
  const { isLevelUp, rewards } = takeNews(town);
  if (!isLevelUp && rewards.length === 0) return;
  playSound(isLevelUp ? "levelUp" : "coin");
  celebrate(
    isLevelUp ? "Level up!" : "Your reward is here!",
    drawHero(hero),
    isLevelUp && h("p", { class: "town-headline" }, `${hero.name} is now level ${hero.level}!`),
    rewards.length > 0 && entryList(rewards, today),
  );
}
