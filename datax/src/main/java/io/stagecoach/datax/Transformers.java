package io.stagecoach.datax;

import io.stagecoach.runtime.library.DataXLibraries;
import java.util.List;
import java.util.Optional;

/** Translates a job's transformers. */
final class Transformers {
    private Transformers() {}

    static Draft stage(Section transformer, Times times, LooseJson json) {
        String name = transformer.required("name");
        Section parameter = transformer.section("parameter", name);
        if (name.equals("dx_groovy")) {
            parameter.accept("columnIndex", "paras");
            return new Draft("dx-groovy", parameter)
                    .with("script", parameter.required("code"))
                    .with("imports", parameter.words("extraPackage"))
                    .with("text", times.forReading());
        }
        List<String> paras = parameter.texts("paras");
        Optional<Long> place = parameter.number("columnIndex");
        List<String> options = switch (name) {
            case "dx_substr" -> List.of("start", "length");
            case "dx_replace" -> List.of("start", "length", "replacement");
            case "dx_pad" -> List.of("side", "length", "filling");
            case "dx_digest" -> List.of("algorithm", "case");
            case "dx_filter" -> List.of("operator", "value");
            default -> List.of();
        };
        if (options.isEmpty()) {
            return new Draft(DataXLibraries.stageName(name), transformer)
                    .with("columnIndex", place)
                    .with("paras", paras)
                    .with(
                            "context",
                            Optional.ofNullable(parameter.find("context")).map(json::strict))
                    .with("text", times.forReading());
        }
        if (place.isEmpty()) {
            parameter.missing("columnIndex");
        }
        Draft stage = new Draft(name.replace('_', '-'), parameter).with("columnIndex", place);
        if (paras.size() != options.size()) {
            parameter.refuse("paras", "has " + options.size() + " entries: " + String.join(", ", options));
        } else {
            for (int index = 0; index < paras.size(); index++) {
                set(options.get(index), paras.get(index), stage, parameter);
            }
        }
        return stage.with("text", times.forWriting());
    }

    private static void set(String option, String value, Draft stage, Section parameter) {
        switch (option) {
            case "side" -> stage.when(either(value, "l", "r", parameter).equals("l"), "left");
            case "algorithm" -> stage.with(option, spelledExactly(value, "md5", "sha1", parameter) ? "md5" : "sha1");
            case "case" -> stage.when(spelledExactly(value, "toUpperCase", "toLowerCase", parameter), "upperCase");
            default -> stage.with(option, value);
        }
    }

    /** Whether the value is the first word. DataX accepts that in any case, and then takes it for the second. */
    private static boolean spelledExactly(String value, String first, String second, Section parameter) {
        if (either(value, first, second, parameter).equals(first) && !value.equals(first)) {
            parameter.refuse(
                    "paras",
                    "has \"" + value + "\", which DataX takes for " + second + ". Write " + second
                            + " for the same values as there, or " + first + " if that is meant.");
        }
        return value.equals(first);
    }

    private static String either(String value, String first, String second, Section parameter) {
        if (!value.equalsIgnoreCase(first) && !value.equalsIgnoreCase(second)) {
            parameter.refuse("paras", "has \"" + value + "\" where " + first + " or " + second + " belongs");
        }
        return value.equalsIgnoreCase(first) ? first : second;
    }
}
