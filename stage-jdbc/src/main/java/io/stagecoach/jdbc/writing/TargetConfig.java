package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Range;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Spelling;
import io.stagecoach.api.Template;
import io.stagecoach.api.Tuning;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.OnDuplicate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The options of a database target.
 *
 * @param url the JDBC URL, such as {@code jdbc:postgresql://host/database} or {@code jdbc:mysql://host/database}
 * @param user the role to connect as
 * @param password its password
 * @param table the table to write, as {@code name} or {@code schema.name}; ${table} stands for the source's table
 * @param operation what to do with every row; by default each row's own operation
 * @param keys the fields by which a change finds its row; by default the table's primary key, else the input's
 * @param mode whether rows go in bulk, or one statement each
 * @param create whether to make the table if it is missing, from the input's types, nullability and key
 * @param distributedBy the fields by which Greenplum spreads a table that is created; by default its key, else none
 * @param requireEmpty whether to refuse a table that already holds rows
 * @param replace whether the rows take the place of those in the table, or in a slice of it
 * @param newFields what to do about a field that the table has no column for; auto adds one if the run made the table from its first rows, and else fails
 * @param before SQL to run before the first row, in the load's transaction
 * @param after SQL to run after the last row, in the load's transaction
 * @param lockTimeout how long to wait for a lock, before the run rolls back and tries again
 * @param writers how many connections load the table at once; more than one commit as they go
 * @param load how rows in bulk reach Greenplum: by COPY through its coordinator, or fetched by its segments
 * @param listen for gpfdist, this machine's address to serve on: {@code host}, {@code host:port} or {@code host:first-last}
 * @param advertise the {@code host} or {@code host:port} by which the segments reach {@code listen}, if that differs
 * @param columns the column for each field, by position and whatever its name; {@code *} stands for all, in order
 * @param onDuplicate what an insert does when a unique key already holds its value; for MySQL and MariaDB
 * @param coerce makes values fit their columns by looser rules than the usual, exact ones
 * @param session statements that each connection runs first
 * @param afterCommit SQL to run once the rows are committed, each statement in a transaction of its own
 * @param driver the jar or folder in {@code drivers/} to connect with, even if a driver is built in
 */
public record TargetConfig(
        String url,
        @Tuning Optional<String> user,
        Optional<Secret> password,
        String table,
        Optional<Operation> operation,
        Optional<Keys> keys,
        @Tuning @Default("batch") Mode mode,
        @Tuning boolean create,
        @Tuning List<String> distributedBy,
        boolean requireEmpty,
        Optional<Replace> replace,
        @Default("auto") NewFields newFields,
        Optional<Template> before,
        Optional<Template> after,
        @Tuning @Default("60s") Duration lockTimeout,
        @Tuning @Default("1") @Range(min = 1, max = 64) int writers,
        @Tuning @Default("copy") Transport load,
        @Tuning Optional<String> listen,
        @Tuning Optional<String> advertise,
        List<String> columns,
        @Default("reject") OnDuplicate onDuplicate,
        Optional<Coerce> coerce,
        List<Template> session,
        Optional<Template> afterCommit,
        Optional<String> driver) {
    public TargetConfig {
        if (!columns.isEmpty() && (create || newFields == NewFields.IGNORE || newFields == NewFields.ADD)) {
            throw new IllegalArgumentException("`columns` goes with neither `create` nor `newFields`");
        }
        if (onDuplicate != OnDuplicate.REJECT
                && (mode == Mode.RECORD || operation.orElse(Operation.INSERT) != Operation.INSERT)) {
            throw new IllegalArgumentException(
                    "`onDuplicate` is for inserts in batches, so leave `operation` and `mode` out");
        }
        if (replace.isPresent() && operation.orElse(Operation.INSERT) != Operation.INSERT) {
            throw new IllegalArgumentException("`replace` takes only inserts, so leave `operation` out");
        }
        if (load == Transport.GPFDIST && listen.isEmpty()) {
            throw new IllegalArgumentException(
                    "`load: gpfdist` needs `listen`, an address of this machine that the segments can reach");
        }
    }

    /** A connector that has no session yet. */
    Connector connector(Context context) {
        return new Connector(url, user, password, driver, context::drivers).settingUp(session);
    }

    /** How rows are sent. Both leave the same table and the same error rows. */
    public enum Mode {
        BATCH,
        RECORD
    }

    /** How rows in bulk reach Greenplum. Both leave the same table and the same error rows. */
    public enum Transport {
        COPY,
        GPFDIST
    }

    /**
     * @param where a condition in SQL that names the slice; by default the whole table
     * @param allowEmpty whether an input with no rows may leave the table or the slice empty
     */
    public record Replace(Optional<Template> where, boolean allowEmpty) {}

    /**
     * @param timeZone the zone of the table's zoneless times; by default the pipeline's
     * @param text how times and bytes are spelled where they meet text
     * @param round whether a fraction is rounded for a column of whole numbers
     * @param emptyAsNull whether empty text is NULL in a column of numbers, rather than an error row
     */
    public record Coerce(
            Optional<String> timeZone,
            Spelling text,
            boolean round,
            @Default("true") boolean emptyAsNull) {}

    /** What to do about a field that has no column. */
    public enum NewFields {
        AUTO,
        FAIL,
        IGNORE,
        ADD
    }
}
