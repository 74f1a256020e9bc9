package io.stagecoach.stage.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Field;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.formats.CsvSyntax;
import io.stagecoach.formats.CsvWriter;
import io.stagecoach.formats.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells some of each row's fields as one part of a message; for one thread. */
final class Encoder {
    private final String option;
    private final MessageFormat format;
    private final List<String> fields;
    private final CsvSyntax syntax;
    private final boolean plain;
    private final Conversion conversion;

    /** The fields of CSV when none are named: those that were described, which no batch may go beyond. */
    private List<String> described = List.of();

    /**
     * @param option the one that names the fields
     * @param fields none for all
     */
    Encoder(String option, MessageFormat format, List<String> fields, KafkaTarget.Config config, Context context) {
        this.option = option;
        this.format = format;
        this.fields = fields;
        this.syntax = config.syntax();
        this.plain = config.plain();
        this.conversion = context.conversion();
    }

    /** Throws if rows of this schema can't be spelled. */
    void check(Schema schema) {
        if (!schema.isKnown()) {
            if (format == MessageFormat.CSV && fields.isEmpty()) {
                throw failure(
                        "the input's fields are not known beforehand, so CSV needs `" + option + "` for their order");
            }
            return;
        }
        described = schema.names();
        for (String name : fields) {
            if (schema.indexOf(name) < 0) {
                throw failure("there is no field \"" + name + "\" among " + schema.names());
            }
        }
        if (format == MessageFormat.TEXT || format == MessageFormat.BYTES) {
            onlyField(schema);
        }
    }

    /** One for each row; null where a lone field is NULL or absent. */
    List<byte @Nullable []> encode(Batch batch) throws IOException {
        return switch (format) {
            case JSON, DEBEZIUM -> new JsonWriter(false, plain, "", conversion).writeEach(narrowed(batch));
            case CSV -> csv(batch);
            case TEXT, BYTES -> lone(batch);
        };
    }

    private List<byte[]> csv(Batch batch) throws IOException {
        CsvWriter writer = new CsvWriter(syntax, "", fields.isEmpty() ? described : fields, conversion);
        if (fields.isEmpty() && !writer.fieldsLeftOut(batch).isEmpty()) {
            throw failure(
                    "the fields " + writer.fieldsLeftOut(batch) + " have no place in the CSV; set `" + option + "`");
        }
        return writer.writeEach(batch);
    }

    /** Bytes go as they are, and all else as its text. */
    private List<byte @Nullable []> lone(Batch batch) {
        String name = onlyField(batch.schema());
        List<byte @Nullable []> parts = new ArrayList<>(batch.size());
        for (Row row : batch) {
            Object value = row.get(name);
            if (value == null || value instanceof byte[]) {
                parts.add((byte[]) value);
            } else {
                parts.add(String.valueOf(conversion.convert(value, Type.TEXT)).getBytes(UTF_8));
            }
        }
        return parts;
    }

    private Batch narrowed(Batch batch) {
        if (fields.isEmpty()) {
            return batch;
        }
        List<Field> kept = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (String name : fields) {
            int index = batch.schema().indexOf(name);
            if (index >= 0) {
                kept.add(batch.schema().field(index).withName(name));
                columns.add(batch.column(index));
            }
        }
        return batch.withColumns(Schema.of(kept), columns);
    }

    private String onlyField(Schema schema) {
        List<String> names = fields.isEmpty() ? schema.names() : fields;
        if (names.size() != 1) {
            throw failure("text and bytes hold one field, so `" + option + "` must name one of " + names);
        }
        return names.get(0);
    }

    private StageException failure(String message) {
        return new StageException("bad-fields", message).atOption(option);
    }
}
