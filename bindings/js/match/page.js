// Draws whatever its seat is told, and sends what the menu offers.

/** @import {ActorView, BattleView, Command, Forecast, LegalActions, Progress, Scene, SkillOption} from "affray" */

const key = location.hash.slice(1);
const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {number | null} */
let deadline = null;
/** The last command that the seat gave, as JSON. */
let chosen = "";
/** @type {Scene | undefined} */
let latest;

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const note = (/** @type {unknown[]} */ ...facts) => element("small", {}, facts.filter(Boolean).join(" · "));

/** @param {object} request */
async function ask(request) {
  const response = await fetch(`ask?${key}`, { method: "POST", body: JSON.stringify(request) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.text);
  return answer;
}

/** @param {ActorView} actor @param {Scene} scene */
function card({ icon, name, place, hp, max_hp, has_chosen, resources, statuses, skills, abilities }, { names }) {
  const pools = resources.map((pool) => `${names?.resources[pool.name] ?? pool.name} ${pool.amount}/${pool.max}`);
  return element(
    "article",
    { className: place },
    element("b", {}, `${icon} ${name}`),
    element("meter", { value: hp, max: max_hp, ariaLabel: "HP" }),
    note(`${hp}/${max_hp} HP`, ...pools, ...statuses.map((own) => own.name), place === "benched" && "on the bench"),
    note(...[...skills, ...abilities].map((own) => own.name), has_chosen && "✔ has chosen"),
  );
}

/** @param {string} label @param {Command} command @param {string | null} [refusal] */
async function choice(label, command, refusal) {
  /** @type {Forecast | null} */
  const odds = refusal ? null : await ask({ op: "forecast", command });
  const { damage, healing, hit_chance = 1 } = odds?.targets[0] ?? {};
  const onclick = () => {
    const clickedIn = latest;
    // A refusal that comes after newer news must not hide it.
    ask({ op: "command", command }).catch((error) => {
      if (latest === clickedIn) part("prompt").replaceChildren(error.message);
    });
  };
  return element(
    "button",
    { onclick, disabled: Boolean(refusal), ariaPressed: String(JSON.stringify(command) === chosen) },
    label,
    note(
      refusal,
      damage && `${[...new Set([damage.min, damage.max])].join(" to ")} damage`,
      healing && `heals ${healing.max}`,
      hit_chance < 1 && `${Math.round(hit_chance * 100)}% to hit`,
    ),
  );
}

/** @param {LegalActions} menu @param {BattleView} battle */
function choices({ actor, skills, items, swaps }, { actors }) {
  const aim = (/** @type {SkillOption} */ option) => (option.needs_target ? { target: option.targets[0] } : {});
  const name = (/** @type {string} */ id) => actors.find((own) => own.id === id)?.name;
  return Promise.all([
    ...skills.map((own) =>
      choice(own.name, { command: "use_skill", actor, skill: own.skill, ...aim(own) }, own.refusal_text),
    ),
    ...items.map((own) =>
      choice(own.name, { command: "use_item", actor, item: own.skill, ...aim(own) }, own.refusal_text),
    ),
    ...swaps.map((other) => choice(`Send in ${name(other)}`, { command: "swap", actor, with: other })),
  ]);
}

/** @param {Scene} scene @param {BattleView} battle @param {string | null} team */
function prompt({ legal }, { is_over, winner, teams, round }, team) {
  if (is_over) return winner ? `${teams.find((own) => own.id === winner)?.name} wins.` : "It is a draw.";
  if (legal) return legal.decision === "replacement" ? "Who goes in next?" : `Round ${round}: choose.`;
  return `Round ${round}: ${team ? "waiting for the other player" : "the players are choosing"}.`;
}

/** @param {Progress & {team: string | null, milliseconds: number | null}} news */
async function show({ steps, scene, team, milliseconds }) {
  const battle = /** @type {BattleView} */ (scene.battle);
  [latest, deadline] = [scene, milliseconds === null ? null : Date.now() + milliseconds];
  for (const { command, events, lines } of steps) {
    if (command || events.length > 0) chosen = events.length > 0 ? "" : JSON.stringify(command);
    for (const { depth, spans } of lines) {
      const words = spans.map((span) => element("span", { className: `team-${span.team}` }, span.text));
      part("log").append(element("li", { style: `margin-left: ${depth}rem` }, ...words));
    }
  }
  part("log").scrollTop = part("log").scrollHeight;
  part("title").textContent = team ? `You are ${battle.teams.find((own) => own.id === team)?.name}` : "Watching";
  part("prompt").textContent = prompt(scene, battle, team);
  const side = (/** @type {{id: string, name: string}} */ { id, name }, /** @type {number} */ position) => {
    const cards = battle.actors.filter((own) => own.team === id).map((own) => card(own, scene));
    return element("section", { ariaLabel: name }, element("h2", { className: `team-${position}` }, name), ...cards);
  };
  part("teams").replaceChildren(...battle.teams.map(side));

  // One who has chosen can still choose otherwise, until the other has too.
  const ready = battle.actors.find((own) => own.team === team && own.has_chosen);
  const menu = scene.legal ?? (ready && (await ask({ op: "legal_actions", actor: ready.id })));
  const buttons = menu ? await choices(menu, battle) : [];
  if (scene === latest) part("menu").replaceChildren(...buttons);
}

const source = new EventSource(`steps?${key}`);
// A question fails when the match has moved on meanwhile, and newer news then draws it.
source.onmessage = ({ data }) => show(JSON.parse(data)).catch(() => {});
source.onerror = () => part("prompt").replaceChildren("Reconnecting…");
addEventListener("hashchange", () => location.reload());
setInterval(() => {
  part("clock").textContent = deadline === null ? "" : `${Math.max(0, Math.ceil((deadline - Date.now()) / 1000))} s`;
}, 200);
