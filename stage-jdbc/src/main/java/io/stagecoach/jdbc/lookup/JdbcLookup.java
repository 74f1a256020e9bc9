package io.stagecoach.jdbc.lookup;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Column;
import io.stagecoach.api.ColumnBuilder;
import io.stagecoach.api.Context;
import io.stagecoach.api.Default;
import io.stagecoach.api.Inputs;
import io.stagecoach.api.Keys;
import io.stagecoach.api.Operation;
import io.stagecoach.api.Processor;
import io.stagecoach.api.Range;
import io.stagecoach.api.Row;
import io.stagecoach.api.Schema;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Stage;
import io.stagecoach.api.Tuning;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.naming.Names;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds to each row the columns of the table's row that has its keys, as the database compares them. */
@Stage(name = "jdbc-lookup")
public final class JdbcLookup implements Processor {
    private static final Duration LOCK_WAIT = Duration.ofSeconds(60);

    /**
     * @param url the JDBC URL, such as {@code jdbc:postgresql://host/database} or {@code jdbc:mysql://host/database}
     * @param user the role to connect as
     * @param password its password
     * @param table the table or view to look in, as {@code name} or {@code schema.name}
     * @param keys the fields to match: names that the table has too, or a map from fields to columns
     * @param fields the columns to add: their names, or a map from new fields to columns
     * @param onMiss what becomes of a row that matches nothing
     * @param defaults the values, by field, that a row without a match gets in place of NULL
     * @param onSeveral what becomes of a row that has several matches
     * @param orderBy the columns that decide which match is the first, each perhaps followed by desc
     * @param cacheSize how many keys each lane remembers
     * @param cacheFor how long an answer may be used, at most
     * @param driver the jar or folder in {@code drivers/} to connect with, even if a driver is built in
     */
    public record Config(
            String url,
            @Tuning Optional<String> user,
            Optional<Secret> password,
            String table,
            Keys keys,
            Keys fields,
            @Default("keep") OnMiss onMiss,
            Map<String, String> defaults,
            @Default("first") OnSeveral onSeveral,
            List<String> orderBy,
            @Tuning @Default("250000") @Range(min = 0) int cacheSize,
            @Tuning @Default("60s") Duration cacheFor,
            Optional<String> driver) {
        public Config {
            if (keys.own().isEmpty() || fields.own().isEmpty()) {
                throw new IllegalArgumentException("`keys` and `fields` each need at least one name");
            }
            if (Set.copyOf(fields.own()).size() < fields.own().size()) {
                throw new IllegalArgumentException("`fields` names a field twice");
            }
            if (!defaults.isEmpty() && onMiss != OnMiss.KEEP) {
                throw new IllegalArgumentException("`defaults` are for rows that are kept, so leave `onMiss` out");
            }
        }
    }

    /** What becomes of a row that matches nothing. */
    public enum OnMiss {
        KEEP,
        DROP,
        ERROR
    }

    /** What becomes of a row that has several matches. */
    public enum OnSeveral {
        FIRST,
        ERROR
    }

    private final Config config;
    private final Context context;
    private final Connector connector;
    private @Nullable Asker asker;
    private @Nullable Plan plan;
    private boolean knowsInput;

    public JdbcLookup(Config config, Context context) {
        this.config = config;
        this.context = context;
        this.connector =
                new Connector(config.url(), config.user(), config.password(), config.driver(), context::drivers);
    }

    @Override
    public Schema describe(Inputs inputs, String output) throws SQLException {
        Schema input = inputs.main().schema();
        Names.require(input, config.keys().own(), "keys");
        Session session = connector.firstSession();
        try {
            return Names.extend(
                    input, Plan.of(session, config, context.conversion()).added(), "fields");
        } catch (SQLException e) {
            throw session.failure("can't look the table up", "table", e);
        } finally {
            connector.disconnect();
        }
    }

    @Override
    public void open(Inputs inputs) {
        knowsInput = inputs.main().schema().isKnown();
        Session session = connector.session();
        try {
            session.dialect().locks(session).limitWaits(LOCK_WAIT);
            session.commit();
            plan = Plan.of(session, config, context.conversion());
            asker = new Asker(session, plan, config, context);
            session.rollback();
        } catch (SQLException e) {
            throw session.failure("can't look the table up", "table", e);
        }
    }

    @Override
    public void process(Batch batch, BatchMaker out) {
        Plan found = requireNonNull(plan);
        Schema schema = Names.extend(batch.schema(), found.added(), "fields");
        if (!knowsInput) {
            expectKeys(batch);
        }
        Answer[] answers = requireNonNull(asker).answer(batch);
        int[] kept = new int[batch.size()];
        int count = 0;
        long misses = 0;
        for (int row = 0; row < answers.length; row++) {
            misses += answers[row] instanceof Answer.Miss ? 1 : 0;
            if (answers[row] instanceof Answer.Match || keeps(batch.row(row), answers[row])) {
                kept[count++] = row;
            }
        }
        if (misses > 0) {
            context.count("misses", misses);
        }
        Batch passed = count == batch.size() ? batch : batch.select(Arrays.copyOf(kept, count));
        List<Column> columns = new ArrayList<>();
        for (int field = 0; field < found.added().size(); field++) {
            ColumnBuilder values = new ColumnBuilder(found.added().get(field).type(), count);
            for (int index = 0; index < count; index++) {
                if (answers[kept[index]] instanceof Answer.Match match) {
                    values.add(match.values().get(field), match.row());
                } else if (leavesKeyAlone(batch.row(kept[index]))) {
                    values.addAbsent();
                } else {
                    values.add(found.defaults().get(field), 0);
                }
            }
            columns.add(values.build());
        }
        out.add(passed.withAdded(schema, columns));
    }

    /** A misspelt key would make every row a miss. Deletes often hold only their own keys, and so prove nothing. */
    private void expectKeys(Batch batch) {
        boolean onlyDeletes =
                IntStream.range(0, batch.size()).allMatch(row -> batch.operation(row) == Operation.DELETE);
        for (String key : config.keys().own()) {
            if (!onlyDeletes || batch.schema().indexOf(key) >= 0) {
                context.expectField(key, "keys", batch.schema());
            }
        }
    }

    /** A change that lacks a key does not change it, so it must not change the added fields either. */
    private boolean leavesKeyAlone(Row row) {
        return row.operation() != Operation.INSERT
                && !config.keys().own().stream().allMatch(row::has);
    }

    /** Whether a row without a match goes on. If not, it has been rejected or is dropped. */
    private boolean keeps(Row row, Answer answer) {
        String first = config.keys().own().get(0);
        if (answer instanceof Answer.Fault fault) {
            context.reject(row, fault.code(), config.keys().own().get(fault.key()), fault.message());
            return false;
        }
        if (config.onMiss() == OnMiss.ERROR) {
            context.reject(
                    row,
                    "no-match",
                    first,
                    "no row of " + config.table() + " has its "
                            + String.join(", ", config.keys().own()));
        }
        return config.onMiss() == OnMiss.KEEP;
    }

    @Override
    public void cancel() throws SQLException {
        connector.cancel();
    }

    @Override
    public void close() throws SQLException {
        connector.disconnect();
    }
}
