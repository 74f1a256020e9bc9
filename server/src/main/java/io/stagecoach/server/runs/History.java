package io.stagecoach.server.runs;

import io.stagecoach.server.wire.Wire;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The runs that there have been. A run is in it before any of its rows move. */
public final class History {
    private final Database database;
    private final Duration keepFor;
    private final int keepRuns;
    private final AtomicLong lastId;

    /** What is kept of a run beside its summary, as the API's JSON. */
    public enum Part {
        DETAIL,
        REPORT,
        THROUGHPUT,
        ERRORS
    }

    /**
     * A run that the server did not see to its end.
     *
     * @param request null if it can't be resumed
     */
    record Unfinished(
            RunView run, boolean stopAsked, @Nullable Request request) {}

    /** @param keepRuns how many to keep of each pipeline */
    public History(Database database, Duration keepFor, int keepRuns) {
        this.database = database;
        this.keepFor = keepFor;
        this.keepRuns = keepRuns;
        this.lastId = new AtomicLong(database.query("select max(seq) from sqlite_sequence", row -> row.getLong(1))
                .get(0));
    }

    long nextId() {
        return lastId.incrementAndGet();
    }

    /** Adds a run. If it resumes another, it takes over from that in the same step. */
    void add(RunView run, @Nullable Request resumeWith) {
        database.transaction(() -> {
            database.update(
                    "insert into runs (id, pipeline, status, started, request, run) values (?, ?, ?, ?, ?, ?)",
                    run.id(),
                    run.pipeline(),
                    run.status().name(),
                    run.started().toEpochMilli(),
                    resumeWith == null ? null : Wire.write(resumeWith),
                    Wire.write(run));
            database.update("update runs set request = null where id = ?", run.resumes());
            database.update(
                    "delete from runs where pipeline = ?1 and status <> 'RUNNING' and request is null"
                            + " and id <= (select id from runs where pipeline = ?1 order by id desc limit 1 offset ?2)",
                    run.pipeline(),
                    keepRuns);
        });
    }

    void allowResume(long id, Request request) {
        database.update("update runs set request = ? where id = ? and status = 'RUNNING'", Wire.write(request), id);
    }

    /** Records how far runs have come, which is all that is known of them if the server is killed. */
    void advance(List<RunView> runs) {
        database.transaction(() -> runs.forEach(run -> database.update(
                "update runs set run = ? where id = ? and status = 'RUNNING'", Wire.write(run), run.id())));
    }

    void askToStop(long id) {
        database.update("update runs set stop_asked = 1 where id = ?", id);
    }

    /** Records how a run ended. Only one that was interrupted stays to be resumed. */
    void end(RunView run, Map<Part, String> parts, boolean toResume) {
        database.transaction(() -> {
            database.update(
                    "update runs set status = ?, run = ?, request = iif(?, request, null) where id = ?",
                    run.status().name(),
                    Wire.write(run),
                    toResume,
                    run.id());
            parts.forEach((part, json) ->
                    database.update("insert or replace into parts values (?, ?, ?)", run.id(), part.name(), json));
        });
    }

    List<Unfinished> unfinished() {
        return database.query(
                "select run, stop_asked, request from runs where status = 'RUNNING' or request is not null order by id",
                row -> new Unfinished(
                        viewIn(row),
                        row.getBoolean(2),
                        row.getString(3) == null ? null : Wire.read(row.getString(3), Request.class)));
    }

    Optional<RunView> find(long id) {
        return database.query("select run from runs where id = ?", History::viewIn, id).stream()
                .findFirst();
    }

    Optional<String> part(long id, Part part) {
        return database
                .query("select json from parts where run = ? and name = ?", row -> row.getString(1), id, part.name())
                .stream()
                .findFirst();
    }

    /** The newest first. */
    List<RunView> page(@Nullable String pipeline, RunView.@Nullable Status status, long before, int limit) {
        return database.query(
                "select run from runs where id < ?1 and " + (pipeline == null ? "?2 is null" : "pipeline = ?2")
                        + " and (?3 is null or status = ?3) order by id desc limit ?4",
                History::viewIn,
                before,
                pipeline,
                status == null ? null : status.name(),
                limit);
    }

    /** Forgets the runs that are too old. */
    public void prune(Instant now) {
        database.update(
                "delete from runs where started < ? and status <> 'RUNNING' and request is null",
                now.minus(keepFor).toEpochMilli());
    }

    public boolean works() {
        try {
            return page(null, null, Long.MAX_VALUE, 1).size() <= 1;
        } catch (IllegalStateException e) {
            return false;
        }
    }

    private static RunView viewIn(ResultSet row) throws SQLException {
        return Wire.read(row.getString(1), RunView.class);
    }
}
