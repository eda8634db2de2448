#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Affray
{
    /// <summary>
    /// A JSON value that never changes. Text, numbers and booleans convert to it by themselves, and from it by a cast.
    /// </summary>
    public sealed class Json
    {
        // A bool, a string, a Number, a list, a dictionary, or null.
        private readonly object? value;

        internal Json(object? value) => this.value = value;

        /// <summary>The value <c>null</c>.</summary>
        public static Json Null { get; } = new Json(null);

        /// <summary>Whether it is <c>null</c>, or was left out.</summary>
        public bool IsNull => value is null;

        internal object? Value => value;

        /// <summary>A key of an object, or <see cref="Null"/> when it has none by that name.</summary>
        public Json this[string key] => As<Dictionary<string, Json>>().TryGetValue(key, out var found) ? found : Null;

        /// <summary>An item of an array.</summary>
        public Json this[int index] => As<List<Json>>()[index];

        /// <summary>Reads JSON text.</summary>
        /// <exception cref="FormatException">When it is not JSON.</exception>
        public static Json Parse(string text) => new JsonReader(text).ReadWhole();

        /// <summary>An array of these items.</summary>
        public static Json Array(params Json[] items) => new Json(items.ToList());

        /// <summary>An object with these keys.</summary>
        public static Json Object(params (string Key, Json Value)[] entries) =>
            new Json(entries.ToDictionary(entry => entry.Key, entry => entry.Value));

        /// <summary>The items of an array, each converted.</summary>
        public IReadOnlyList<T> ToList<T>(Func<Json, T> convert) => As<List<Json>>().Select(convert).ToList();

        /// <summary>The entries of an object, each converted.</summary>
        public IReadOnlyDictionary<string, T> ToDictionary<T>(Func<Json, T> convert) =>
            As<Dictionary<string, Json>>().ToDictionary(entry => entry.Key, entry => convert(entry.Value));

        /// <summary>It as JSON text, on one line.</summary>
        public override string ToString() => JsonWriter.Write(this);

#pragma warning disable CS1591
        public static implicit operator Json(string? text) => new Json(text);
        public static implicit operator Json(bool flag) => new Json(flag);
        public static implicit operator Json(int number) => Of(number, null);
        public static implicit operator Json(long number) => Of(number, null);
        public static implicit operator Json(ulong number) => Of(number, null);
        public static implicit operator Json(double number) => Of(number, "R");

        public static explicit operator string(Json json) => json.As<string>();
        public static explicit operator bool(Json json) => json.As<bool>();
        public static explicit operator int(Json json) => checked((int)(long)json);
        public static explicit operator long(Json json) => long.Parse(json.As<Number>().Digits, CultureInfo.InvariantCulture);
        public static explicit operator ulong(Json json) => ulong.Parse(json.As<Number>().Digits, CultureInfo.InvariantCulture);
        public static explicit operator double(Json json) => double.Parse(json.As<Number>().Digits, CultureInfo.InvariantCulture);
#pragma warning restore CS1591

        internal static Json Array<T>(IEnumerable<T> items, Func<T, Json> convert) => new Json(items.Select(convert).ToList());

        internal static Json Object<T>(IReadOnlyDictionary<string, T> entries, Func<T, Json> convert) =>
            new Json(entries.ToDictionary(entry => entry.Key, entry => convert(entry.Value)));

        // Without the keys that were not given, so that the engine's defaults hold.
        internal static Json Request(params (string Key, Json? Value)[] entries) =>
            new Json(entries.Where(entry => entry.Value is { IsNull: false }).ToDictionary(entry => entry.Key, entry => entry.Value!));

        private static Json Of(IFormattable number, string? format) =>
            new Json(new Number(number.ToString(format, CultureInfo.InvariantCulture)));

        private T As<T>() => value is T held ? held : throw new InvalidCastException($"{this} is not of the kind that was asked for");

        // Kept as it was written, since a double cannot hold every seed.
        internal sealed class Number
        {
            public Number(string digits) => Digits = digits;

            public string Digits { get; }
        }
    }
}
