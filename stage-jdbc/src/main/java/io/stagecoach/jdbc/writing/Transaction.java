package io.stagecoach.jdbc.writing;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Checkpoint;
import io.stagecoach.api.Context;
import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.jdbc.checkpoint.CheckpointWriter;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.load.TableWriter;
import io.stagecoach.jdbc.naming.Survey;
import io.stagecoach.jdbc.template.SqlTemplate;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The transactions of one connection: its members' rows, their stages' statements, and the checkpoints. */
final class Transaction {
    private final Session session;
    private final List<Member> members = new ArrayList<>();

    /** The options of each stage that has a member, by its id. */
    private final Map<String, TargetConfig> stages = new LinkedHashMap<>();

    /** The members that may still keep rows. */
    private final Set<Member> unflushed = new LinkedHashSet<>();

    private @Nullable CheckpointWriter checkpoints;
    private @Nullable Member speaker;
    private boolean replaced;
    private Survey survey;

    /** Whether rows or the user's statements have been sent. */
    private boolean hasWork;

    Transaction(Survey survey, TargetConfig config) {
        this.session = survey.session();
        this.survey = survey;
        try {
            session.dialect().locks(session).limitWaits(config.lockTimeout());
            if (config.writers() > 1) {
                session.dialect().locks(session).admitOtherWriters();
            }
        } catch (SQLException e) {
            throw session.failure("can't limit the wait for locks", null, e);
        }
    }

    static void checkStatements(Session session, TargetConfig config) throws SQLException {
        statements(session, config.before(), "before");
        statements(session, config.after(), "after");
    }

    /** Adds a load, after its stage's `before`. The checkpoints go by the first. */
    Member join(Intake intake, Context context) {
        try {
            if (stages.putIfAbsent(context.stageId(), intake.config()) == null
                    && !intake.load().resumed()) {
                shaper(intake, context).precede();
                for (Sql statement : statements(session, intake.config().before(), "before")) {
                    hasWork = true;
                    session.execute(statement);
                    survey = new Survey(session);
                }
            }
        } catch (SQLException e) {
            throw session.failure("`before` failed", "before", e);
        }
        Member member = new Member(session, shaper(intake, context), intake, context);
        if (checkpoints == null) {
            checkpoints = new CheckpointWriter(session, member.table().name(), intake.load(), context);
        }
        members.add(member);
        return member;
    }

    private TableShaper shaper(Intake intake, Context context) {
        return new TableShaper(survey, () -> hasWork, intake, context);
    }

    void write(Member member, Batch batch) {
        handTo(member);
        unflushed.add(member);
        member.write(batch);
    }

    void flush(Member member) {
        handTo(member);
        long releases = session.marks().releases();
        member.run(TableWriter::flush);
        unflushed.remove(member);
        boolean hasJustAnswered = session.marks().releases() > releases;
        if (member == members.get(0) && !hasJustAnswered) {
            requireNonNull(checkpoints).requireConnection();
        }
    }

    /** Frees the session for a member, once the rows that came before its own are where it might see them. */
    private void handTo(Member next) {
        hasWork = true;
        replaceOnce();
        if (speaker != null && speaker != next) {
            speaker.run(TableWriter::pause);
            for (Member earlier : List.copyOf(unflushed)) {
                if (earlier != next && !earlier.isApartFrom(next)) {
                    earlier.run(TableWriter::flush);
                    unflushed.remove(earlier);
                }
            }
        }
        speaker = next;
    }

    /** Tables come before those whose foreign keys point at them, so they are emptied last to first. */
    private void replaceOnce() {
        if (replaced) {
            return;
        }
        replaced = true;
        Set<TableName> emptied = new HashSet<>();
        for (int index = members.size() - 1; index >= 0; index--) {
            Replacement replacement = members.get(index).replacement().orElse(null);
            if (replacement != null) {
                members.get(index).run(writer -> replacement.delete(emptied));
                if (replacement.isWhole()) {
                    emptied.add(replacement.table());
                }
            }
        }
    }

    void commit(Checkpoint checkpoint) throws SQLException {
        Epilogue epilogue = new Epilogue(session);
        try {
            if (checkpoint.last()) {
                members.forEach(Member::finish);
            }
            // The checkpoint goes in first: on some databases a statement of `after` commits by itself.
            requireNonNull(checkpoints).append(checkpoint);
            if (checkpoint.last()) {
                epilogue.run(afterStatements(), !members.get(0).table().has(Table.Trait.NON_TRANSACTIONAL));
            }
            session.resolveToCommit();
        } catch (SQLException | RetryableException e) {
            // A cancel closes the connection, which can look like an outage, although no COMMIT was sent.
            if (session.isCancelled() && !epilogue.mayHaveCommitted()) {
                throw new StageException("cancelled", "the load was cancelled before its commit", e);
            }
            throw e;
        }
        checkpoints.commit();
        members.forEach(Member::committed);
        checkpoints.committed(checkpoint);
    }

    private List<Sql> afterStatements() throws SQLException {
        List<Sql> all = new ArrayList<>();
        for (TargetConfig config : stages.values()) {
            all.addAll(statements(session, config.after(), "after"));
        }
        return all;
    }

    private static List<Sql> statements(Session session, Optional<Template> sql, String option) throws SQLException {
        return sql.isEmpty() ? List.of() : SqlTemplate.statements(sql.get(), session.syntax(), option);
    }
}
