package io.stagecoach.jdbc.dialect;

import java.sql.SQLException;
import java.sql.Savepoint;

/** The savepoints that a session sets before rows that may be refused, one at a time. */
public final class Marks {
    private final Session session;
    private boolean spent;
    private long releases;

    Marks(Session session) {
        this.session = session;
    }

    /** No other savepoint may be in use. */
    public Savepoint set() throws SQLException {
        boolean left = spent;
        spent = false;
        return session.dialect().mark(session, left);
    }

    /** Gives a mark up, once the server has answered for its rows. */
    public void release(Savepoint mark) throws SQLException {
        releases++;
        spent = session.dialect().releasesLate();
        if (!spent) {
            session.dialect().release(session.connection(), mark);
        }
    }

    /** How many have been given up. */
    public long releases() {
        return releases;
    }

    void transactionEnds() {
        spent = false;
    }
}
