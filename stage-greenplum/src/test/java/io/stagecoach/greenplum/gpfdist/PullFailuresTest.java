package io.stagecoach.greenplum.gpfdist;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.greenplum.GreenplumDialect;
import io.stagecoach.jdbc.dialect.Refusal;
import java.security.SecureRandom;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

class PullFailuresTest {
    private final Feed feed = new Feed(new SecureRandom());
    private final String url = "gpfdist://etl:8080" + feed.path();

    private SQLException reworded(String... fields) {
        return PullFailures.reworded(
                new PSQLException(new ServerErrorMessage("SERROR\0" + String.join("\0", fields) + "\0")), feed);
    }

    @Test
    void badValueKeepsItsLineAndColumnButNotThePath() {
        SQLException failure = reworded(
                "C22P02", "Mnot a size", "WExternal table stagecoach_1_feed, line 12 of " + url + ", column a b");
        assertThat(new GreenplumDialect().refusal(failure)).contains(new Refusal("not a size", "a b", 11));
        assertThat((Throwable) failure).hasNoCause().hasMessageNotContaining(feed.path());
        assertThat(PullFailures.isUnreachable(failure)).isFalse();
    }

    @Test
    void failureToConnectKeepsTheAddressButNotThePath() {
        SQLException failure = reworded("C08006", "Mconnection with gpfdist failed for \"" + url + '"', "D" + url);
        assertThat((Throwable) failure).hasMessageContaining("etl:8080/****").hasMessageNotContaining(feed.path());
        assertThat(PullFailures.isUnreachable(failure)).isTrue();
    }
}
