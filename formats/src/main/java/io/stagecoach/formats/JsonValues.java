package io.stagecoach.formats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.stagecoach.api.ValueException;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses JSON into exact numbers, text, lists and maps. */
public final class JsonValues {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(StreamReadFeature.USE_FAST_BIG_NUMBER_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.JSON_DEPTH)
                    .maxNumberLength(Limits.JSON_DIGITS)
                    .maxTokenCount(Limits.JSON_TOKENS)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonValues() {}

    /**
     * The members of the one object that the bytes hold.
     *
     * @throws JsonProcessingException if they are not JSON
     * @throws ValueException if they are JSON that can't be a row
     */
    static Map<String, @Nullable Object> object(byte[] bytes, int from, int to) throws IOException {
        try (JsonParser parser = FACTORY.createParser(bytes, from, to - from)) {
            try {
                if (parser.nextToken() != JsonToken.START_OBJECT) {
                    throw new ValueException("a row is a JSON object, and this is not one");
                }
                Map<String, @Nullable Object> members = members(parser);
                if (parser.nextToken() != null) {
                    throw new ValueException("more follows the object on its line");
                }
                return members;
            } catch (ValueException e) {
                // If the rest is not JSON, the record may have swallowed others, and that is the fault to report.
                while (parser.nextToken() != null) {
                    parser.finishToken();
                }
                throw e;
            }
        }
    }

    /**
     * The one value that valid UTF-8 holds.
     *
     * @throws ValueException if it is not JSON, or passes a limit
     */
    public static @Nullable Object any(byte[] bytes, int from, int to) throws IOException {
        try (JsonParser parser = FACTORY.createParser(bytes, from, to - from)) {
            JsonToken first = parser.nextToken();
            Object value = first == null ? null : value(parser, first);
            if (first == null || parser.nextToken() != null) {
                throw new ValueException("this is not one JSON value");
            }
            return value;
        } catch (JsonProcessingException e) {
            throw new ValueException(invalid(e));
        }
    }

    /** The parser's words, without its advice to programmers. */
    static String invalid(JsonProcessingException e) {
        String words = e.getOriginalMessage()
                .replace("maybe a (non-standard) comment?", "JSON has no comments")
                .replaceAll(
                        "(?s) \\((start marker|for \\w+ starting|not recognized as one).*|, from `[^`]*`|: enable `.*",
                        "");
        if (e instanceof StreamConstraintsException) {
            return "this JSON is beyond a limit: " + words + (words.startsWith("Token") ? ". " + Limits.MORE_HEAP : "");
        }
        return "this is not valid JSON: " + words;
    }

    private static Map<String, @Nullable Object> members(JsonParser parser) throws IOException {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            int before = members.size();
            members.put(name, value(parser, parser.nextToken()));
            if (members.size() == before) {
                throw new ValueException("an object has the key \"" + name + "\" twice");
            }
        }
        return members;
    }

    private static @Nullable Object value(JsonParser parser, JsonToken token) throws IOException {
        return switch (token) {
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT -> parser.getNumberValue();
            case VALUE_NUMBER_FLOAT -> fraction(parser);
            case VALUE_TRUE, VALUE_FALSE -> token == JsonToken.VALUE_TRUE;
            case VALUE_NULL -> null;
            case START_OBJECT -> members(parser);
            case START_ARRAY -> {
                List<@Nullable Object> elements = new ArrayList<>();
                for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; next = parser.nextToken()) {
                    elements.add(value(parser, next));
                }
                yield elements;
            }
            case END_OBJECT, END_ARRAY, FIELD_NAME, VALUE_EMBEDDED_OBJECT, NOT_AVAILABLE ->
                throw new IllegalStateException(token + " starts no value");
        };
    }

    private static Object fraction(JsonParser parser) throws IOException {
        if (parser.isNaN()) {
            return parser.getDoubleValue();
        }
        try {
            BigDecimal number = parser.getDecimalValue();
            if (number.signum() == 0 && parser.getText().startsWith("-")) {
                return -0.0;
            }
            if (Math.abs((long) number.scale()) <= Limits.JSON_EXPONENT + parser.getTextLength()) {
                return number;
            }
            throw exponentTooLarge();
        } catch (NumberFormatException e) {
            throw exponentTooLarge();
        }
    }

    private static ValueException exponentTooLarge() {
        return new ValueException("a number's exponent is beyond the limit of " + Limits.JSON_EXPONENT);
    }
}
