// A whole fight with no server: the engine is bundled into the script, so the page opens from the disk.

import { init, Session } from "affray";
import wasm from "affray/affray.wasm";

/** @import { BattleView, Command, LegalActions, Progress } from "affray" */

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const [teams, prompt, menu, log] = ["teams", "prompt", "menu", "log"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

/** @param {BattleView} battle */
function drawTeams(battle) {
  const sections = battle.teams.map((team) => {
    const fielded = battle.actors.filter((actor) => actor.team === team.id && actor.place !== "benched");
    const rows = fielded.map(({ name, hp, max_hp }) =>
      element("label", {}, name, element("meter", { max: max_hp, value: hp }), element("span", {}, `${hp}/${max_hp}`)),
    );
    return element("section", {}, element("h2", {}, team.name), ...rows);
  });
  teams.replaceChildren(...sections);
}

/** @param {BattleView} battle @param {LegalActions} legal @returns {[string, Command][]} */
function choices(battle, { actor, skills }) {
  const find = (/** @type {string} */ id) => battle.actors.find((other) => other.id === id);
  /** @type {[string, Command][]} */
  const all = [];
  for (const { skill, needs_target, targets } of skills.filter((option) => !option.refusal)) {
    const name = find(actor)?.skills.find((known) => known.id === skill)?.name;
    for (const target of needs_target ? targets : [null]) {
      all.push([`${name}${target ? `: ${find(target)?.name}` : ""}`, { command: "use_skill", actor, skill, target }]);
    }
  }
  return [...all, ["Let the AI choose", { command: "auto", actor }]];
}

/** Tells what has happened, lets the enemies move, and offers the next choice. @param {Session} session @param {Progress} progress */
function advance(session, progress) {
  const { steps, scene } = session.ai({ until: "player" });
  for (const { depth, spans } of [...progress.steps, ...steps].flatMap((step) => step.lines)) {
    log.append(`${"    ".repeat(depth)}${spans.map((span) => span.text).join("")}\n`);
  }
  log.scrollTop = log.scrollHeight;

  const { battle, legal } = scene;
  if (!battle) return;
  drawTeams(battle);
  const winner = battle.teams.find((team) => team.id === battle.winner);
  const awaited = battle.actors.find((actor) => actor.id === legal?.actor);
  prompt.textContent = awaited ? `What does ${awaited.name} do?` : `Winner: ${winner?.name ?? "nobody"}`;
  const buttons = (legal ? choices(battle, legal) : []).map(([label, command]) =>
    element("button", { onclick: () => advance(session, session.command(command)) }, label),
  );
  menu.replaceChildren(...buttons);
  buttons[0]?.focus();
}

init(wasm).then(() => {
  const session = new Session();
  session.loadPack({ built_in: "classic" });
  advance(session, session.start("marsh", Date.now()));
});
