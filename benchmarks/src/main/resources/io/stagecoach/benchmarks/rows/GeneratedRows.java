package rows;

import io.stagecoach.api.BatchMaker;
import io.stagecoach.api.Dataset;
import io.stagecoach.api.Offset;
import io.stagecoach.api.Source;
import io.stagecoach.api.Split;
import io.stagecoach.api.Stage;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;

/** Makes the rows of the benchmark's table with the row API, so that little but the SDK's cost shows. */
@Stage(name = "row-generated")
public final class GeneratedRows implements Source {
    private static final int TEXTS = 1000;
    private static final String[] STATUSES = {"new", "paid", "shipped", "returned"};
    private static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
    private static final LocalDateTime FIRST_TIME = FIRST_DAY.atStartOfDay();

    public record Config(long rows) {}

    private final long rows;
    private final String[] names = new String[TEXTS];
    private final String[] notes = new String[TEXTS];

    public GeneratedRows(Config config) {
        rows = config.rows();
    }

    @Override
    public void open(Dataset dataset, Split split) throws NoSuchAlgorithmException {
        MessageDigest md5 = MessageDigest.getInstance("MD5");
        for (int n = 0; n < TEXTS && n <= rows; n++) {
            names[n] = digest(md5, Integer.toString(n)).substring(0, 20);
            notes[n] = n % 10 == 0 ? null : (digest(md5, "a" + n) + digest(md5, "b" + n)).substring(0, 60);
        }
    }

    @Override
    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
        long n = offset.asLong(1);
        for (long end = Math.min(rows + 1, n + batchSize); n < end; n++) {
            out.add()
                    .set("id", n)
                    .set("customer_id", n * 7919 % 100_000)
                    .set("status", STATUSES[(int) (n % 4)])
                    .set("amount", BigDecimal.valueOf(n * 104_729 % 10_000_000, 2))
                    .set("ratio", (double) (n * 15_485_863 % 1_000_003) / 1_000_003)
                    .set("ok", n % 3 != 0)
                    .set("created_at", FIRST_TIME.plusSeconds(7 * n))
                    .set("ship_date", FIRST_DAY.plusDays(n % 2000))
                    .set("name", names[(int) (n % TEXTS)])
                    .set("note", notes[(int) (n % TEXTS)]);
        }
        if (n > rows) {
            out.noMoreData();
        }
        return Offset.of(n);
    }

    private static String digest(MessageDigest md5, String text) {
        return HexFormat.of().formatHex(md5.digest(text.getBytes(StandardCharsets.UTF_8)));
    }
}
