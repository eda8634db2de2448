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

/** @typedef {import("../types.js").FoeView} Foe */

/** @param {Foe} foe */
const manners = ({ look }) =>
  Object.hasOwn(MANNERS, look) ? MANNERS[look] : ["blocks the way", "Look out!", "Well done."];

/** @param {Foe} foe @param {boolean} isHurt */
export const entranceLine = (foe, isHurt) => `${short(foe)} ${isHurt ? "is still hurt from before" : manners(foe)[0]}!`;

/** @param {Foe} foe */
export const attackLine = (foe) => `${short(foe)} attacks! ${manners(foe)[1]}`;

/** @param {Foe} foe */
export const tamedLine = (foe) => `${short(foe)} is tamed! ${manners(foe)[2]}`;
