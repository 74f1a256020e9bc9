package io.stagecoach.jdbc.connect;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.Secret;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Template;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.template.SqlTemplate;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens and keeps the session of one stage instance. Only {@link #cancel} may come from another thread. */
public final class Connector {

    private final String url;
    private final Dialer dialer;
    private List<String> fallbackUrls = List.of();
    private List<Template> setUp = List.of();
    private volatile boolean cancelled;
    private volatile @Nullable Session session;
    private @Nullable CompletableFuture<Optional<Session>> ahead;

    public Connector(
            String url,
            Optional<String> user,
            Optional<Secret> password,
            Optional<String> driver,
            Supplier<Map<String, ClassLoader>> drivers) {
        this.url = url;
        this.dialer = new Dialer(user, password, driver, drivers);
    }

    /** Has each session run these statements first. */
    public Connector settingUp(List<Template> statements) {
        setUp = statements;
        return this;
    }

    /** Tries these URLs, in order, when no connection can be had at the first. */
    public Connector fallingBackOn(List<String> urls) {
        fallbackUrls = urls;
        return this;
    }

    /** The session for describing and checking, where a server that can't be reached is blamed on the `url`. */
    public Session firstSession() {
        try {
            return session();
        } catch (RetryableException e) {
            throw new StageException("cannot-connect", String.valueOf(e.getMessage()), e).atOption("url");
        }
    }

    /** Starts the login on another thread. An installed driver waits its turn, since it may open a file of another stage. */
    public void logInAhead() {
        ahead = CompletableFuture.supplyAsync(
                () -> dialer.hasBuiltInDriver(url) ? Optional.of(connectToAny()) : Optional.empty(), login -> {
                    Thread thread = new Thread(login, "login");
                    thread.setDaemon(true);
                    thread.start();
                });
    }

    private Optional<Session> awaitLogin() {
        try {
            Optional<Session> made = ahead == null ? Optional.empty() : ahead.get();
            ahead = null;
            return made;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StageException("stopped", "the run was stopped", e);
        } catch (ExecutionException e) {
            ahead = null;
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    /** The session, which is opened if there is none. */
    public Session session() {
        Session open = session;
        if (open == null) {
            open = awaitLogin().orElseGet(this::connectToAny);
            session = open;
            if (cancelled) {
                throw new StageException("stopped", "the run was stopped");
            }
            setUp(open);
        }
        return open;
    }

    public void cancel() throws SQLException {
        cancelled = true;
        Session open = session;
        if (open != null) {
            open.cancel();
        }
    }

    /** Takes over another connector's session, in place of opening one. */
    public void adopt(Session other) {
        session = other;
    }

    /** Gives up the session, if there is one, without closing it. */
    @Nullable
    public Session release() {
        Session open = session;
        session = null;
        return open;
    }

    /** Closes the session, if there is one. */
    public void disconnect() throws SQLException {
        if (ahead != null) {
            CompletableFuture<Void> unused = ahead.thenAccept(made -> made.ifPresent(Connector::closeUnused));
            ahead = null;
        }
        Session open = release();
        if (open != null) {
            open.close();
        }
    }

    private static void closeUnused(Session late) {
        try {
            late.close();
        } catch (SQLException lost) {
            // It has done nothing, and nobody waits to hear.
        }
    }

    private void setUp(Session open) {
        try {
            for (Template statements : setUp) {
                for (Sql statement : SqlTemplate.statements(statements, open.syntax(), "session")) {
                    open.setUp(statement);
                }
            }
            if (!setUp.isEmpty()) {
                // A rollback would undo PostgreSQL's SET.
                open.commit();
            }
        } catch (SQLException e) {
            throw open.failure("`session` failed", "session", e);
        }
    }

    private Session connectToAny() {
        String next = url;
        for (String fallback : fallbackUrls) {
            try {
                return dialer.connect(next);
            } catch (RetryableException | StageException unreachable) {
                next = fallback;
            }
        }
        return dialer.connect(next);
    }
}
