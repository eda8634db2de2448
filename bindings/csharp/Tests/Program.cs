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
    var (name, battle) = (Path.GetFileName(file), JsonData.Parse(File.ReadAllText(file)));
    var (steps, middle) = (battle["steps"].ToList(step => step), (int)battle["save_at"]);
    using var session = new Session();
    session.LoadPack(builtIn: (string)battle["pack"]);
    var seed = (ulong)battle["seed"];
    var progress = battle["encounter"].IsNull ? session.StartCampaign(seed) : session.Start(battle["encounter"], seed);
    for (var step = 0; step < steps.Count; step++)
    {
        if (step > 0) progress = session.Command(Command.Of(steps[step]["command"]));
        Check(Same(JsonData.Array([.. progress.Steps[0].Events.Select(happened => happened.Json)]), steps[step]["events"]), $"{name}: step {step}");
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
    var pack = JsonData.Parse("""{ "skills": { "jab": { "effect": "physical", "power": 3 } }, "actors": { "rat": { "stats": { "max_hp": 5 }, "skills": ["jab"], "movement": 2 } } }""");
    session.LoadPack(pack: pack, set: ["skills.jab.power=4"]);
    JsonData Team(string id, string member, double x) => JsonData.Object(("id", id), ("members", JsonData.Array(JsonData.Object(("actor", "rat"), ("id", member), ("at", new Point(x, 0))))));
    session.Start(JsonData.Object(("teams", JsonData.Array(Team("party", Hero, 0), Team("pests", "rat", 1)))), ulong.MaxValue);
    using var copy = session.Copy();

    var moved = session.Command(Command.Move(Hero, new Point(0.5, -1.25))).Steps[0].Events.OfType<Moved>().Single();
    Check((moved.Actor, moved.To.X, moved.To.Y) == (Hero, 0.5, -1.25), "text and decimals cross whole");
    Check(moved.To == new Point(0.5, -1.25) && moved.To != moved.From && new HashSet<Point> { moved.From }.Contains(new Point(-0.0, 0)), "points are equal by value");
    var hit = session.Command(Command.UseSkill(Hero, "jab", target: "rat")).Steps[0].Events.OfType<Damaged>().Single();
    Check((hit.Amount, hit.Critical, hit.Cause!.Kind) == (4, false, "skill"), "an event is typed");
    Check(copy.View().Battle!.Actors[1].Hp == 5 && copy.LegalActions()!.Decision == Decision.Turn, "a copy is independent");
    Check(copy.Ai(Until.End, ai: new Dictionary<string, string> { ["party"] = "search:20" }).Scene.Battle!.Winner == "party", "the AI plays");

    var seat = session.Seat("party");
    var refused = Throws<AffrayException>(() => seat.Command(Command.Pass("rat")));
    Check(refused.Code == "not_your_actor" && (string)refused.Fields["actor"] == "rat" && refused.Text == "rat is not on your team", "a refusal is data");
    Check(Throws<AffrayException>(() => session.Seat(null).Save()).Code == "not_for_seat", "a spectator gets no save");
    seat.Dispose();
    Check(session.Seat("pests").LegalActions()!.Actor == "rat" && seat.LegalActions() is null, "each seat has its own menu");
    ReadEverything(session.Log(changes: true));

    var illegal = Throws<AffrayException>(() => session.Command(Command.Pass(Hero)));
    Check(illegal.Code == "not_your_turn" && illegal.Message.Contains("`rat`"), "an illegal command");
    Check(Throws<AffrayException>(() => session.Ask("{not json")).Message.Contains("key must be a string"), "bad JSON");
    Check(Throws<AffrayException>(() => session.Ask("{\"op\":\"hello\"}\0x")).Code == "invalid_request", "a NUL");
    var broken = Throws<AffrayException>(() => session.LoadPack(files: new Dictionary<string, string> { ["a.toml"] = "\n[actors.rat]" }));
    Check(broken.Diagnostics[0].Location!.Line == 2, "a pack's problems have their lines");
    foreach (var text in new[] { "", "[1,", "{\"a\" 1}", "\"\\x\"", "\"\\u-001\"", "\"open", "1 2", new string('[', 100_000) }) Throws<FormatException>(() => JsonData.Parse(text));

    Check(JsonData.Object(("a", null), ("b", JsonData.Array(null, 7u))).ToString() == """{"a":null,"b":[null,7]}""", "null is a value");
    Check((int)session.Ask(JsonData.Object(("op", "hash")))["step"] == 2, "a request may be an object");

    session.LoadPack(builtIn: "dungeon");
    var patrols = session.StartPatrols("foundry", seed: 1).Patrols;
    Check(session.LoadPatrols(session.Save(SaveSubject.Patrols)).Patrols.Count == patrols.Count, "patrols load as patrols");

    session.LoadPack(builtIn: "classic");
    var figures = session.Simulate("marsh", battles: 20, breakdown: true);
    ReadEverything(figures);
    Check(figures.Teams.Sum(team => (long)team.Wins) + (long)figures.Draws == 20, "the lab is there");

    session.Dispose();
    Check(Throws<ObjectDisposedException>(() => session.Hello()).Message.Contains("the session is closed"), "a closed session");
    Throws<ObjectDisposedException>(() => session.Copy());
}
using (var confined = new Session(readsFiles: false))
{
    Check(Throws<AffrayException>(() => confined.LoadPack(path: ".")).Code == "no_files", "files can be refused");
}
// With `using Godot;` beside `using Affray;`, a name that both have would not compile.
string[] taken = ["Control", "Json", "TextLine", "Range", "Resource", "Error", "Side", "Curve", "TileMap", "Event", "Object"];
Check(!typeof(Session).Assembly.GetExportedTypes().Any(type => taken.Contains(type.Name)), "no type has the name of a game engine's");
Console.WriteLine($"C#: {recordings.Length} recorded battles, and the rest, passed");

static bool Same(JsonData one, JsonData other) => JsonNode.DeepEquals(JsonNode.Parse(one.ToString()), JsonNode.Parse(other.ToString()));

// A property whose type is not that of its JSON throws.
static void ReadEverything(object? value)
{
    if (value is JsonView)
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
