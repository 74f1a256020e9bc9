package io.stagecoach.greenplum.gpfdist;

import io.stagecoach.jdbc.dialect.SqlStates;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Reads what the server says when a {@link Pull} fails. */
final class PullFailures {
    private static final Pattern PLACE =
            Pattern.compile("(?m)^External table \\S+, line (\\d{1,18}) of [^\\s,]+(, column .*)?");
    private static final Pattern UNREACHABLE =
            Pattern.compile("connection with gpfdist failed|error when connecting to gpfdist|http response code"
                    + "|could not translate host name|hostname cannot be resolved");

    private PullFailures() {}

    /**
     * The same failure without the feed's path, and with its line told as COPY tells it. A constraint knows no line here,
     * so the refused row's values are kept in its place.
     */
    static SQLException reworded(SQLException failure, Feed feed) {
        ServerErrorMessage error = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        if (error == null) {
            return new SQLException(feed.mask(String.valueOf(failure.getMessage())), failure.getSQLState());
        }
        Matcher place = PLACE.matcher(String.valueOf(error.getWhere()));
        String detail = error.getDetail();
        String fields = field('S', error.getSeverity())
                + field('C', error.getSQLState())
                + field('M', error.getMessage())
                + field('D', detail == null ? null : detail.replaceFirst("^Failing row contains", "The row is"))
                + field(
                        'W',
                        place.find() ? place.group().replaceFirst(".*?(, line \\d+) of [^\\s,]+", "COPY feed$1") : null)
                + field('R', error.getRoutine())
                + field('t', error.getTable())
                + field('c', error.getColumn())
                + field('n', error.getConstraint());
        return new PSQLException(new ServerErrorMessage(feed.mask(fields)));
    }

    /** One field of the protocol's error message. */
    private static String field(char code, @Nullable String value) {
        return value == null ? "" : code + value + '\0';
    }

    /** Whether a segment found nothing at the address, or something else. */
    static boolean isUnreachable(SQLException failure) {
        return !SqlStates.isIn(failure, SqlStates.BAD_DATA, SqlStates.CONSTRAINT)
                && UNREACHABLE.matcher(String.valueOf(failure.getMessage())).find();
    }
}
