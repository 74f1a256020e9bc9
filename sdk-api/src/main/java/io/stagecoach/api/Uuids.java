package io.stagecoach.api;

import java.nio.ByteBuffer;
import java.util.UUID;

/** Relates a UUID to its 16 bytes and to its spellings. */
final class Uuids {
    private static final int BYTES = 16;
    private static final String URN = "urn:uuid:";

    private Uuids() {}

    static byte[] toBytes(UUID id) {
        return ByteBuffer.allocate(BYTES)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array();
    }

    static UUID ofBytes(byte[] bytes) {
        if (bytes.length != BYTES) {
            throw new ValueException("it is not " + BYTES + " bytes long");
        }
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return new UUID(halves.getLong(), halves.getLong());
    }

    /** Reads all 32 digits, with or without hyphens, braces or a URN prefix. {@link UUID#fromString} takes fewer. */
    static UUID parse(String text) {
        String digits = text;
        if (text.startsWith("{") && text.endsWith("}")) {
            digits = text.substring(1, text.length() - 1);
        } else if (text.regionMatches(true, 0, URN, 0, URN.length())) {
            digits = text.substring(URN.length());
        }
        byte[] bytes = TextForm.unhex(digits.replace("-", ""), 0);
        if (bytes == null || bytes.length != BYTES) {
            throw new ValueException("it is not a UUID");
        }
        return ofBytes(bytes);
    }
}
