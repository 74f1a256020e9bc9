package io.stagecoach.stage.hbase;

import io.stagecoach.api.StageException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.security.User;

/** Turns a stage's options into the client's configuration. No file or variable adds to it. */
final class ClientSettings {
    private static final String HOST = "(?:[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::\\d{1,5})?";
    private static final Pattern ADDRESS = Pattern.compile("(" + HOST + "(?:," + HOST + ")*)(/\\S+)?");

    private ClientSettings() {}

    /** @param retries how often the client repeats a call, with pauses that add up to 18 s after eight */
    static Configuration of(TableOptions options, int retries) {
        Matcher address = ADDRESS.matcher(options.zookeeper().replace(" ", ""));
        if (!address.matches()) {
            throw new StageException(
                            "bad-address",
                            "\"" + options.zookeeper() + "\" is no address of ZooKeeper. Write host:port, several with"
                                    + " commas, and then HBase's node if that is not /hbase.")
                    .atOption("zookeeper");
        }
        Configuration settings = new Configuration(false);
        settings.set(HConstants.ZOOKEEPER_QUORUM, address.group(1));
        settings.set(HConstants.ZOOKEEPER_ZNODE_PARENT, Objects.requireNonNullElse(address.group(2), "/hbase"));
        settings.setInt(HConstants.ZK_SESSION_TIMEOUT, 10_000);
        // Connecting asks twice, and both must fit in the time for a first contact.
        settings.setInt("zookeeper.registry.async.get.timeout", 5_000);
        // Each member of the quorum that is down costs a try.
        settings.setInt("zookeeper.recovery.retry", address.group(1).split(",", -1).length);
        settings.setInt("zookeeper.recovery.retry.intervalmill", 100);
        settings.setBoolean("hbase.zookeeper.property.sasl.client", false);
        settings.setInt(HConstants.HBASE_CLIENT_RETRIES_NUMBER, retries);
        settings.setInt(HConstants.HBASE_CLIENT_OPERATION_TIMEOUT, 120_000);
        settings.setInt("hbase.ipc.client.socket.timeout.connect", 4_000);
        // Otherwise the next try reports "on the failed servers list" in place of the cause.
        settings.setInt("hbase.ipc.client.failed.servers.expiry", 0);
        // Netty's threads would outlive the connection, and keep the permissions of the stage that started them.
        settings.set("hbase.rpc.client.impl", "org.apache.hadoop.hbase.ipc.BlockingRpcClient");
        options.properties().forEach(settings::set);
        if (settings.getBoolean("hbase.client.netty.tls.enabled", false) || User.isHBaseSecurityEnabled(settings)) {
            throw new StageException("unsupported", "the HBase stages have neither Kerberos nor TLS.")
                    .atOption("properties");
        }
        return settings;
    }
}
