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
    public sealed class JsonData
    {
        // A bool, a string, a Number, a list, a dictionary, or null.
        private readonly object? value;

        internal JsonData(object? value) => this.value = value;

        /// <summary>The value <c>null</c>.</summary>
        public static JsonData Null { get; } = new JsonData(null);

        /// <summary>Whether it is <c>null</c>, or was left out.</summary>
        public bool IsNull => value is null;

        internal object? Value => value;

        /// <summary>A key of an object, or <see cref="Null"/> when it has none by that name.</summary>
        public JsonData this[string key] => As<Dictionary<string, JsonData>>().TryGetValue(key, out var found) ? found : Null;

        /// <summary>An item of an array.</summary>
        public JsonData this[int index] => As<List<JsonData>>()[index];

        /// <summary>Reads JSON text.</summary>
        /// <exception cref="FormatException">When it is not JSON.</exception>
        public static JsonData Parse(string text) => new JsonReader(text).ReadWhole();

        /// <summary>An array of these items.</summary>
        public static JsonData Array(params JsonData?[] items) => new JsonData(items.Select(item => item ?? Null).ToList());

        /// <summary>An object with these keys.</summary>
        public static JsonData Object(params (string Key, JsonData? Value)[] entries) =>
            new JsonData(entries.ToDictionary(entry => entry.Key, entry => entry.Value ?? Null));

        /// <summary>The items of an array, each converted.</summary>
        public IReadOnlyList<T> ToList<T>(Func<JsonData, T> convert) => As<List<JsonData>>().Select(convert).ToList();

        /// <summary>The entries of an object, each converted.</summary>
        public IReadOnlyDictionary<string, T> ToDictionary<T>(Func<JsonData, T> convert) =>
            As<Dictionary<string, JsonData>>().ToDictionary(entry => entry.Key, entry => convert(entry.Value));

        /// <summary>It as JSON text, on one line.</summary>
        public override string ToString() => JsonWriter.Write(this);

#pragma warning disable CS1591
        public static implicit operator JsonData(string? text) => new JsonData(text);
        public static implicit operator JsonData(bool flag) => new JsonData(flag);
        public static implicit operator JsonData(int number) => Of(number, null);
        public static implicit operator JsonData(uint number) => Of(number, null);
        public static implicit operator JsonData(long number) => Of(number, null);
        public static implicit operator JsonData(ulong number) => Of(number, null);
        public static implicit operator JsonData(double number) => Of(number, "R");

        public static explicit operator string(JsonData json) => json.As<string>();
        public static explicit operator bool(JsonData json) => json.As<bool>();
        public static explicit operator int(JsonData json) => checked((int)(long)json);
        public static explicit operator long(JsonData json) => long.Parse(json.As<Number>().Digits, CultureInfo.InvariantCulture);
        public static explicit operator ulong(JsonData json) => ulong.Parse(json.As<Number>().Digits, CultureInfo.InvariantCulture);
        public static explicit operator double(JsonData json) => double.Parse(json.As<Number>().Digits, CultureInfo.InvariantCulture);
#pragma warning restore CS1591

        internal static JsonData Array<T>(IEnumerable<T> items, Func<T, JsonData> convert) => new JsonData(items.Select(convert).ToList());

        internal static JsonData Object<T>(IReadOnlyDictionary<string, T> entries, Func<T, JsonData> convert) =>
            new JsonData(entries.ToDictionary(entry => entry.Key, entry => convert(entry.Value)));

        // Without the keys that were not given, so that the engine's defaults hold.
        internal static JsonData Request(params (string Key, JsonData? Value)[] entries) =>
            new JsonData(entries.Where(entry => entry.Value is { IsNull: false }).ToDictionary(entry => entry.Key, entry => entry.Value!));

        private static JsonData Of(IFormattable number, string? format) =>
            new JsonData(new Number(number.ToString(format, CultureInfo.InvariantCulture)));

        private T As<T>() => value is T held ? held : throw new InvalidCastException($"{this} is not of the kind that was asked for");

        // Kept as it was written, since a double cannot hold every seed.
        internal sealed class Number
        {
            public Number(string digits) => Digits = digits;

            public string Digits { get; }
        }
    }
}
