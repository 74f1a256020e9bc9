package io.stagecoach.server.http;

import io.javalin.http.HandlerType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One operation of the API. Its answer is sent as JSON, unless it is {@link Raw} or there is none. */
public record Route(HandlerType method, String path, int status, Function<Call, @Nullable Object> answer) {
    /** An answer that is text already. */
    record Raw(String contentType, String text) {
        static Raw json(String text) {
            return new Raw("application/json", text);
        }
    }

    static Route get(String path, Function<Call, @Nullable Object> answer) {
        return new Route(HandlerType.GET, path, 200, answer);
    }

    static Route post(String path, int status, Function<Call, @Nullable Object> answer) {
        return new Route(HandlerType.POST, path, status, answer);
    }
}
