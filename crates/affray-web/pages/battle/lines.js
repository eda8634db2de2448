// What the message box says of each kind of beast.

const NAME_LETTERS = 26;

/** A name cut to fit a line. @param {{name: string}} named */
export function short({ name }) {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  return letters.length > NAME_LETTERS
    ? `${letters
        .slice(0, NAME_LETTERS - 1)
        .join("")
        .trimEnd()}…`
    : name;
}

/** @type {Record<string, [entrance: string, attack: string, tamed: string]>} */
const MANNERS = {
  dust: ["tumbles out from under the sofa", "Here comes a giant sneeze!", "It hops off, squeaky clean."],
  dishes: ["clatters out of the sink", "It winds up a soggy spoon!", "You can see your face in it."],
  laundry: ["heaves itself off the floor", "It whirls a damp sleeve!", "It folds itself up neatly."],
  sock: ["slithers in, smelling of cheese", "It takes a deep, whiffy breath!", "It goes to find its twin."],
  rubbish: ["flips its lid", "It takes aim with a banana skin!", "Even the flies are clapping."],
  toys: ["rattles in on wonky wheels", "It scatters pointy bricks!", "It rolls back into its box."],
  bed: ["wakes up on the wrong side", "It swings a lumpy pillow!", "It tucks itself in."],
  teeth: ["grins a very fuzzy grin", "Look out, morning breath!", "What a sparkling smile."],
  homework: ["flaps open at the hard page", "It loads a tricky question!", "It gives you a gold star."],
  weeds: ["bursts out of the flower bed", "It cracks a prickly vine!", "It turns over a new leaf."],
  bath: ["gurgles up from the plughole", "A big splash is coming!", "It glugs away down the drain."],
  crumbs: ["pops out of the toaster", "It flicks a blob of jam!", "Not one crumb is left."],
  pet: ["bounds in and wants its dinner", "It readies a slobbery lick!", "It rolls over for a tummy rub."],
  dragon: ["swoops down on its hoard of mess", "Its nostrils start to smoke!", "It curls up and purrs."],
};

/** @import {BeastView} from "../types.js" */

/** @param {BeastView} beast */
const manners = ({ look }) =>
  Object.hasOwn(MANNERS, look) ? MANNERS[look] : ["blocks the way", "Look out!", "Well done."];

/** @param {BeastView} beast @param {boolean} isHurt */
export const entranceLine = (beast, isHurt) =>
  `${short(beast)} ${isHurt ? "is still hurt from before" : manners(beast)[0]}!`;

/** @param {BeastView} beast */
export const attackLine = (beast) => `${short(beast)} attacks! ${manners(beast)[1]}`;

/** @param {BeastView} beast */
export const tamedLine = (beast) => `${short(beast)} is tamed! ${manners(beast)[2]}`;
