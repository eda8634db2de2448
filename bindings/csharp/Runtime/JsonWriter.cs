#nullable enable

using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Affray
{
    internal static class JsonWriter
    {
        public static string Write(JsonData json) => json.Value switch
        {
            bool flag => flag ? "true" : "false",
            string text => Quoted(text),
            JsonData.Number number => number.Digits,
            List<JsonData> items => $"[{string.Join(",", items.Select(Write))}]",
            Dictionary<string, JsonData> entries => $"{{{string.Join(",", entries.Select(Entry))}}}",
            _ => "null",
        };

        private static string Entry(KeyValuePair<string, JsonData> entry) => $"{Quoted(entry.Key)}:{Write(entry.Value)}";

        private static string Quoted(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (var letter in text)
            {
                if (letter < ' ') quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                else if (letter == '"' || letter == '\\') quoted.Append('\\').Append(letter);
                else quoted.Append(letter);
            }
            return quoted.Append('"').ToString();
        }
    }
}
