#nullable enable

namespace Affray
{
    /// <summary>A typed way to read some JSON. It never changes, and stays valid after its session has moved on.</summary>
    public abstract class View
    {
        private protected View(Json json) => Json = json;

        /// <summary>All of it, as the session protocol has it.</summary>
        public Json Json { get; }

        /// <summary>Its JSON.</summary>
        public static implicit operator Json(View? view) => view?.Json ?? Json.Null;

        /// <summary>Its JSON, as text.</summary>
        public override string ToString() => Json.ToString();
    }

    /// <summary>One request to a battle or a party. There is a static method for each kind.</summary>
    public sealed partial class Command : View
    {
        private Command(Json json) : base(json) { }

        /// <summary>Its kind, such as <c>use_skill</c>.</summary>
        public string Kind => (string)Json["command"];

        /// <summary>The command that some JSON spells, as from another player's machine. The session checks it.</summary>
        public static Command Of(Json json) => new Command(json);
    }

    /// <summary>Something that happened. Each kind is a class in <c>Affray.Events</c>, for a <c>switch</c> to match.</summary>
    public partial class GameEvent : View
    {
        private protected GameEvent(Json json) : base(json) { }

        /// <summary>Its kind, such as <c>damaged</c>.</summary>
        public string EventName => (string)Json["event"];

        /// <summary>What brought it about; null for a party's event.</summary>
        public Cause? Cause => Json["cause"].IsNull ? null : new Cause(Json["cause"]);
    }

    /// <summary>A position. On a map it is a column and a row, counted from the top left.</summary>
    public sealed class Point : View
    {
        /// <summary>The one at these coordinates.</summary>
        public Point(double x, double y) : base(Json.Array(x, y)) { }

        /// <summary>Rightwards.</summary>
        public double X => (double)Json[0];

        /// <summary>Downwards, on a map.</summary>
        public double Y => (double)Json[1];

        internal static Point Of(Json json) => new Point((double)json[0], (double)json[1]);
    }
}
