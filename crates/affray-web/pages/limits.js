// The few of the server's limits that a form must know before it asks. A test holds them to the server's.

export const NAME_LENGTH = 80;
export const MOST_CHORES = 50;
export const FLOORS = 5;
/** Rooms along one side of a floor. */
export const FLOOR_SIDE = 6;

export const PIN_RULE = "A PIN is 4 to 12 digits.";

/** A typo must not use up one of the few tries. @param {string} text */
export const isPin = (text) => /^\d{4,12}$/.test(text);
