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
            case "algorithm" -> {
                if (either(value, "md5", "sha1", parameter).equals("md5") && !value.equals("md5")) {
                    parameter.note("paras", "gives SHA-1, as in DataX. For MD5, write md5 in lower case");
                }
                stage.with(option, value.equals("md5") ? "md5" : "sha1");
            }
            case "case" ->
                stage.when(
                        either(value, "toUpperCase", "toLowerCase", parameter).equals(value)
                                && value.equals("toUpperCase"),
                        "upperCase");
            default -> stage.with(option, value);
        }
    }

    private static String either(String value, String first, String second, Section parameter) {
        if (!value.equalsIgnoreCase(first) && !value.equalsIgnoreCase(second)) {
            parameter.refuse("paras", "has \"" + value + "\" where " + first + " or " + second + " belongs");
        }
        return value.equalsIgnoreCase(first) ? first : second;
    }
}
