package io.stagecoach.testkafka;

import java.io.IOException;
import kafka.Kafka;
import kafka.tools.StorageTool;

/** The broker's process. It ends with the process that started it. */
final class BrokerMain {
    private static final String CLUSTER = "c3RhZ2Vjb2FjaC10ZXN0cw";

    private BrokerMain() {}

    /** @param arguments the file of settings */
    public static void main(String[] arguments) {
        Thread watcher = new Thread(BrokerMain::endWithParent);
        watcher.setDaemon(true);
        watcher.start();
        StorageTool.execute(
                new String[] {"format", "--ignore-formatted", "--cluster-id", CLUSTER, "--config", arguments[0]},
                System.out);
        Kafka.main(arguments);
    }

    private static void endWithParent() {
        try {
            System.in.readAllBytes();
        } catch (IOException e) {
            System.err.println("The parent can't be heard: " + e);
        }
        Runtime.getRuntime().halt(1);
    }
}
