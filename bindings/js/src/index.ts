// `affray`: the core and the built-in games, which are kept out of the module so that a bundle can go without them.

import { AffrayError, Session as CoreSession, type Hello } from "./core.js";
import { GAMES } from "./games.js";

export * from "./core.js";

type Fields = Record<string, unknown>;

/** A pack, and the battle or campaign that is being played with it. */
export class Session extends CoreSession {
  protected override answer(request: object | string, team?: string | null): unknown {
    try {
      const result = super.answer(request, team);
      return isHello(result) ? { ...result, built_in: Object.keys(GAMES) } : result;
    } catch (refusal) {
      // The engine says this only once it has found the request sound, and allowed from this seat.
      if (!(refusal instanceof AffrayError && refusal.code === "unknown_pack")) throw refusal;
      const { built_in, ...rest }: Fields = typeof request === "string" ? JSON.parse(request.trim()) : request;
      return super.answer({ ...rest, id: null, files: filesOf(String(built_in)) }, team);
    }
  }
}

function isHello(result: unknown): result is Hello {
  return Array.isArray((result as Fields | null)?.built_in);
}

function filesOf(name: string): Record<string, string> {
  if (Object.hasOwn(GAMES, name)) return GAMES[name];
  const names = Object.keys(GAMES).map((known) => `"${known}"`);
  const message = `there is no built-in pack \`${name}\`; this build has [${names.join(", ")}]`;
  throw new AffrayError({ code: "unknown_pack", message });
}
