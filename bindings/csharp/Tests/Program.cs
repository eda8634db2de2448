// A plain console program, so that it needs no package but Affray's. Its argument is the folder of recorded battles.

using System.Globalization;
using System.Reflection;
using System.Text.Json.Nodes;
using Affray;
using Affray.Events;

// A decimal comma must not reach the engine.
CultureInfo.CurrentCulture = new CultureInfo("") { NumberFormat = { NumberDecimalSeparator = "," } };
var recorded = args[0];
var recordings = Directory.GetFiles(recorded, "*.json");
Check(recordings.Length > 0, "there are recordings");
Directory.CreateDirectory(Path.Combine(recorded, "saves", "csharp"));

foreach (var file in recordings)
{
    var (name, battle) = (Path.GetFileName(file), Json.Parse(File.ReadAllText(file)));
    var (steps, middle) = (battle["steps"].ToList(step => step), (int)battle["save_at"]);
    using var session = new Session();
    session.LoadPack(builtIn: (string)battle["pack"]);
    var seed = (ulong)battle["seed"];
    var progress = battle["encounter"].IsNull ? session.StartCampaign(seed) : session.Start(battle["encounter"], seed);
    for (var step = 0; step < steps.Count; step++)
    {
        if (step > 0) progress = session.Command(Command.Of(steps[step]["command"]));
        Check(Same(Json.Array([.. progress.Steps[0].Events.Select(happened => happened.Json)]), steps[step]["events"]), $"{name}: step {step}");
        if (step % 16 == 0) ReadEverything(progress);
        ReadEverything(progress.Steps[0].Events);
        if (step == middle) File.WriteAllText(Path.Combine(recorded, "saves", "csharp", name), session.Save());
    }
    Check(session.Hash().Hash == (string)battle["hash"], $"{name}: the final hash");

    foreach (var language in Directory.GetDirectories(Path.Combine(recorded, "saves")))
    {
        session.Load(File.ReadAllText(Path.Combine(language, name)));
        foreach (var step in steps.Skip(middle + 1)) session.Command(Command.Of(step["command"]));
        Check(session.Hash().Hash == (string)battle["hash"], $"{name}: the save from {language}");
    }
}

using (var session = new Session())
{
    const string Hero = "Zoë \"🗡\" \\\n";
    var pack = Json.Parse("""{ "skills": { "jab": { "effect": "physical", "power": 3 } }, "actors": { "rat": { "stats": { "max_hp": 5 }, "skills": ["jab"], "movement": 2 } } }""");
    session.LoadPack(pack: pack, set: ["skills.jab.power=4"]);
    Json Team(string id, string member, double x) => Json.Object(("id", id), ("members", Json.Array(Json.Object(("actor", "rat"), ("id", member), ("at", new Point(x, 0))))));
    session.Start(Json.Object(("teams", Json.Array(Team("party", Hero, 0), Team("pests", "rat", 1)))), ulong.MaxValue);
    using var copy = session.Copy();

    var moved = session.Command(Command.Move(Hero, new Point(0.5, -1.25))).Steps[0].Events.OfType<Moved>().Single();
    Check((moved.Actor, moved.To.X, moved.To.Y) == (Hero, 0.5, -1.25), "text and decimals cross whole");
    var hit = session.Command(Command.UseSkill(Hero, "jab", target: "rat")).Steps[0].Events.OfType<Damaged>().Single();
    Check((hit.Amount, hit.Critical, hit.Cause!.Kind) == (4, false, "skill"), "an event is typed");
    Check(copy.View().Battle!.Actors[1].Hp == 5 && copy.LegalActions()!.Decision == Decision.Turn, "a copy is independent");
    Check(copy.Ai(Until.End, ai: new Dictionary<string, string> { ["party"] = "search:20" }).Scene.Battle!.Winner == "party", "the AI plays");

    var illegal = Throws<AffrayException>(() => session.Command(Command.Pass(Hero)));
    Check(illegal.Code == "not_your_turn" && illegal.Message.Contains("`rat`"), "an illegal command");
    Check(Throws<AffrayException>(() => session.Ask("{not json")).Message.Contains("key must be a string"), "bad JSON");
    Check(Throws<AffrayException>(() => session.Ask("{\"op\":\"hello\"}\0x")).Code == "invalid_request", "a NUL");
    var broken = Throws<AffrayException>(() => session.LoadPack(files: new Dictionary<string, string> { ["a.toml"] = "\n[actors.rat]" }));
    Check(broken.Diagnostics[0].Location!.Line == 2, "a pack's problems have their lines");
    foreach (var text in new[] { "", "[1,", "{\"a\" 1}", "\"\\x\"", "\"open", "1 2", new string('[', 100_000) }) Throws<FormatException>(() => Json.Parse(text));

    session.LoadPack(builtIn: "classic");
    var figures = session.Simulate("marsh", battles: 20, breakdown: true);
    ReadEverything(figures);
    Check(figures.Teams.Sum(team => (long)team.Wins) + (long)figures.Draws == 20, "the lab is there");

    session.Dispose();
    Check(Throws<ObjectDisposedException>(() => session.Hello()).Message.Contains("the session is closed"), "a closed session");
}
using (var confined = new Session(readsFiles: false))
{
    Check(Throws<AffrayException>(() => confined.LoadPack(path: ".")).Code == "no_files", "files can be refused");
}
Console.WriteLine($"C#: {recordings.Length} recorded battles, and the rest, passed");

static bool Same(Json one, Json other) => JsonNode.DeepEquals(JsonNode.Parse(one.ToString()), JsonNode.Parse(other.ToString()));

// A property whose type is not that of its JSON throws.
static void ReadEverything(object? value)
{
    if (value is View)
    {
        foreach (var property in value.GetType().GetProperties(BindingFlags.Public | BindingFlags.Instance)) ReadEverything(property.GetValue(value));
    }
    else if (value is System.Collections.IEnumerable items and not string)
    {
        foreach (var item in items) ReadEverything(item);
    }
}

static void Check(bool holds, string what)
{
    if (!holds) throw new InvalidOperationException($"failed: {what}");
}

static T Throws<T>(Action action) where T : Exception
{
    try
    {
        action();
    }
    catch (T thrown)
    {
        return thrown;
    }
    throw new InvalidOperationException($"failed: no {typeof(T).Name} was thrown");
}
