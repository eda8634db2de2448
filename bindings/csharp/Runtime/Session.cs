#nullable enable

using System;
using System.Text;

namespace Affray
{
    /// <summary>
    /// A pack, and the battle or campaign that is being played with it. Any thread may use it; requests take turns.
    /// </summary>
    public sealed partial class Session : IDisposable
    {
        private readonly ulong handle;

        /// <summary>Opens one with no pack yet.</summary>
        /// <param name="readsFiles">Whether <see cref="LoadPack"/> takes a path.</param>
        public Session(bool readsFiles = true) => handle = Native.Open(readsFiles ? (byte)1 : (byte)0);

        private Session(ulong handle) => this.handle = handle;

        /// <summary>Releases one that was not disposed of.</summary>
        ~Session()
        {
            // It is 0 when the library could not be loaded.
            if (handle != 0) _ = Native.Close(handle);
        }

        /// <summary>An independent copy, dice included, to try moves on.</summary>
        /// <exception cref="ObjectDisposedException">When the session is closed.</exception>
        public Session Copy()
        {
            var copy = new Session(Native.Copy(handle));
            GC.KeepAlive(this);
            // The copy of a closed session is closed, and says so when it is asked anything.
            copy.Hello();
            return copy;
        }

        /// <summary>Sends one request of the session protocol as text, and gives its result.</summary>
        /// <exception cref="AffrayException">When it is refused.</exception>
        /// <exception cref="ObjectDisposedException">When the session is closed.</exception>
        public JsonData Ask(string request)
        {
            // A NUL would end the text early, and in its place another control character is just as much refused.
            var native = Native.Ask(handle, Encoding.UTF8.GetBytes(request.Replace('\0', '\u0001') + "\0"));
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
            _ = Native.Close(handle);
            GC.SuppressFinalize(this);
        }
    }
}
