package io.stagecoach.jdbc;

import io.stagecoach.api.Context;
import io.stagecoach.jdbc.dialect.Session;
import java.sql.SQLException;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The session in which a target was checked, left for its first writer, which so needs no login of its own. */
final class SpareSession {
    private static final String SHARED_NAME = "spare session";

    /** Instances can share only text, so a writer finds the session here, by a name. One in another process finds none. */
    private static final Map<String, Session> LEFT = new ConcurrentHashMap<>();

    private final Context context;
    private @Nullable String name;

    SpareSession(Context context) {
        this.context = context;
    }

    /** Takes the run instance's session, if it has one that still answers. */
    void leave(Connector connector) throws SQLException {
        close();
        Session session = connector.release();
        if (session == null) {
            return;
        }
        try {
            session.rollback();
        } catch (SQLException lost) {
            session.close();
            return;
        }
        name = UUID.randomUUID().toString();
        LEFT.put(name, session);
        context.share(SHARED_NAME, name);
    }

    /** Gives a writer's connector the session, unless another writer has it. */
    void passTo(Connector connector) {
        Session session = LEFT.remove(context.shared(SHARED_NAME).orElse(""));
        if (session != null) {
            connector.adopt(session);
        }
    }

    /** Closes the session that this instance left, if no writer took it. */
    void close() throws SQLException {
        Session session = name == null ? null : LEFT.remove(name);
        if (session != null) {
            session.close();
        }
    }
}
