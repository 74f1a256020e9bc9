package io.stagecoach.formats;

import java.io.IOException;

/** Finds where each record of JSON starts and ends, so that a bad one can be rejected with its text. */
final class JsonFramer {
    static final String BAD_JSON = "bad-json";

    private enum Place {
        START,
        BETWEEN_VALUES,
        ARRAY_START,
        AFTER_ELEMENT
    }

    private final Input input;
    private final boolean lines;
    private Place place = Place.START;

    int from;
    int to;

    /** The line that the record starts on. */
    long line;

    /** @param lines whether a record is a line, rather than a value or an array's element */
    JsonFramer(Input input, boolean lines) {
        this.input = input;
        this.lines = lines;
    }

    /** Moves to the next record, if there is one. The last one's bytes are no longer valid. */
    boolean next() throws IOException {
        if (!(lines ? peek() >= 0 : reachValue())) {
            return false;
        }
        to = lines ? input.lineEnd() : valueEnd();
        from = input.start;
        line = input.line;
        if (lines) {
            input.endLine(to);
        } else {
            input.line += input.lineBreaks(from, to);
            input.start = to;
        }
        return true;
    }

    /** Consumes the brackets and commas before the next value. */
    private boolean reachValue() throws IOException {
        while (true) {
            int next = peek();
            boolean inArray = place == Place.ARRAY_START || place == Place.AFTER_ELEMENT;
            if (next < 0 && place == Place.BETWEEN_VALUES) {
                return false;
            } else if (next < 0) {
                throw input.failure(
                        BAD_JSON, input.line, inArray ? "the file ends before its array does." : "the file is empty.");
            } else if (next == (inArray ? ']' : '[')) {
                input.start++;
                place = inArray ? Place.BETWEEN_VALUES : Place.ARRAY_START;
            } else if (place == Place.AFTER_ELEMENT) {
                if (next != ',') {
                    throw input.failure(BAD_JSON, input.line, "a comma or ] must follow an element of the array.");
                }
                input.start++;
                place = Place.ARRAY_START;
            } else {
                place = inArray ? Place.AFTER_ELEMENT : Place.BETWEEN_VALUES;
                return true;
            }
        }
    }

    /** Consumes white space, and returns the byte after it or -1. */
    private int peek() throws IOException {
        while (input.hasMore()) {
            byte next = input.bytes[input.start];
            if (next == '\n' || next == '\r') {
                input.endLine(input.lineEnd());
            } else if (next == ' ' || next == '\t') {
                input.start++;
            } else {
                return next & 0xFF;
            }
        }
        return -1;
    }

    /** Where the value ends. If the input ends first, parsing will say so. */
    private int valueEnd() throws IOException {
        while (true) {
            int end = scanValue(input.bytes, input.start, input.limit);
            if (end >= 0 || input.ended) {
                return end < 0 ? input.limit : end;
            }
            input.fill();
        }
    }

    private static int scanValue(byte[] bytes, int start, int limit) {
        int depth = 0;
        for (int at = start; at < limit; at++) {
            byte next = bytes[at];
            if (next == '"') {
                at++;
                while (at < limit && bytes[at] != '"') {
                    at += bytes[at] == '\\' ? 2 : 1;
                }
            } else if (next == '{' || next == '[') {
                depth++;
            } else if (next == '}' || next == ']' || next == ',' || next == '\n') {
                if (depth == 0) {
                    return Math.max(at, start + 1);
                }
                if ((next == '}' || next == ']') && --depth == 0) {
                    return at + 1;
                }
            }
        }
        return -1;
    }
}
