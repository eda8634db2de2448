"""Fights one battle with an AI of its own, and then asks how much the dragon's HP matters."""

import affray
import pandas
from affray.types import Command, LegalActions


def hardest_hit(session: affray.Session, legal: LegalActions) -> Command:
    def damage(command: Command) -> float:
        targets = session.forecast(command)["targets"]
        return sum(hit["hit_chance"] * rolled["mean"] for hit in targets if (rolled := hit.get("damage")))

    attacks: list[Command] = [
        {"command": "use_skill", "actor": legal["actor"], "skill": option["skill"], "target": target}
        for option in legal["skills"]
        if not option.get("refusal")
        for target in option["targets"]
    ]
    auto: Command = {"command": "auto", "actor": legal["actor"]}
    return max(attacks, key=damage, default=auto)


with affray.Session("classic") as session:
    session.start("marsh", seed=7)
    while legal := session.ai(until="player")["scene"].get("legal"):
        session.command(hardest_hit(session, legal))
    print(session.log()["steps"][-1]["events"][-1])

rows = affray.sweep("classic", "dragon", vary={"actors.dragon.stats.max_hp": range(450, 751, 100)}, battles=500)
print(pandas.DataFrame(rows))
