// Line icons on a 24-unit grid, in the colour and size of the text around them.

import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const SPEAKER = "M3 9.5h3.5L11 5v14l-4.5-4.5H3z";

const PATHS = {
  back: "M20 12H5M11 5l-7 7 7 7",
  next: "M4 12h15M13 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M4 13l5 5L20 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11h-4",
  download: "M12 3v12M7 10l5 5 5-5M4 20h16",
  upload: "M12 16V4M7 9l5-5 5 5M4 20h16",
  settings: "M4 6h16M4 12h16M4 18h16M9 4v4M16 10v4M8 16v4",
  lock: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4M12 15v2",
  key: "M8 11a5 5 0 1 0 0 10 5 5 0 0 0 0-10zM12 12l8-8M17 7l3 3",
  phone: "M7 2h10v20H7zM11 18h2",
  play: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  first: "M6 5v14M19 5l-9 7 9 7z",
  last: "M18 5v14M5 5l9 7-9 7z",
  clock: `${RING}M12 7v5l3 2`,
  hourglass: "M6 3h12M6 21h12M7 3c0 9 10 9 10 18M17 3c0 9-10 9-10 18",
  calendar: "M4 6h16v15H4zM4 11h16M8 3v4M16 3v4",
  warning: "M12 3l10 18H2zM12 10v4M12 17.5v.1",
  sound: `${SPEAKER}M15 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12`,
  mute: `${SPEAKER}M16 9l6 6M22 9l-6 6`,
  sword: "M20 4h-5l-8 9 4 4 9-8zM5 11l8 8M8 16l-4 4",
  shield: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z",
  run: "M9 3h6v8l5 3c2 1 2 5 0 5H9zM2 8h3M1 12h4M2 16h3",
  heart: "M12 20C5 15 3 12 3 9a4.6 4.6 0 0 1 9-1.5A4.6 4.6 0 0 1 21 9c0 3-2 6-9 11z",
  star: "M12 3l2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z",
  coin: `${RING}M12 8l3 4-3 4-3-4z`,
  bolt: "M13 2L5 14h6l-1 8 9-12h-6z",
  crown: "M4 19L3 7l5 4 4-7 4 7 5-4-1 12z",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8",
  gift: "M3 8h18v4H3zM5 12v9h14v-9M12 8v13M12 8C5 8 8 0 12 8c4-8 7 0 0 0",
  home: "M3 12l9-9 9 9M5 10v11h14V10M10 21v-6h4v6",
  scroll: "M6 3h13v15a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3h12M6 3v15M10 8h5M10 12h5",
  temple: "M3 9l9-6 9 6zM6 9v11M12 9v11M18 9v11M3 21h18",
  hospital: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  dice: "M4 4h16v16H4zM8.5 8.5v.1M15.5 8.5v.1M12 12v.1M8.5 15.5v.1M15.5 15.5v.1",
  hero: "M12 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM4 21c0-8 16-8 16 0z",
  beast: "M5 9L4 3l5 3h6l5-3-1 6c4 7 0 12-7 12S1 16 5 9zM9 11v1M15 11v1M9 16h6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** A decoration: the button or text beside it carries the meaning. @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
