/** The text of each file of each built-in game, by their names. build.js writes it. */
export const GAMES: Record<string, Record<string, string>>;
