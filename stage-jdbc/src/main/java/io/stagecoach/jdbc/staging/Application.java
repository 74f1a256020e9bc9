package io.stagecoach.jdbc.staging;

import io.stagecoach.jdbc.dialect.Refusal;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.dialect.Unmatched;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Objects;
import java.util.Optional;

/**
 * Applies gathered rows once. It first tries them all together. If a row is refused, it goes round by round: a query
 * sets aside the rows that are sure to be refused, and what is still refused is found by halving.
 */
final class Application {
    private final Session session;
    private final StagedTable target;
    private final Workspace workspace;
    private final GatheringSink.Gathered gathered;
    private final boolean toTheEnd;
    private final SetStatements statements;
    private final Rounds rounds;
    private Unmatched unmatched = Unmatched.NONE;
    private long refused;

    /** Statements that stand or fall together. */
    @FunctionalInterface
    private interface Attempt {
        Unmatched run() throws SQLException;
    }

    Application(
            Session session,
            StagedTable target,
            Workspace workspace,
            GatheringSink.Gathered gathered,
            boolean toTheEnd) {
        this.session = session;
        this.target = target;
        this.workspace = workspace;
        this.gathered = gathered;
        this.toTheEnd = toTheEnd;
        this.statements = new SetStatements(session, target, workspace, gathered.shapes());
        this.rounds = new Rounds(session, target, workspace);
    }

    Unmatched run() throws SQLException {
        if (attempt(this::applyAll).isEmpty()) {
            return unmatched;
        }
        for (Round round : rounds.divide(gathered, false)) {
            // A condition that fails for some row is left to the search.
            attempt(() -> {
                refused += new Screen(session, target, workspace, gathered, round).setAside();
                return Unmatched.NONE;
            });
            settle(round);
        }
        return unmatched;
    }

    boolean refusedAny() {
        return refused > 0;
    }

    private Unmatched applyAll() throws SQLException {
        Unmatched all = Unmatched.NONE;
        for (Round round : rounds.divide(gathered, target.takesAnyValue())) {
            all = all.plus(statements.apply(round));
        }
        return all;
    }

    private void settle(Round round) throws SQLException {
        Optional<Refusal> refusal =
                refusedAny() && !toTheEnd ? Optional.empty() : attempt(() -> statements.apply(round));
        if (refusal.isEmpty()) {
            return;
        }
        if (round.end() - round.first() == 1) {
            refused++;
            session.execute(Sql.of(
                    "INSERT INTO " + workspace.refused + " VALUES (?, ?, NULLIF(?, ''))",
                    round.first(),
                    refusal.get().reason(),
                    Objects.toString(refusal.get().column(), "")));
            return;
        }
        workspace.index();
        long middle = (round.first() + round.end()) >>> 1;
        settle(round.between(round.first(), middle));
        settle(round.between(middle, round.end()));
    }

    private Optional<Refusal> attempt(Attempt attempt) throws SQLException {
        Savepoint savepoint = session.connection().setSavepoint();
        Optional<Refusal> refusal = Optional.empty();
        try {
            unmatched = unmatched.plus(attempt.run());
        } catch (SQLException e) {
            refusal = Optional.of(session.refusal(e));
            session.connection().rollback(savepoint);
        }
        session.connection().releaseSavepoint(savepoint);
        return refusal;
    }
}
