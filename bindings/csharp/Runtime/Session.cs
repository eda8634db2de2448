#nullable enable

using System;

namespace Affray
{
    /// <summary>
    /// A pack, and the battle or campaign that is being played with it. Any thread may use it; requests take turns.
    /// </summary>
    public sealed partial class Session : IDisposable
    {
        private readonly ulong handle;
        // For a seat, the session that owns the handle, and the seat's team.
        private readonly Session? host;
        private readonly string? team;

        /// <summary>Opens one with no pack yet.</summary>
        /// <param name="readsFiles">Whether <see cref="LoadPack"/> takes a path.</param>
        public Session(bool readsFiles = true) => handle = Native.Open(readsFiles ? (byte)1 : (byte)0);

        private Session(ulong handle) => this.handle = handle;

        private Session(Session host, string? team) => (handle, this.host, this.team) = (host.handle, host, team);

        /// <summary>
        /// This session as the player of a team may use it, or with <c>null</c> a spectator. Anything else is refused or left
        /// out. It needs no disposing of.
        /// </summary>
        public Session Seat(string? team) => new Session(host ?? this, team);

        /// <summary>Releases one that was not disposed of.</summary>
        ~Session()
        {
            // It is 0 when the library could not be loaded.
            if (handle != 0 && host is null) _ = Native.Close(handle);
        }

        /// <summary>An independent copy, dice included, to try moves on.</summary>
        /// <exception cref="ObjectDisposedException">When the session is closed.</exception>
        public Session Copy()
        {
            var copy = new Session(Native.Copy(handle));
            GC.KeepAlive(this);
            // The copy of a closed session is closed, and says so when it is asked anything.
            copy.Hello();
            return host is null ? copy : copy.Seat(team);
        }

        /// <summary>Sends one request of the session protocol as text, and gives its result.</summary>
        /// <exception cref="AffrayException">When it is refused.</exception>
        /// <exception cref="ObjectDisposedException">When the session is closed.</exception>
        public JsonData Ask(string request)
        {
            var native = host is null
                ? Native.Ask(handle, Native.Bytes(request))
                : Native.AskAs(handle, team is null ? null : Native.Bytes(team), Native.Bytes(request));
            GC.KeepAlive(this);
            JsonData reply;
            try
            {
                reply = JsonData.Parse(Native.Text(Native.ReplyJson(native)));
            }
            finally
            {
                Native.FreeReply(native);
            }
            if ((bool)reply["ok"]) return reply["result"];
            var fault = new Fault(reply["error"]);
            if (fault.Code == "session_closed") throw new ObjectDisposedException(nameof(Session), fault.Message);
            throw new AffrayException(fault);
        }

        /// <summary>Sends one request of the session protocol, and gives its result.</summary>
        /// <exception cref="AffrayException">When it is refused.</exception>
        /// <exception cref="ObjectDisposedException">When the session is closed.</exception>
        public JsonData Ask(JsonData request) => Ask(request.ToString());

        /// <summary>Releases it. What it has given stays valid.</summary>
        public void Dispose()
        {
            if (host is null) _ = Native.Close(handle);
            GC.SuppressFinalize(this);
        }
    }
}
