package io.stagecoach.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.stagecoach.server.wire.Refusal;
import io.stagecoach.server.wire.Wire;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What a request says, checked. */
public record Call(Context context) {
    private static final int MAX_BODY_BYTES = 8 << 20;

    String name() {
        return context.pathParam("name");
    }

    long id() {
        return number("id", context.pathParam("id"), Long.MAX_VALUE);
    }

    @Nullable
    String query(String name) {
        return context.queryParam(name);
    }

    long query(String name, long usual, long most) {
        String given = query(name);
        return given == null ? usual : number(name, given, most);
    }

    private static long number(String name, String text, long most) {
        if (!text.matches("\\d{1,18}") || Long.parseLong(text) < 1 || Long.parseLong(text) > most) {
            throw Refusal.badRequest("`" + name + "` must be a whole number from 1"
                    + (most == Long.MAX_VALUE ? "." : " to " + most + "."));
        }
        return Long.parseLong(text);
    }

    /** No body counts as an empty object. */
    <T> T body(Class<T> type) {
        try {
            byte[] body = context.req().getContentLengthLong() > MAX_BODY_BYTES
                    ? null
                    : context.bodyInputStream().readNBytes(MAX_BODY_BYTES + 1);
            if (body == null || body.length > MAX_BODY_BYTES) {
                throw Refusal.tooLarge("A request may hold 8 MB.");
            }
            return Wire.readRequest(body.length == 0 ? "{}".getBytes(UTF_8) : body, type);
        } catch (IOException e) {
            throw Refusal.badRequest("The body did not arrive whole.");
        }
    }
}
