/* Lets the AI fight one battle, and then asks for something that cannot be done. */

#include <affray.h>
#include <stdio.h>

/* Prints the reply if it is wanted, and the error if there is one. A game would hand it to its JSON library. */
static bool ask(AffraySession session, const char *request, bool is_wanted) {
    AffrayReply *reply = affray_session_ask(session, request);
    const char *code = affray_reply_error_code(reply);
    bool is_done = code == NULL;
    if (!is_done) {
        printf("refused: %s [%s]\n", affray_reply_error_message(reply), code);
    } else if (is_wanted) {
        puts(affray_reply_json(reply));
    }
    affray_reply_free(reply);
    return is_done;
}

int main(void) {
    AffraySession session = affray_session_open(false);
    bool is_fought = ask(session, "{\"op\":\"load_pack\",\"built_in\":\"classic\"}", false) &&
                     ask(session, "{\"op\":\"start\",\"encounter\":\"marsh\",\"seed\":7}", false) &&
                     ask(session, "{\"op\":\"ai\",\"until\":\"end\"}", false) &&
                     ask(session, "{\"op\":\"hash\"}", true);
    ask(session, "{\"op\":\"ai\"}", false);
    affray_session_close(session);
    return is_fought ? 0 : 1;
}
