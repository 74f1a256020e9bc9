package io.stagecoach.server;

import io.stagecoach.cli.Serving;
import io.stagecoach.runtime.log.LogSink;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/** What {@code stagecoach serve} does. */
public final class Serve implements Serving {
    @Override
    public void serve(Options options, LogSink log, Consumer<String> onReady) throws IOException, InterruptedException {
        Server server = new Server(options, System.getenv(), log);
        System.setOut(server.runtime.printedLines());
        System.setErr(server.runtime.printedLines());
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, log), "stagecoach-stop"));
        onReady.accept(server.start());
        new CountDownLatch(1).await();
    }

    private static void stop(Server server, LogSink log) {
        try {
            server.stop();
        } catch (IOException | InterruptedException | RuntimeException e) {
            log.log(Level.WARNING, "", "the server did not stop in order: " + e);
        }
    }
}
