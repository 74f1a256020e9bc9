package io.stagecoach.stage.kafka;

import io.stagecoach.api.Operation;
import io.stagecoach.formats.CsvMessage;
import io.stagecoach.formats.RowColumns;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Each line is a row. */
record CsvDecoder(RowColumns row, CsvMessage csv) implements Decoder {
    @Override
    public int open(ConsumerRecord<ByteBuffer, ByteBuffer> message, byte[] bytes, int from, int to) throws IOException {
        return csv.open(bytes, from, to);
    }

    @Override
    public Operation add(int index) {
        csv.add(index, row);
        return Operation.INSERT;
    }
}
