package io.stagecoach.stage.transform.relational.group;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.stage.transform.relational.Columns;
import io.stagecoach.stage.transform.relational.Names;
import io.stagecoach.stage.transform.relational.key.KeyPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a {@code group} stage works out for one schema.
 *
 * @param aggregates the fields that are worked out; with the keys first, unless they are added to all rows
 * @param key the key of the output, if it has one row a group
 */
record Plan(List<KeyPart> parts, List<Aggregate> aggregates, List<String> key, boolean allRows) {
    static Plan of(Group.Config config, Schema schema) {
        List<Field> keys = config.keys().stream()
                .map(name -> Names.require(schema, name, Names.MAIN, "keys"))
                .toList();
        List<Aggregate> aggregates = new ArrayList<>();
        if (!config.allRows()) {
            keys.forEach(key -> aggregates.add(Aggregate.key(key)));
        }
        config.aggregates()
                .forEach((name, text) ->
                        aggregates.add(AggregateReader.read(name, text, schema, config.allRows() || !keys.isEmpty())));
        for (Aggregate aggregate : aggregates) {
            if (aggregate.cumulative() && !config.allRows()) {
                throw new StageException(
                                "bad-aggregate",
                                "\"" + aggregate.output().name()
                                        + "\" has a value for each row, so it needs `allRows: true`")
                        .atOption("aggregates");
            }
        }
        return new Plan(
                keys.stream().map(key -> KeyPart.PLAIN.of(key.type())).toList(),
                aggregates,
                keys.stream().anyMatch(Field::nullable)
                        ? List.of()
                        : keys.stream().map(Field::name).toList(),
                config.allRows());
    }

    Schema output(Schema input) {
        List<Field> fields = aggregates.stream().map(Aggregate::output).toList();
        Schema output =
                allRows ? after(input, fields) : after(Schema.of(), fields).withKey(key);
        return input.isKnown() ? output : Schema.UNKNOWN;
    }

    /** The batch with only the fields that are read; whole if its rows are passed on, or may become error rows. */
    Batch narrow(Batch batch) {
        return allRows || aggregates.stream().anyMatch(aggregate -> aggregate.mayReject(batch.schema()))
                ? batch
                : Columns.only(batch, aggregates.stream().map(Aggregate::input).toList());
    }

    /** A schema with more fields, whose names must be free. */
    static Schema after(Schema schema, List<Field> added) {
        Set<String> taken = Names.setOf(schema.names());
        for (Field field : added) {
            if (!taken.add(field.name())) {
                throw new StageException(
                                "duplicate-field", "the output would have two fields named \"" + field.name() + "\"")
                        .atOption("aggregates");
            }
        }
        return schema.with(added);
    }
}
