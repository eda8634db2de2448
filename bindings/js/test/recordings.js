// Plays the recorded battles, in Node or in a page.

/** Gives the save that it made halfway, and what it saw for the caller to compare. */
export function play(Session, battle, saves) {
  const session = new Session();
  session.loadPack({ built_in: battle.pack });
  let save;
  const events = battle.steps.map(({ command }, step) => {
    const start = () =>
      battle.encounter === null ? session.startCampaign(battle.seed) : session.start(battle.encounter, battle.seed);
    const { steps } = step > 0 ? session.command(command) : start();
    if (step === battle.save_at) save = session.save();
    return steps[0].events;
  });
  const hashes = [session.hash().hash];
  for (const other of [save, ...saves]) {
    session.load(other);
    for (const { command } of battle.steps.slice(battle.save_at + 1)) session.command(command);
    hashes.push(session.hash().hash);
  }
  session.close();
  return { save, events, hashes };
}
