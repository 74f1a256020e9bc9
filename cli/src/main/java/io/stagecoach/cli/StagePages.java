package io.stagecoach.cli;

import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.OptionSpec;
import io.stagecoach.runtime.library.StageType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;

/** Words stages' descriptors, for a terminal or as Markdown. */
final class StagePages {
    /** An option, under its full name. */
    private record Entry(String name, String facts, String doc) {}

    private StagePages() {}

    static String list(Collection<StageType> stages) {
        Table table = new Table("stage", "kind", "library", "what it does");
        for (StageType stage : stages) {
            Descriptor descriptor = stage.descriptor();
            table.add(
                    descriptor.name(), descriptor.kind().word(), stage.library().id(), descriptor.summary());
        }
        return table.toString();
    }

    static String details(StageType stage) {
        Descriptor descriptor = stage.descriptor();
        StringBuilder text =
                new StringBuilder(descriptor.name() + ": a " + descriptor.kind().word() + " of the library "
                        + stage.library().id() + "\n\n" + descriptor.doc() + "\n");
        for (Entry entry : entries(descriptor)) {
            text.append("\n" + entry.name() + ": " + entry.facts());
            if (!entry.doc().isEmpty()) {
                text.append("\n    ").append(entry.doc().replace("\n", "\n    "));
            }
        }
        return text.toString().stripTrailing();
    }

    static String markdown(Collection<StageType> stages) {
        StringBuilder text =
                new StringBuilder("# Stage reference\n\n`stagecoach stages --markdown` writes this page.\n");
        for (StageType stage : stages) {
            Descriptor descriptor = stage.descriptor();
            text.append("\n## %s\n\nA %s of the library `%s`. %s\n"
                    .formatted(
                            descriptor.name(),
                            descriptor.kind().word(),
                            stage.library().id(),
                            literal(descriptor.doc())));
            List<Entry> entries = entries(descriptor);
            if (!entries.isEmpty()) {
                text.append("\n| option | value | meaning |\n|---|---|---|\n");
            }
            entries.forEach(entry -> text.append(
                    "| `%s` | %s | %s |\n".formatted(entry.name(), cell(entry.facts()), cell(entry.doc()))));
        }
        return text.toString().stripTrailing();
    }

    private static String cell(String text) {
        return literal(text).replace("|", "\\|").replaceAll("\\s*\n\\s*", " ");
    }

    /** A third party's description must not become markup. */
    private static String literal(String text) {
        return text.replaceAll("<(?=[\\p{Alpha}/!?])|(?<=])\\(", "\\\\$0");
    }

    private static List<Entry> entries(Descriptor descriptor) {
        List<Entry> entries = new ArrayList<>();
        if (descriptor.sideInput()) {
            entries.add(new Entry("with", "the id of its second input; required", ""));
        }
        addEntries(descriptor.options(), "", entries);
        return entries;
    }

    private static void addEntries(List<OptionSpec> options, String prefix, List<Entry> entries) {
        for (OptionSpec option : options) {
            StringJoiner facts = new StringJoiner("; ").add(option.type().describe());
            if (option.min() != Long.MIN_VALUE) {
                facts.add("at least " + option.min());
            }
            if (option.max() != Long.MAX_VALUE) {
                facts.add("at most " + option.max());
            }
            if (option.required() || option.fallback() != null) {
                facts.add(option.required() ? "required" : "default " + option.fallback());
            }
            entries.add(new Entry(prefix + option.name(), facts.toString(), option.doc()));
            addEntries(option.type().options(), prefix + option.name() + ".", entries);
            addEntries(option.type().elements().options(), prefix + option.name() + "[].", entries);
        }
    }
}
