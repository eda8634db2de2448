import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const RECORDED = process.env.AFFRAY_RECORDED;

/** `play(battle, saves)` is that of recordings.js, wherever it runs. */
export async function checkRecordings(language, play) {
  const others = readdirSync(join(RECORDED, "saves"));
  const names = readdirSync(RECORDED).filter((name) => name.endsWith(".json"));
  assert.ok(names.length > 0 && others.length > 0);
  mkdirSync(join(RECORDED, "saves", language));
  for (const name of names) {
    const battle = JSON.parse(readFileSync(join(RECORDED, name), "utf8"));
    const saves = others.map((other) => readFileSync(join(RECORDED, "saves", other, name), "utf8"));
    const { save, events, hashes } = await play(battle, saves);
    assert.deepEqual(
      events,
      battle.steps.map((step) => step.events),
      name,
    );
    assert.deepEqual(hashes, Array(others.length + 2).fill(battle.hash), name);
    writeFileSync(join(RECORDED, "saves", language, name), save);
  }
}
