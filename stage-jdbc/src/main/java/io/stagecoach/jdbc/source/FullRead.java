package io.stagecoach.jdbc.source;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Schema;
import io.stagecoach.jdbc.dialect.Sql;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads all of a slice, once. Its offset is the key of a row that it has delivered. */
final class FullRead implements SplitRead {
    private final Lease lease;
    private final Slice slice;
    private final Schema schema;
    private final Ordering key;
    private @Nullable Scan scan;

    FullRead(Lease lease, Slice slice, Schema schema, Conversion conversion) {
        this.lease = lease;
        this.slice = slice;
        this.schema = schema;
        this.key = Ordering.of(schema, slice.key(), conversion);
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) throws SQLException {
        if (scan == null) {
            List<Sql> conditions = slice.conditions(lease.session(), key.conversion());
            scan = key.fields().isEmpty()
                    ? lease.scanAll(slice, schema, conditions, key)
                    : lease.scan(
                            lease.selection(),
                            schema,
                            conditions,
                            key,
                            offset.isStart() ? List.of() : key.pointOf(offset));
        }
        Scan.Part part = scan.next(batchSize);
        if (part == null) {
            lease.release();
            out.noMoreData();
            return offset;
        }
        out.add(part.batch());
        return part.end().isEmpty() ? offset : key.offsetOf(part.end());
    }
}
