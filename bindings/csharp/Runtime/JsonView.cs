#nullable enable

using System;

namespace Affray
{
    /// <summary>A typed way to read some JSON. It never changes, and stays valid after its session has moved on.</summary>
    public abstract class JsonView
    {
        private protected JsonView(JsonData json) => Json = json;

        /// <summary>All of it, as the session protocol has it.</summary>
        public JsonData Json { get; }

        /// <summary>Its JSON.</summary>
        public static implicit operator JsonData(JsonView? view) => view?.Json ?? JsonData.Null;

        /// <summary>Its JSON, as text.</summary>
        public override string ToString() => Json.ToString();
    }

    /// <summary>One request to a battle or a party. There is a static method for each kind.</summary>
    public sealed partial class Command : JsonView
    {
        private Command(JsonData json) : base(json) { }

        /// <summary>Its kind, such as <c>use_skill</c>.</summary>
        public string Kind => (string)Json["command"];

        /// <summary>The command that some JSON spells, as from another player's machine. The session checks it.</summary>
        public static Command Of(JsonData json) => new Command(json);
    }

    /// <summary>Something that happened. Each kind is a class in <c>Affray.Events</c>, for a <c>switch</c> to match.</summary>
    public partial class GameEvent : JsonView
    {
        private protected GameEvent(JsonData json) : base(json) { }

        /// <summary>Its kind, such as <c>damaged</c>.</summary>
        public string EventName => (string)Json["event"];

        /// <summary>What brought it about; null for a party's event.</summary>
        public Cause? Cause => Json["cause"].IsNull ? null : new Cause(Json["cause"]);
    }

    /// <summary>A position. On a map it is a column and a row, counted from the top left.</summary>
    public sealed class Point : JsonView, IEquatable<Point>
    {
        /// <summary>The one at these coordinates.</summary>
        public Point(double x, double y) : base(JsonData.Array(x, y)) => (X, Y) = (x, y);

        /// <summary>Rightwards.</summary>
        public double X { get; }

        /// <summary>Downwards, on a map.</summary>
        public double Y { get; }

        /// <summary>Whether they are the same position.</summary>
        public static bool operator ==(Point? one, Point? other) => Equals(one, other);

        /// <summary>Whether they are different positions.</summary>
        public static bool operator !=(Point? one, Point? other) => !Equals(one, other);

        /// <inheritdoc/>
        public bool Equals(Point? other) => other is { } && X.Equals(other.X) && Y.Equals(other.Y);

        /// <inheritdoc/>
        public override bool Equals(object? obj) => Equals(obj as Point);

        /// <inheritdoc/>
        public override int GetHashCode() => (X, Y).GetHashCode();

        internal static Point Of(JsonData json) => new Point((double)json[0], (double)json[1]);
    }
}
