package io.stagecoach.benchmarks;

import io.stagecoach.testservers.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The processor time of servers on this machine, with all the processes that they have started, from Linux's {@code /proc}. */
record ServerClock(List<ProcessHandle> servers) {
    private static final double TICKS_A_SECOND = 100;

    /** After a process's name: its own user and system time, and those of its children that have ended. */
    private static final int FIRST_TIME = 11;

    private static final int TIMES = 4;

    /** @param query gives the id of a process of its own session on each server */
    static ServerClock of(Database database, String query) throws SQLException {
        List<ProcessHandle> servers = new ArrayList<>();
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement();
                ResultSet ids = statement.executeQuery(query)) {
            while (ids.next()) {
                servers.add(ProcessHandle.of(ids.getLong(1))
                        .flatMap(ProcessHandle::parent)
                        .filter(parent -> parent.info().command().orElse("").contains("post"))
                        .orElseThrow(() -> new IllegalStateException(
                                database.url() + " must run on this machine, where this user can see its processes")));
            }
        }
        return new ServerClock(servers.stream().distinct().toList());
    }

    /** A child that ends during the count moves its time to its server, so the count is repeated until none has. */
    double seconds() {
        long ticks = 0;
        for (ProcessHandle server : servers) {
            while (true) {
                List<ProcessHandle> children = server.children().toList();
                long sum = ticks(server)
                        + children.stream().mapToLong(ServerClock::ticks).sum();
                if (children.stream().allMatch(ProcessHandle::isAlive)) {
                    ticks += sum;
                    break;
                }
            }
        }
        return ticks / TICKS_A_SECOND;
    }

    private static long ticks(ProcessHandle process) {
        try {
            String stat = Files.readString(Path.of("/proc", Long.toString(process.pid()), "stat"));
            List<String> fields =
                    List.of(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1));
            return fields.subList(FIRST_TIME, FIRST_TIME + TIMES).stream()
                    .mapToLong(Long::parseLong)
                    .sum();
        } catch (IOException ended) {
            return 0;
        }
    }
}
