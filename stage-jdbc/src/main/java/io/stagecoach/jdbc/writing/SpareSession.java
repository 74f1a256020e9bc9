package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Context;
import io.stagecoach.jdbc.connect.Connector;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.naming.Survey;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The session in which a target was checked, left for its first writer, which so needs no login of its own. */
final class SpareSession {
    private static final String SHARED_NAME = "spare session";

    /** Instances can share only text, so a writer finds the session here, by a name. One in another process finds none. */
    private static final Map<String, Survey> LEFT = new ConcurrentHashMap<>();

    private final Context context;
    private @Nullable String name;

    SpareSession(Context context) {
        this.context = context;
    }

    /**
     * Takes the run instance's session, unless it has none or that is lost.
     *
     * @param checked what the check has learnt, if that still holds
     */
    void leave(Connector connector, @Nullable Survey checked) throws SQLException {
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
        LEFT.put(name, checked != null && checked.session() == session ? checked.ofLocated() : new Survey(session));
        context.share(SHARED_NAME, name);
    }

    /** Gives a writer's connector the session, unless another writer has it, and returns what is known in it. */
    Optional<Survey> passTo(Connector connector) {
        Optional<Survey> left =
                Optional.ofNullable(LEFT.remove(context.shared(SHARED_NAME).orElse("")));
        left.ifPresent(survey -> connector.adopt(survey.session()));
        return left;
    }

    /** Closes the session that this instance left, if no writer took it. */
    void close() throws SQLException {
        Survey left = name == null ? null : LEFT.remove(name);
        if (left != null) {
            left.session().close();
        }
    }
}
