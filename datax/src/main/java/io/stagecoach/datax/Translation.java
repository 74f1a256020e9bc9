package io.stagecoach.datax;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads a whole job, and lays its stages out as chains from readers to a writer. */
final class Translation {
    /** More lanes than this only take memory and connections. */
    private static final int MOST_LANES = 8;

    private final Map<String, Object> settings = new LinkedHashMap<>();
    private final List<Chain> chains = new ArrayList<>();
    private final Times times;
    private final Speed speed;
    private final Path folder;

    /**
     * The way of some rows.
     *
     * @param writer what prepares the rows for the target, and then that
     */
    record Chain(
            List<Draft> sources,
            Optional<Draft> columns,
            Draft throttle,
            List<Draft> transformers,
            List<Draft> writer) {}

    Translation(Section root, LooseJson json, Path folder) {
        this.folder = folder;
        root.accept("entry");
        times = new Times(root.section("common").section("column", "common.column"));
        Section job = root.section("job");
        Section setting = job.section("setting");
        speed = Speed.of(setting.section("speed"), channelSpeed(root.section("core")));
        if (setting.flag("dryRun", false)) {
            setting.refuse("dryRun", "is not supported. Use `stagecoach check`.");
        }
        Map<String, Object> errorLimit = errorLimit(setting.section("errorLimit"));
        List<Section> contents = job.sections("content");
        if (contents.size() == 1) {
            addChains(contents.get(0), json);
        } else {
            contents.forEach(Section::acceptAll);
            job.refuse(
                    "content",
                    contents.isEmpty()
                            ? "needs an entry"
                            : "has several entries, of which DataX runs only the first. Remove the others, or give each a job of its own.");
        }
        settings.put("timeZone", times.rowZone().getId());
        settings.put("parallelism", Math.min(speed.channels(), MOST_LANES));
        settings.put("errorLimit", errorLimit);
    }

    Map<String, Object> settings() {
        return settings;
    }

    List<Chain> chains() {
        return chains;
    }

    Times times() {
        return times;
    }

    Speed speed() {
        return speed;
    }

    private static Section channelSpeed(Section core) {
        core.accept("container", "statistics", "dataXServer");
        Section transport = core.section("transport");
        transport.accept("exchanger");
        Section channel = transport.section("channel");
        channel.accept("class", "capacity", "byteCapacity", "flowControlInterval");
        Section speed = channel.section("speed", "core.transport.channel.speed");
        speed.accept("channel");
        return speed;
    }

    /** A limit of 100 percent lets a job succeed although every row was dirty. */
    private static Map<String, Object> errorLimit(Section limit) {
        Map<String, Object> limits = new LinkedHashMap<>();
        limit.number("record").ifPresent(rows -> limits.put("rows", rows));
        BigDecimal share = limit.decimal("percentage").orElse(BigDecimal.ONE);
        if (share.signum() < 0 || share.compareTo(BigDecimal.ONE) > 0) {
            limit.refuse("percentage", "is a fraction, from 0 to 1");
        }
        limits.put("percent", limits.isEmpty() ? share.scaleByPowerOfTen(2).doubleValue() : 100);
        return limits;
    }

    private void addChains(Section content, LooseJson json) {
        Section reader = content.section("reader");
        Section writer = content.section("writer");
        String readerName = pluginName(reader, "reader", DatabaseReader.NAMES);
        String writerName = pluginName(writer, "writer", DatabaseWriter.NAMES);
        Section reads = parameters(reader, readerName);
        Section writes = parameters(writer, writerName);
        DatabaseWriter database =
                DatabaseWriter.NAMES.contains(writerName) ? new DatabaseWriter(writerName, writes, times) : null;
        int count = database == null ? 1 : database.tableCount();
        // The reader settles the zone of the rows, on which all that follows depends.
        List<Draft> sources = switch (readerName) {
            case "" -> List.of();
            case "streamreader" -> StreamReader.stages(reads, speed, times, count > 1);
            case "txtfilereader" -> TextReader.sources(reads, folder);
            default -> new DatabaseReader(reads, times, speed).stages(count > 1);
        };
        boolean files = readerName.equals("txtfilereader");
        Optional<Draft> columns = files ? TextReader.columns(reads, times) : Optional.empty();
        List<Draft> transformers = content.sections("transformer").stream()
                .map(each -> Transformers.stage(each, times, json))
                .toList();
        List<Draft> targets = database != null
                ? database.stages()
                : switch (writerName) {
                    case "streamwriter" -> TextWriter.ofStream(writes, times, folder);
                    case "txtfilewriter" -> TextWriter.ofFiles(writes, times, folder);
                    default -> List.of();
                };
        Draft throttle = new Draft("throttle", content)
                .with("rowsPerSecond", speed.rowsPerSecond().map(all -> Math.max(1, all / Math.max(1, count))))
                .with("bytesPerSecond", speed.bytesPerSecond().map(all -> Math.max(1, all / Math.max(1, count))));
        if (count <= 1) {
            chains.add(new Chain(sources, columns, throttle, transformers, targets));
        } else if (files) {
            writes.refuse(
                    "connection", "names several tables, and DataX would pair them with the files in no set order");
        } else if (sources.size() == count) {
            for (int index = 0; index < count; index++) {
                chains.add(new Chain(
                        List.of(sources.get(index)), columns, throttle, transformers, List.of(targets.get(index))));
            }
        } else if (!sources.isEmpty()) {
            writes.refuse(
                    "connection",
                    "names " + count + " tables, which must pair with the reader's " + sources.size()
                            + " tables, queries or channels");
        }
    }

    /** Empty if there is no such plugin. */
    private static String pluginName(Section plugin, String kind, List<String> databases) {
        List<String> names = new ArrayList<>(databases);
        names.addAll(List.of("stream" + kind, "txtfile" + kind));
        String name = plugin.required("name");
        if (!name.isEmpty() && !names.contains(name)) {
            plugin.refuse(
                    "name",
                    "is \"" + name + "\", which is not supported. The " + kind + "s are " + String.join(", ", names)
                            + ".");
        }
        return names.contains(name) ? name : "";
    }

    private static Section parameters(Section plugin, String name) {
        Section parameters = plugin.section("parameter", name);
        if (name.isEmpty()) {
            parameters.acceptAll();
        }
        return parameters;
    }
}
