#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Affray
{
    // .NET Standard has no JSON reader but one that goes through XML, and Unity's own cannot read a dictionary.
    internal sealed class JsonReader
    {
        // Deeper than anything the engine takes or gives, and far from the end of the stack.
        private const int DeepestNesting = 256;

        private readonly string text;
        private int at;

        public JsonReader(string text) => this.text = text;

        public JsonData ReadWhole()
        {
            var value = Read(0);
            SkipSpace();
            return at == text.Length ? value : throw Expected("the end");
        }

        private JsonData Read(int depth)
        {
            if (depth > DeepestNesting) throw Expected("less nesting");
            if (Take("null")) return JsonData.Null;
            if (Take("true")) return true;
            if (Take("false")) return false;
            if (Take("\"")) return ReadString();
            if (Take("["))
            {
                var items = new List<JsonData>();
                ReadUntil("]", () => items.Add(Read(depth + 1)));
                return new JsonData(items);
            }
            if (Take("{"))
            {
                var entries = new Dictionary<string, JsonData>();
                ReadUntil("}", () =>
                {
                    var key = Take("\"") ? ReadString() : throw Expected("a key in quotes");
                    entries[key] = Take(":") ? Read(depth + 1) : throw Expected("`:`");
                });
                return new JsonData(entries);
            }
            return ReadNumber();
        }

        private void ReadUntil(string end, Action readItem)
        {
            if (Take(end)) return;
            do readItem(); while (Take(","));
            if (!Take(end)) throw Expected($"`,` or `{end}`");
        }

        private JsonData ReadNumber()
        {
            var start = at;
            while (at < text.Length && IsOfNumber(text[at])) at++;
            var digits = text.Substring(start, at - start);
            var isNumber = double.TryParse(digits, NumberStyles.Float, CultureInfo.InvariantCulture, out _);
            return isNumber ? new JsonData(new JsonData.Number(digits)) : throw Expected("a value");
        }

        private static bool IsOfNumber(char letter) =>
            (letter >= '0' && letter <= '9') || letter == '-' || letter == '+' || letter == '.' || letter == 'e' || letter == 'E';

        private string ReadString()
        {
            var read = new StringBuilder();
            for (var next = Next(); next != '"'; next = Next())
            {
                read.Append(next == '\\' ? ReadEscape() : next);
            }
            return read.ToString();
        }

        private char ReadEscape()
        {
            var letter = Next();
            if (letter == 'u')
            {
                var digits = new string(new[] { Next(), Next(), Next(), Next() });
                var isHex = ushort.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out var code);
                return isHex ? (char)code : throw Expected("four hex digits");
            }
            var position = "\"\\/bfnrt".IndexOf(letter);
            return position >= 0 ? "\"\\/\b\f\n\r\t"[position] : throw Expected("an escape");
        }

        private char Next() => at < text.Length ? text[at++] : throw Expected("a closing quote");

        private bool Take(string token)
        {
            SkipSpace();
            var isThere = string.CompareOrdinal(text, at, token, 0, token.Length) == 0;
            at += isThere ? token.Length : 0;
            return isThere;
        }

        private void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
        }

        private FormatException Expected(string what) => new FormatException($"expected {what} at character {at + 1} of the JSON");
    }
}
