package io.stagecoach.stage.transform.fields;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Stage;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.api.ValueException;
import io.stagecoach.stage.transform.columns.Batches;
import io.stagecoach.stage.transform.columns.Cast;
import io.stagecoach.stage.transform.columns.Fault;
import io.stagecoach.stage.transform.columns.Faults;
import io.stagecoach.stage.transform.columns.NamedField;
import io.stagecoach.stage.transform.columns.Options;
import io.stagecoach.stage.transform.columns.TypeNames;
import io.stagecoach.stage.transform.text.TextFunctions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a row of each element of a list, a JSON array or delimited text. */
@Stage(name = "explode")
public final class Explode implements Processor {
    private static final int MAX_ROWS = 8192;

    /**
     * @param field the field to take apart
     * @param separator what stands between the elements of text; without it, text must be a JSON array
     * @param into a field for the element; without it, the element replaces {@code field}
     * @param position a field for the element's place, from 1
     * @param trim whether to take the white space off elements of delimited text
     * @param dropEmpty whether a row with no elements is dropped, instead of passed on with NULL
     */
    public record Config(
            String field,
            @Nullable String separator,
            @Nullable String into,
            @Nullable String position,
            boolean trim,
            boolean dropEmpty) {
        public Config {
            if (separator == null ? trim : separator.isEmpty()) {
                throw new IllegalArgumentException("delimited text needs a `separator` that is not empty");
            }
            Options.requireDistinct(Stream.concat(Stream.of(into == null ? field : into), Stream.ofNullable(position)));
        }
    }

    private final Config config;
    private final Context context;
    private final NamedField field;
    private final String into;

    public Explode(Config config, Context context) {
        this.config = config;
        this.context = context;
        field = new NamedField(config.field(), "field");
        into = Objects.requireNonNullElse(config.into(), config.field());
    }

    @Override
    public Schema describe(Inputs inputs, String output) {
        Schema input = inputs.main().schema();
        Type type = field.typeIn(input);
        if (config.separator() == null && !Cast.isPossible(type, Type.list(Type.ANY))) {
            throw new StageException("bad-option", "\"" + field.name() + "\" is " + type + ", not a list or text")
                    .atOption("field");
        }
        Schema schema = Batches.with(input, into, elementType(type));
        return rekeyed(config.position() == null ? schema : Batches.with(schema, config.position(), Type.INTEGER));
    }

    private Type elementType(Type type) {
        if (type.kind() == Type.Kind.LIST) {
            return type.element();
        } else if (config.separator() != null && type.kind() != Type.Kind.ANY && type.kind() != Type.Kind.JSON) {
            return Type.TEXT;
        }
        return type.kind() == Type.Kind.ANY ? type : Type.ANY.fromJson();
    }

    /** The input's key only identifies a row together with a position that is never NULL. */
    private Schema rekeyed(Schema schema) {
        String position = config.position();
        if (position == null || !config.dropEmpty() || schema.key().isEmpty()) {
            return schema.withKey(List.of());
        }
        return schema.withKey(Stream.concat(
                        schema.key().stream(),
                        Stream.of(schema.field(schema.indexOf(position)).name()))
                .toList());
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        Column column = field.columnIn(batch, context);
        Made made = new Made(batch, elementType(column.type()), out);
        Faults faults = new Faults(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            made.start(row);
            addElements(column, row, made, faults);
            if (made.position == 0 && !config.dropEmpty() && faults.get(row) == null) {
                if (column.isAbsent(row)) {
                    made.elements.addAbsent();
                } else {
                    made.elements.addNull();
                }
                made.endRow();
            }
        }
        made.flush();
        faults.reject(batch, context);
    }

    private void addElements(Column column, int row, Made made, Faults faults) {
        Object whole = listOrText(column, row, faults);
        if (whole instanceof List<?> list) {
            list.forEach(made::add);
        } else if (config.separator() != null && whole instanceof String text && !text.isEmpty()) {
            TextFunctions.split(text, config.separator(), part -> made.add(config.trim() ? part.strip() : part));
        }
    }

    private @Nullable Object listOrText(Column column, int row, Faults faults) {
        Object value = column.get(row);
        if (value == null || value instanceof List) {
            return value;
        }
        boolean delimited = config.separator() != null && column.type().kind() != Type.Kind.JSON;
        Type type = delimited ? Type.TEXT : Type.list(Type.ANY);
        try {
            return delimited && value instanceof String
                    ? value
                    : context.conversion().convert(value, type);
        } catch (ValueException e) {
            String hint = delimited ? "" : ". For delimited text, set `separator`.";
            faults.add(row, Fault.ofValue(field.name(), value, type, e.getMessage() + hint));
            return null;
        }
    }

    /** The rows that one batch becomes, which leave in batches of bounded size. */
    private final class Made {
        private final Batch rest;
        private final BatchMaker out;
        private final ColumnBuilder elements;
        private final ColumnBuilder positions = new ColumnBuilder(Type.INTEGER);
        private final int[] sources = new int[MAX_ROWS];
        private long bytes;
        private long rowBytes;
        private int source;

        /** The place of the source row's last element so far; 0 if it has had none. */
        private int position;

        Made(Batch batch, Type type, BatchMaker out) {
            this.out = out;
            elements = new ColumnBuilder(type, batch.size());
            // A field that is replaced would otherwise be copied whole for each of its elements.
            rest = Batches.with(batch, into, Column.absent(Type.ANY, batch.size()));
        }

        void start(int row) {
            source = row;
            position = 0;
        }

        void add(@Nullable Object element) {
            Type type = elements.type();
            if (element instanceof String special && (TypeNames.isNumber(type) || TypeNames.isTemporal(type))) {
                elements.addSpecial(special);
            } else {
                elements.add(element);
            }
            position++;
            endRow();
        }

        void endRow() {
            sources[positions.size()] = source;
            if (position == 0) {
                positions.addNull();
            } else {
                positions.addPacked(position);
            }
            if (position <= 1) {
                rowBytes = sizeOf(source);
            }
            bytes += rowBytes;
            if (positions.size() == MAX_ROWS || bytes + elements.byteSize() >= Batch.FULL_BYTES) {
                flush();
            }
        }

        private long sizeOf(int row) {
            long size = 0;
            for (Column column : rest.columns()) {
                boolean holdsBytes =
                        TypeNames.holdsText(column.type()) || column.type().kind() == Type.Kind.BYTES;
                size += holdsBytes && column.isPacked(row) ? column.length(row) + Long.BYTES : Long.BYTES;
            }
            return size;
        }

        void flush() {
            Batch rows = Batches.with(rest.select(Arrays.copyOf(sources, positions.size())), into, elements.build());
            Column places = positions.build();
            if (config.position() != null) {
                rows = Batches.with(rows, config.position(), places);
            }
            out.add(rows.withColumns(rekeyed(rows.schema()), rows.columns()));
            bytes = 0;
        }
    }
}
