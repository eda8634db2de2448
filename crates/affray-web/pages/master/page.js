// The Game Master's page: its frame, and keeping the shown section up to date.

import { ApiError, getMaster, getSession, lock, notFound, onChange, wasLocked } from "../api.js";
import { toast } from "../kit/dialog.js";
import { fill, h, loadStyles, setTitle } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { patch } from "../kit/patch.js";
import { ignoreDoubleTaps } from "../kit/taps.js";
import { navigate, routes } from "../routes.js";
import { backup } from "./backup.js";
import { beasts } from "./beasts.js";
import { Desk, isLocked } from "./desk.js";
import { devices } from "./devices.js";
import { keepFormsOnBack } from "./form.js";
import { gate } from "./gate.js";
import { heroes } from "./heroes.js";
import { button, heading } from "./parts.js";
import { prizes } from "./prizes.js";
import { quests } from "./quests.js";
import { settings } from "./settings.js";
import { temples } from "./temples.js";
import { today } from "./today.js";

/** @import {Section} from "./desk.js" */

await Promise.all(["./page.css", "./form.css", "./temples.css"].map((path) => loadStyles(path, import.meta.url)));

/** A phone's tab bar holds these; the others are under More. @type {Record<string, Section>} */
const EVERYDAY = { today, quests, beasts, heroes };
/** @type {Record<string, Section>} */
const OTHERS = { temples, prizes, devices, settings, backup };

/** @type {Section} */
const more = {
  title: "More",
  icon: "map",
  draw: () => [
    heading("More"),
    Object.entries(OTHERS).map(([name, section]) =>
      h(
        "a",
        { class: "panel row gm-card", href: routes.master(name) },
        icon(section.icon),
        h("b", null, section.title),
      ),
    ),
  ],
};

const SECTIONS = new Map(Object.entries({ ...EVERYDAY, ...OTHERS, more }));

/** @param {string} current @param {HTMLElement} badge */
const tabs = (current, badge) =>
  h(
    "nav",
    { class: "gm-tabs", "aria-label": "Sections" },
    [...SECTIONS].map(([name, section]) =>
      h(
        "a",
        {
          href: routes.master(name === "today" ? "" : name),
          class: [name in OTHERS && "gm-wide-only", name === "more" && "gm-narrow-only"],
          "aria-current": name === current ? "page" : name === "more" && current in OTHERS ? "true" : null,
        },
        icon(section.icon),
        section.title,
        name === "today" && badge,
      ),
    ),
  );

/** @param {HTMLElement} root @param {Record<string, string>} params @param {AbortSignal} signal */
export async function show(root, { section: name = "today" }, signal) {
  const section = SECTIONS.get(name);
  if (!section) throw notFound("The Game Master has no such page.");
  const session = await getSession(signal);
  if (!session.is_set_up) return navigate(routes.welcome(), { replace: true });

  const desk = new Desk(session, { refresh, redraw }, signal);
  const content = h("div", { class: "gm-content stack" });
  const badge = h("span", { class: "gm-badge" });
  const frame = h(
    "div",
    { class: "gm" },
    h(
      "header",
      { class: "gm-top row" },
      h("b", { class: "grow" }, icon("crown"), " Game Master"),
      h("a", { class: "button small", href: routes.welcome() }, icon("play"), "Play"),
      button({ icon: "lock", class: "small" }, "Lock", lockNow),
    ),
    tabs(name, badge),
    content,
  );
  let drawing = new AbortController();
  let drawn = "";
  let loading = Promise.resolve();
  /** @type {unknown} */
  let loaded;

  function redraw() {
    drawing.abort();
    drawing = new AbortController();
    patch(content, section?.draw(desk, drawing.signal, loaded));
  }

  /** The gate comes and goes, and a dialog may remove the row that opened it. */
  function catchFocus() {
    if (document.querySelector("dialog[open]") || root.contains(document.activeElement)) return;
    const start = root.querySelector("[autofocus]") ?? root.querySelector("h1");
    if (start instanceof HTMLElement) start.focus({ preventScroll: true });
  }

  function showGate() {
    // Drawing it afresh would wipe a half-typed PIN.
    if (drawn === "gate") return;
    drawn = "gate";
    drawing.abort();
    fill(root, gate(refresh));
    catchFocus();
  }

  function lockNow() {
    lock();
    showGate();
  }

  const load = async () => {
    try {
      const [view, extra] = await Promise.all([getMaster(signal), section.load?.(signal)]);
      // It may have been locked while the answer was on its way.
      if (wasLocked()) return showGate();
      const state = JSON.stringify([view, extra]);
      desk.view = view;
      if (state === drawn) return;
      drawn = state;
      loaded = extra;
      setTitle(`${section.title} · Game Master`);
      badge.hidden = !view.pending_count;
      fill(badge, view.pending_count, h("span", { class: "visually-hidden" }, " waiting"));
      redraw();
      if (!frame.isConnected) fill(root, frame);
    } catch (error) {
      if (!isLocked(error)) throw error;
      return showGate();
    }
    catchFocus();
  };

  /** One load at a time, so that an old answer never covers a newer one. */
  function refresh() {
    loading = loading.then(load).catch((error) => {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) console.error(error);
      toast(error.message, "bad");
    });
    return loading;
  }

  signal.addEventListener("abort", () => drawing.abort());
  ignoreDoubleTaps(root);
  keepFormsOnBack(signal);
  document.addEventListener("close", catchFocus, { capture: true, signal });
  // A browser may keep the page as it was left, and show it again with no network.
  for (const type of ["pageshow", "focus"]) addEventListener(type, () => wasLocked() && showGate(), { signal });
  await load();
  onChange(null, refresh, signal);
}
