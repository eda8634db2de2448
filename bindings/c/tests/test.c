/* With no argument it tests the library's edges. With `answer` it speaks JSON Lines, as `affray session` does. */

#define _POSIX_C_SOURCE 200809L
#undef NDEBUG

#include <affray.h>
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(AffraySession session, const char *request, const char *code, const char *part) {
    AffrayReply *reply = affray_session_ask(session, request);
    const char *found = affray_reply_error_code(reply);
    const char *text = code ? affray_reply_error_message(reply) : affray_reply_json(reply);
    if ((code ? !found || strcmp(found, code) : found != NULL) || !strstr(text, part)) {
        fprintf(stderr, "expected %s and `%s` in %s\n", code ? code : "no error", part, affray_reply_json(reply));
        abort();
    }
    affray_reply_free(reply);
}

static void *take_turns(void *session) {
    for (int turn = 0; turn < 3; turn++) {
        expect(*(AffraySession *)session, "{\"op\":\"ai\"}", NULL, "\"steps\"");
    }
    return NULL;
}

static void test_edges(void) {
    AffraySession session = affray_session_open(false);
    expect(session, "{\"id\":\"\xc3\xa9\",\"op\":\"hello\"}", NULL, "\"id\":\"\xc3\xa9\"");
    expect(session, "{\"op\":\"hello\"}", NULL, affray_version());
    expect(session, "{not json", "invalid_request", "key must be a string");
    expect(session, "{\"op\":\"\xff\"}", "invalid_request", "invalid unicode");
    expect(session, NULL, "invalid_request", "write one object");
    expect(session, "{\"op\":\"load_pack\",\"path\":\".\"}", "no_files", "reads no files");
    expect(session, "{\"op\":\"load_pack\",\"built_in\":\"a\\u0000b\"}", "unknown_pack", "b`");

    expect(session, "{\"op\":\"load_pack\",\"built_in\":\"classic\"}", NULL, "dragon");
    expect(session, "{\"op\":\"simulate\",\"encounter\":\"marsh\",\"battles\":9}", NULL, "\"battles\":9");
    expect(session, "{\"op\":\"start\",\"encounter\":\"dragon\",\"seed\":7}", NULL, "battle_started");
    expect(session, "{\"op\":\"command\",\"command\":{\"command\":\"pass\",\"actor\":\"x\"}}", "unknown_actor", "`x`");

    AffrayReply *seen = affray_session_ask_as(session, "party", "{\"op\":\"view\"}");
    AffrayReply *posing = affray_session_ask_as(session, NULL, "{\"op\":\"view\",\"seat\":\"party\"}");
    assert(!affray_reply_error_code(seen) && !strcmp(affray_reply_error_code(posing), "not_for_seat"));
    affray_reply_free(seen);
    affray_reply_free(posing);

    AffraySession copy = affray_session_copy(session);
    pthread_t threads[4];
    for (int thread = 0; thread < 4; thread++) {
        assert(pthread_create(&threads[thread], NULL, take_turns, &session) == 0);
    }
    for (int thread = 0; thread < 4; thread++) {
        assert(pthread_join(threads[thread], NULL) == 0);
    }
    expect(session, "{\"op\":\"hash\"}", NULL, "\"step\":12,");
    expect(copy, "{\"op\":\"hash\"}", NULL, "\"step\":0,");

    AffrayReply *kept = affray_session_ask(session, "{\"op\":\"hash\"}");
    assert(affray_session_close(session) && !affray_session_close(session) && affray_session_close(copy));
    assert(strstr(affray_reply_json(kept), "\"ok\":true") && !affray_reply_error_message(kept));
    affray_reply_free(kept);
    expect(session, "{\"op\":\"hello\"}", "session_closed", "the session is closed");
    expect(0, "{\"op\":\"hello\"}", "session_closed", "the session is closed");

    affray_reply_free(NULL);
    assert(!affray_reply_json(NULL) && !affray_reply_error_code(NULL));
}

static void answer_lines(void) {
    AffraySession session = affray_session_open(false);
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        AffrayReply *reply = affray_session_ask(session, line);
        puts(affray_reply_json(reply));
        fflush(stdout);
        affray_reply_free(reply);
    }
    free(line);
    affray_session_close(session);
}

int main(int count, char **arguments) {
    if (count > 1 && !strcmp(arguments[1], "answer")) {
        answer_lines();
    } else {
        test_edges();
    }
    return 0;
}
