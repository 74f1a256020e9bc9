package io.stagecoach.greenplum.gpfdist;

import static java.util.Objects.requireNonNull;

import io.stagecoach.api.Context;
import io.stagecoach.api.Conversion;
import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.BulkPath;
import io.stagecoach.jdbc.dialect.RowSink;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One session's use of gpfdist: the role's rights, the listener, and the address that the segments are given. */
public final class Gpfdist implements BulkPath {
    /** A slow source is no reason for a segment to give up, and a host with no route is. */
    private static final String SETTINGS = "SELECT pg_catalog.set_config(name,"
            + " CASE name WHEN 'gpfdist_retry_timeout' THEN '15' ELSE '0' END, false) FROM pg_catalog.pg_settings"
            + " WHERE name IN ('gpfdist_retry_timeout', 'readable_external_table_timeout')";

    private final Session session;
    private final Context context;
    private final Address listen;
    private final Optional<Address> advertise;
    private @Nullable Listener listener;
    private @Nullable Address announced;
    private volatile boolean reached;

    public Gpfdist(Session session, String listen, Optional<String> advertise, Context context) {
        this.session = session;
        this.context = context;
        this.listen = Address.parse(listen, "listen");
        this.advertise = advertise.map(text -> Address.parse(text, "advertise"));
    }

    @Override
    public void check() throws SQLException {
        if (advertise.isEmpty() && listen.host().matches("[0.:\\[\\]]+")) {
            throw new StageException(
                            "bad-address",
                            listen.host() + " stands for every address of this machine. Name one, or tell the segments"
                                    + " which to use in `advertise`.")
                    .atOption("listen");
        }
        String missing = session.query(
                        "SELECT CASE WHEN NOT (rolsuper OR rolcreaterextgpfd) THEN 'ALTER ROLE ' || quote_ident(rolname)"
                                + " || ' CREATEEXTTABLE (type = ''readable'', protocol = ''gpfdist'')'"
                                + " WHEN NOT has_database_privilege(current_database(), 'TEMPORARY')"
                                + " THEN 'GRANT TEMPORARY ON DATABASE ' || quote_ident(current_database()) || ' TO '"
                                + " || quote_ident(rolname) ELSE '' END"
                                + " FROM pg_catalog.pg_roles WHERE rolname = current_user",
                        row -> row.getString(1))
                .get(0);
        if (!missing.isEmpty()) {
            throw new StageException(
                            "no-external-tables",
                            "the role may not make the temporary external tables that `load: gpfdist` needs. Leave"
                                    + " `load` out, or have a superuser run: " + missing)
                    .atOption("load");
        }
    }

    @Override
    public void open(boolean retrying) throws SQLException {
        reached = retrying;
        ServerSocket socket;
        try {
            socket = listen.bind();
        } catch (IOException e) {
            throw new StageException(
                            "cannot-listen",
                            "can't listen on " + listen + ": "
                                    + (e instanceof UnknownHostException ? "the name is unknown" : e.getMessage())
                                    + ". Give an address of this machine, with a free port for each writer.",
                            e)
                    .atOption("listen");
        }
        Address bound = Address.of(socket);
        listener = new Listener(socket);
        announced = advertise.map(given -> given.orPortOf(bound)).orElse(bound);
        session.execute(SETTINGS);
    }

    @Override
    public RowSink sink(Table table, Conversion conversion) throws SQLException {
        return new GpfdistSink(this, table, session.dialect().sink(session, table, conversion));
    }

    Session session() {
        return session;
    }

    Context context() {
        return context;
    }

    Listener listener() {
        return requireNonNull(listener);
    }

    Address announced() {
        return requireNonNull(announced);
    }

    /** Says that a statement has had all its rows, so that a later failure to connect is an outage. */
    void markReached() {
        reached = true;
    }

    boolean wasReached() {
        return reached;
    }

    @Override
    public void close() throws IOException {
        if (listener != null) {
            listener.close();
        }
    }
}
