package io.stagecoach.stage.kafka;

import io.stagecoach.api.Offset;
import io.stagecoach.api.StageException;
import java.util.Map;

/**
 * How far a partition has been read.
 *
 * @param topicId tells the topic from a later one of the same name
 * @param offset the next message
 * @param rows how many of that message's rows have been read, if it has several
 */
record Position(String topicId, long offset, int rows) {
    private static final String TOPIC_ID = "topicId";
    private static final String OFFSET = "offset";
    private static final String ROWS = "rows";

    static Position of(Offset stored) {
        return new Position(stored.getText(TOPIC_ID, ""), stored.getLong(OFFSET, 0), (int) stored.getLong(ROWS, 0));
    }

    /** The position that the user sets. */
    static Position chosen(String topicId, Map<String, String> values) {
        String offset = values.getOrDefault(OFFSET, values.getOrDefault("", ""));
        if (values.size() != 1 || !offset.matches("\\d{1,18}")) {
            throw new StageException("bad-offset", "give the offset of the next message to read, as offset=120");
        }
        return new Position(topicId, Long.parseLong(offset), 0);
    }

    Offset toOffset() {
        Offset stored = new Offset(Map.of(TOPIC_ID, topicId, OFFSET, Long.toString(offset)));
        return rows == 0 ? stored : stored.with(ROWS, rows);
    }
}
