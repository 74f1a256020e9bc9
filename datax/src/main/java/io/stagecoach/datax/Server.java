package io.stagecoach.datax;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A database that a job names, and the options that lead a stage to it as DataX's driver would have connected. */
final class Server {
    private static final Pattern ZONE = Pattern.compile("(?<=[?&])(?:serverTimezone|connectionTimeZone)=([^&]*)&?");

    private final List<String> urls = new ArrayList<>();
    private final Section plugin;
    private final Times times;
    private ZoneId zone;

    Server(Section plugin, Section connection, Times times) {
        this.plugin = plugin;
        this.times = times;
        this.zone = times.zone();
        for (String url : connection.words("jdbcUrl")) {
            urls.add(isMysql(url) ? forOurDriver(url, connection) : url);
        }
        if (urls.isEmpty()) {
            connection.missing("jdbcUrl");
            urls.add("");
        }
    }

    private static boolean isMysql(String url) {
        return url.startsWith("jdbc:mysql:") || url.startsWith("jdbc:mariadb:");
    }

    boolean isMysql() {
        return isMysql(urls.get(0));
    }

    /** The zone of its zoneless times. */
    ZoneId zone() {
        return zone;
    }

    List<String> fallbackUrls() {
        return urls.subList(1, urls.size());
    }

    private String forOurDriver(String url, Section connection) {
        Matcher named = ZONE.matcher(url);
        if (named.find() && urls.isEmpty() && !List.of("LOCAL", "SERVER").contains(named.group(1))) {
            String name = named.group(1)
                    .replaceAll("(?i)%2B", "+")
                    .replaceAll("(?i)%2F", "/")
                    .replaceAll("(?i)%3A", ":");
            zone = Times.zone(name, connection, "jdbcUrl");
        }
        String rest = named.replaceAll("").replaceFirst("[?&]$", "");
        // MySQL's driver checks the certificate only when asked to. MariaDB's takes useSSL as asking.
        return rest.contains("verifyServerCertificate=true")
                ? rest
                : rest.replaceFirst("(?<=[?&])useSSL=true", "sslMode=trust");
    }

    Draft stage(String type) {
        return new Draft(type, plugin)
                .with("url", urls.get(0))
                .with("user", plugin.word("username"))
                .with("password", plugin.text("password").filter(password -> !password.isEmpty()));
    }

    /** The job's statements, after those that undo what the stages set for themselves and DataX does not. */
    List<String> session(boolean writing) {
        List<String> statements = new ArrayList<>();
        if (isMysql()) {
            statements.add("SET time_zone = DEFAULT");
            if (writing) {
                statements.add("SET sql_mode = REPLACE(@@sql_mode, 'NO_AUTO_VALUE_ON_ZERO', 'STRICT_ALL_TABLES')");
            }
        } else if (urls.get(0).startsWith("jdbc:postgresql:") || urls.get(0).startsWith("jdbc:pivotal:")) {
            ZoneId own = times.zone().normalized();
            if (!own.equals(ZoneOffset.UTC)) {
                statements.add(
                        own instanceof ZoneOffset
                                ? "SET TIME ZONE INTERVAL '" + own + "' HOUR TO MINUTE"
                                : "SET TIME ZONE '" + own + "'");
            }
        }
        statements.addAll(plugin.words("session"));
        return statements;
    }
}
