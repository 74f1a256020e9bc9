package rows;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Secret;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.postgresql.ds.PGSimpleDataSource;

/** Reads the benchmark's table through plain JDBC and the row API. */
@Stage(name = "row-jdbc")
public final class JdbcRows implements Source {
    public record Config(String url, String user, Secret password, String table) {}

    private final Config config;
    private Connection connection;
    private ResultSet rows;

    public JdbcRows(Config config) {
        this.config = config;
    }

    @Override
    public void open(Dataset dataset, Split split) throws SQLException {
        PGSimpleDataSource database = new PGSimpleDataSource();
        database.setUrl(config.url());
        // Has the server send binary values from the first row on.
        database.setPrepareThreshold(-1);
        connection = database.getConnection(config.user(), config.password().reveal());
        connection.setAutoCommit(false);
        Statement query = connection.createStatement();
        query.setFetchSize(4096);
        rows = query.executeQuery("SELECT * FROM " + query.enquoteIdentifier(config.table(), true));
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) throws SQLException {
        for (int count = 0; count < batchSize; count++) {
            if (!rows.next()) {
                out.noMoreData();
                break;
            }
            out.add()
                    .set("id", rows.getLong(1))
                    .set("customer_id", rows.getInt(2))
                    .set("status", rows.getString(3))
                    .set("amount", rows.getBigDecimal(4))
                    .set("ratio", rows.getDouble(5))
                    .set("ok", rows.getBoolean(6))
                    .set("created_at", rows.getObject(7, LocalDateTime.class))
                    .set("ship_date", rows.getObject(8, LocalDate.class))
                    .set("name", rows.getString(9))
                    .set("note", rows.getString(10));
        }
        return offset;
    }

    @Override
    public void close() throws SQLException {
        if (connection != null) {
            connection.close();
        }
    }
}
