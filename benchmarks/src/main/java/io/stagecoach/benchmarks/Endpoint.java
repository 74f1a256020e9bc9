package io.stagecoach.benchmarks;

import static java.net.URLEncoder.encode;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.stagecoach.testservers.Database;

/** A PostgreSQL database at an address, which may be a proxy's, as words for {@code sh}. */
record Endpoint(Database database, String address) {
    Endpoint(Database database) {
        this(database, database.host() + ":" + database.port());
    }

    Endpoint at(String other) {
        return new Endpoint(database, other);
    }

    /** Runs the statements in one transaction. */
    String psql(String... statements) {
        StringBuilder command = new StringBuilder("psql -Xq -v ON_ERROR_STOP=1 " + uri());
        for (String statement : statements) {
            command.append(" -c ").append(quoted(statement));
        }
        return statements.length > 1 ? command + " -1" : command.toString();
    }

    String uri() {
        return quoted(url());
    }

    String jdbc() {
        return quoted("jdbc:" + url());
    }

    /** A value that depends on every field of a table or parenthesised query, but not on the order of its rows. */
    String checksum(String rows) {
        return requireNonNull(database.value("SELECT count(*) || ' rows, checksum '"
                + " || coalesce(sum(hash_record_extended(whole, 0)), 0) FROM " + rows + " AS whole"));
    }

    static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }

    private String url() {
        return ("postgresql://" + address + "/" + database.name() + "?user=" + encode(database.user(), UTF_8)
                        + "&password=" + encode(database.password(), UTF_8))
                .replace("+", "%20");
    }
}
