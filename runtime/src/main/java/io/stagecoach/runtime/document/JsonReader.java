package io.stagecoach.runtime.document;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds a tree from JSON's tokens. */
final class JsonReader {
    private static final int MAX_VALUES = 5_000_000;

    private final JsonParser parser;
    private int values;

    private JsonReader(JsonParser parser) {
        this.parser = parser;
    }

    static Node read(JsonParser parser) throws IOException {
        if (parser.nextToken() == null) {
            return new Node.Empty(Position.NONE);
        }
        Node root = new JsonReader(parser).value();
        if (parser.nextToken() != null) {
            throw new DocumentException("the file holds more than one document", Position.NONE);
        }
        return root;
    }

    private Node value() throws IOException {
        if (++values > MAX_VALUES) {
            throw new DocumentException("the file holds more than " + MAX_VALUES + " values", Position.NONE);
        }
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, Node.Member> members = new LinkedHashMap<>();
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                String name = parser.currentName();
                parser.nextToken();
                if (members.put(name, new Node.Member(Position.NONE, value())) != null) {
                    throw new DocumentException("\"" + name + "\" is given twice", Position.NONE);
                }
            }
            return new Node.Members(members, Position.NONE);
        }
        if (token == JsonToken.START_ARRAY) {
            List<Node> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value());
            }
            return new Node.Items(items, Position.NONE);
        }
        return token == JsonToken.VALUE_NULL
                ? new Node.Empty(Position.NONE)
                : new Node.Scalar(parser.getText(), Position.NONE);
    }
}
