#nullable enable

using System;
using System.Collections.Generic;

namespace Affray
{
    /// <summary>The engine refused a request, and nothing has changed. The message is the engine's own.</summary>
    public sealed class AffrayException : Exception
    {
        internal AffrayException(Fault fault) : base(fault.Message)
        {
            Code = fault.Code;
            Diagnostics = fault.Diagnostics ?? Array.Empty<Diagnostic>();
            Fields = fault.Fields ?? new Dictionary<string, JsonData>();
            Text = fault.Text ?? fault.Message;
        }

        /// <summary>A name for the kind of error that never changes, such as <c>not_your_turn</c>.</summary>
        public string Code { get; }

        /// <summary>For content that was refused, each problem with its place.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }

        /// <summary>What the message names, as data.</summary>
        public IReadOnlyDictionary<string, JsonData> Fields { get; }

        /// <summary>The cause for a player to read: in the pack's own words, with names in place of ids.</summary>
        public string Text { get; }
    }
}
