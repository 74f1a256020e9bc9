package io.stagecoach.stage.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** Recognises what Debezium sends for a large value that did not change, in the form that it has for each type. */
final class UnavailableValue {
    private final String text;
    private final byte[] bytes;
    private final String base64;
    private final String hstore;
    private final String uuid;

    UnavailableValue(String text) {
        this.text = text;
        bytes = text.getBytes(UTF_8);
        base64 = Base64.getEncoder().encodeToString(bytes);
        hstore = "{\"" + text + "\":\"" + text + "\"}";
        uuid = UUID.nameUUIDFromBytes(bytes).toString();
    }

    boolean is(Object value) {
        if (value instanceof String sent) {
            return sent.equals(text) || sent.equals(base64) || sent.equals(hstore);
        } else if (value instanceof Map<?, ?> members) {
            return members.equals(Map.of(text, text)) || base64.equals(members.get("value"));
        } else if (value instanceof List<?> elements && elements.size() == 1) {
            Object only = elements.get(0);
            return only != null && (uuid.equals(only) || is(only));
        }
        return value instanceof List<?> elements
                && elements.size() == bytes.length
                && IntStream.range(0, bytes.length)
                        .allMatch(at -> elements.get(at) instanceof Number number && number.doubleValue() == bytes[at]);
    }
}
