package io.stagecoach.stage.hbase;

import java.util.List;
import org.apache.hbase.thirdparty.io.netty.util.internal.logging.InternalLoggerFactory;
import org.apache.hbase.thirdparty.io.netty.util.internal.logging.Slf4JLoggerFactory;

/**
 * The client's classes that try for {@code Unsafe}, a file, a program or native code as they load, and do without when that is denied.
 * Were they loaded during a call that fails, the runtime would offer the denial as its cause.
 */
final class Probes {
    private static final List<String> CLASSES = List.of(
            "org.apache.hadoop.util.Shell",
            "org.apache.hadoop.util.NativeCodeLoader",
            "org.apache.hadoop.hbase.unsafe.HBasePlatformDependent",
            "org.apache.hbase.thirdparty.io.netty.util.internal.PlatformDependent",
            "org.apache.hbase.thirdparty.com.google.protobuf.UnsafeUtil",
            "org.apache.hbase.thirdparty.com.google.common.hash.LittleEndianByteArray",
            "org.apache.hbase.thirdparty.com.google.common.util.concurrent.AbstractFuture");

    private Probes() {}

    static void run() {
        // Netty would pass over the silent binding, and report what it lacks through the JDK's logging.
        InternalLoggerFactory.setDefaultFactory(Slf4JLoggerFactory.INSTANCE);
        for (String name : CLASSES) {
            try {
                Class.forName(name);
            } catch (ClassNotFoundException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
