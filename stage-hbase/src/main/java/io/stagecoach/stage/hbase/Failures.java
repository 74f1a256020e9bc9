package io.stagecoach.stage.hbase;

import io.stagecoach.api.RetryableException;
import io.stagecoach.api.StageException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.NamespaceNotFoundException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.TableNotEnabledException;
import org.apache.hadoop.hbase.TableNotFoundException;
import org.apache.hadoop.hbase.UnknownScannerException;
import org.apache.hadoop.hbase.client.OperationTimeoutExceededException;
import org.apache.hadoop.hbase.client.RetriesExhaustedWithDetailsException;
import org.apache.hadoop.hbase.exceptions.OutOfOrderScannerNextException;
import org.apache.hadoop.hbase.exceptions.ScannerResetException;
import org.apache.hadoop.hbase.regionserver.LeaseException;
import org.apache.hbase.thirdparty.com.google.common.base.Throwables;

/** Tells an outage from a refusal, and puts either in the user's terms. */
final class Failures {
    private static final int MAX_CHARACTERS = 400;
    private static final Pattern CELL_LIMIT = Pattern.compile("size \\d+ exceeds limit of (\\d{1,9}) bytes");

    /** The client does not repeat these calls, but a new connection may well succeed. */
    private static final List<Class<?>> PASSING = List.of(
            TableNotEnabledException.class,
            OperationTimeoutExceededException.class,
            UnknownScannerException.class,
            OutOfOrderScannerNextException.class,
            ScannerResetException.class,
            LeaseException.class);

    private Failures() {}

    static RuntimeException of(IOException failure, TableOptions options, TableName table) {
        throwDenial(failure);
        List<Throwable> causes = causes(failure);
        String server = "HBase at " + options.zookeeper();
        for (Throwable cause : causes) {
            if (cause instanceof TableNotFoundException) {
                return new StageException("table-missing", server + " has no table " + table + ".", failure)
                        .atOption("table");
            } else if (cause instanceof NamespaceNotFoundException) {
                return new StageException(
                                "table-missing",
                                server + " has no namespace \"" + table.getNamespaceAsString() + "\".",
                                failure)
                        .atOption("table");
            }
        }
        Optional<Throwable> refusal = causes.stream()
                .filter(DoNotRetryIOException.class::isInstance)
                .findFirst()
                .filter(found -> causes.stream().noneMatch(Failures::passes));
        if (refusal.isPresent()) {
            return new StageException(
                    "refused", server + " refused a call on " + table + ": " + summary(refusal.get()), failure);
        }
        // The last wrapper that names a server says most.
        Throwable telling = causes.stream()
                .filter(cause -> String.valueOf(cause.getMessage()).startsWith("Call to "))
                .reduce((first, second) -> second)
                .orElse(causes.get(causes.size() - 1));
        return new RetryableException(server + " can't serve " + table + ": " + summary(telling), failure);
    }

    private static boolean passes(Throwable cause) {
        return PASSING.stream().anyMatch(kind -> kind.isInstance(cause))
                || String.valueOf(cause.getMessage()).startsWith("Zookeeper ");
    }

    /** The client takes the policy's denial of a connection for a server that is down. */
    static void throwDenial(IOException failure) {
        for (Throwable cause : causes(failure)) {
            if (cause instanceof SecurityException denial) {
                throw denial;
            }
        }
    }

    /** The server's limit on a cell's size, if it refused a call for that. It has no exception class of its own. */
    static OptionalInt cellLimit(IOException failure) {
        return causes(failure).stream()
                .map(cause -> CELL_LIMIT.matcher(String.valueOf(cause.getMessage())))
                .filter(Matcher::find)
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .min();
    }

    private static List<Throwable> causes(IOException failure) {
        if (failure instanceof RetriesExhaustedWithDetailsException batch && batch.getNumExceptions() > 0) {
            return batch.getCauses().stream()
                    .distinct()
                    .flatMap(cause -> Throwables.getCausalChain(cause).stream())
                    .toList();
        }
        return Throwables.getCausalChain(failure);
    }

    /** A server's message comes with its stack trace. */
    private static String summary(Throwable cause) {
        String line = Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                .lines()
                .findFirst()
                .orElse("")
                .replaceAll("(?:\\w+\\.)+(\\w+Exception)", "$1");
        String kind = cause instanceof TableNotEnabledException ? "the table is disabled: " : "";
        return kind + StringUtils.abbreviate(line, MAX_CHARACTERS);
    }
}
