#nullable enable

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Affray
{
    // The functions of affray.h. Only numbers and bytes cross, and nothing calls back, so IL2CPP has nothing to generate.
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "affray_c";
#endif

        [DllImport(Library, EntryPoint = "affray_session_open", CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong Open(byte readsFiles);

        [DllImport(Library, EntryPoint = "affray_session_copy", CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong Copy(ulong session);

        [DllImport(Library, EntryPoint = "affray_session_close", CallingConvention = CallingConvention.Cdecl)]
        public static extern byte Close(ulong session);

        [DllImport(Library, EntryPoint = "affray_session_ask", CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr Ask(ulong session, byte[] request);

        [DllImport(Library, EntryPoint = "affray_session_ask_as", CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr AskAs(ulong session, byte[]? team, byte[] request);

        [DllImport(Library, EntryPoint = "affray_reply_json", CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr ReplyJson(IntPtr reply);

        [DllImport(Library, EntryPoint = "affray_reply_free", CallingConvention = CallingConvention.Cdecl)]
        public static extern void FreeReply(IntPtr reply);

        // A NUL would end the text early, and in its place another control character is just as much refused.
        public static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text.Replace('\0', '\u0001') + "\0");

        public static string Text(IntPtr utf8)
        {
            var length = 0;
            while (Marshal.ReadByte(utf8, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(utf8, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }
    }
}
