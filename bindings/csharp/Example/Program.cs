// A fight in which this program chooses for the party: always the attack that is expected to hurt most.

using Affray;
using Affray.Events;

using var session = new Session();
session.LoadPack(builtIn: "classic");
var scene = Show(session.Start("marsh", seed: 7));

while (scene.Legal is { } legal)
{
    var isOurs = scene.Battle!.Actors.First(actor => actor.Id == legal.Actor).Team == "party";
    var attacks =
        from option in legal.Skills
        where isOurs && option.Refusal is null
        from target in option.Targets
        let attack = Command.UseSkill(legal.Actor, option.Skill, target)
        orderby session.Forecast(attack).Targets.Sum(hit => hit.HitChance * (hit.Damage?.Mean ?? 0)) descending
        select attack;
    scene = Show(session.Command(attacks.FirstOrDefault() ?? Command.Auto(legal.Actor)));
}

static Scene Show(Progress progress)
{
    foreach (var happened in progress.Steps.SelectMany(step => step.Events))
    {
        switch (happened)
        {
            case Damaged hit:
                Console.WriteLine($"{hit.Actor} hits {hit.Target} for {hit.Amount}");
                break;
            case BattleEnded end:
                Console.WriteLine($"Winner: {end.Winner ?? "nobody"}");
                break;
        }
    }
    return progress.Scene;
}
