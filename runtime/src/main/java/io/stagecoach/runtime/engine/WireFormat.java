package io.stagecoach.runtime.engine;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Column;
import io.stagecoach.api.EncodedRows;
import io.stagecoach.api.ExtendedRows;
import io.stagecoach.api.Field;
import io.stagecoach.api.PortableRows;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.runtime.isolation.Crossing;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.runtime.state.BatchFormat;
import io.stagecoach.runtime.state.ByteSink;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Batches on their way between two processes of a cluster. Rows that are {@link PortableRows} stay undecoded. */
final class WireFormat {
    private static final byte COLUMNS = 0;
    private static final byte PORTABLE = 1;
    private static final byte EXTENDED = 2;

    private final Map<String, Library> libraries;

    WireFormat(Map<String, Library> libraries) {
        this.libraries = libraries;
    }

    void write(Batch batch, ByteSink out) {
        EncodedRows encoded = batch.encoded().orElse(null);
        Optional<Library> owner = ownerOf(encoded instanceof ExtendedRows extended ? extended.first() : batch);
        if (encoded == null || owner.isEmpty()) {
            out.putByte(COLUMNS);
            BatchFormat.write(batch, out);
            return;
        }
        out.putByte(encoded instanceof PortableRows ? PORTABLE : EXTENDED);
        Crossing.write(Schema.class, batch.schema(), out);
        // The added columns, if any, carry the batch's key, origin and operations.
        List<Column> added = encoded instanceof ExtendedRows extended ? extended.added() : List.of();
        List<Field> fields = batch.schema().fields();
        BatchFormat.write(
                batch.withColumns(Schema.of(fields.subList(fields.size() - added.size(), fields.size())), added), out);
        if (encoded instanceof PortableRows rows) {
            Crossing.write(String.class, owner.get().id(), out);
            Crossing.write(String.class, rows.getClass().getName(), out);
            rows.writeTo(out.room(rows.portableSize()));
        } else {
            write(((ExtendedRows) encoded).first(), out);
        }
    }

    private Optional<Library> ownerOf(Batch batch) {
        return batch.encoded()
                .filter(PortableRows.class::isInstance)
                .flatMap(rows -> libraries.values().stream()
                        .filter(library ->
                                library.loader().equals(rows.getClass().getClassLoader()))
                        .findFirst());
    }

    Batch read(ByteBuffer in) {
        byte form = in.get();
        if (form == COLUMNS) {
            return BatchFormat.read(in, Long.MAX_VALUE);
        }
        Schema schema = (Schema) requireNonNull(Crossing.read(Schema.class, in));
        Batch rest = BatchFormat.read(in, Long.MAX_VALUE);
        EncodedRows rows = form == PORTABLE ? readPortable(schema, in) : new ExtendedRows(read(in), rest.columns());
        return rest.withEncoded(schema, rows);
    }

    private EncodedRows readPortable(Schema schema, ByteBuffer in) {
        Library library = requireNonNull(libraries.get(Crossing.read(String.class, in)));
        String name = String.valueOf(Crossing.read(String.class, in));
        try {
            return Class.forName(name, false, library.loader())
                    .asSubclass(PortableRows.class)
                    .getConstructor(Schema.class, ByteBuffer.class)
                    .newInstance(schema, in);
        } catch (ReflectiveOperationException e) {
            throw new StageException("library-broken", name + " can't be made from a schema and its bytes", e);
        }
    }
}
