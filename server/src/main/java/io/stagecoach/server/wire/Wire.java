package io.stagecoach.server.wire;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamReadException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Records as JSON, for the API and the history alike. */
public final class Wire {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .enable(com.fasterxml.jackson.databind.MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();

    private Wire() {}

    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads what this server wrote. */
    public static <T> T read(String json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads a request's body. A refusal never quotes a value, which may be a password. */
    public static <T> T readRequest(byte[] json, Class<T> type) {
        try {
            T request = MAPPER.readValue(json, type);
            if (request == null) {
                throw Refusal.badRequest("The body must be a JSON object.");
            }
            return request;
        } catch (IOException e) {
            throw Refusal.badRequest(explain(e));
        }
    }

    private static String explain(IOException failure) {
        if (failure instanceof JsonMappingException wrong && !(wrong.getCause() instanceof StreamReadException)) {
            return wrong.getPath().isEmpty()
                    ? "The body must be one JSON object."
                    : "The body's \"" + wrong.getPath().get(0).getFieldName() + "\" is unknown or of the wrong type.";
        }
        JsonLocation place = failure instanceof JsonProcessingException syntax ? syntax.getLocation() : null;
        return "The body is not valid JSON in UTF-8, or has a name twice"
                + (place == null ? "." : " (line " + place.getLineNr() + ", column " + place.getColumnNr() + ").");
    }

    /** The present, as exactly as the API states times. */
    public static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }

    /** The API leaves out empty text. */
    public static @Nullable String unlessEmpty(String text) {
        return text.isEmpty() ? null : text;
    }
}
