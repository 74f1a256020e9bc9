package io.stagecoach.stage.hbase;

import io.stagecoach.formats.FieldType;
import java.util.Map;
import java.util.Optional;

/** The options that the source and the target share, so that one reads back what the other wrote. */
interface TableOptions {
    String zookeeper();

    Optional<String> user();

    Map<String, String> properties();

    String separator();

    Map<String, FieldType> types();

    Encoding encoding();

    Encoding keyEncoding();
}
