package io.stagecoach.cli;

import io.stagecoach.runtime.engine.Report;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Puts messages, which name a pipeline's options, in the terms of {@code copy}. */
final class CopyWording {
    static final String LOGINS = "Logins may be in the URLs, or in STAGECOACH_FROM_USER, STAGECOACH_FROM_PASSWORD,"
            + " STAGECOACH_TO_USER and STAGECOACH_TO_PASSWORD.";

    private static final Pattern LOGIN_FLAG = Pattern.compile("(?is)-u|--[a-z-]*(user|username|password|login)(=.*)?");
    private static final Pattern OPTION_WITHOUT_FLAG = Pattern.compile("`(newFields|types|columns|encoding|where)[`:]");

    /** Phrases come before the options that they hold. */
    private static final List<Map.Entry<String, String>> FLAGS = List.of(
            Map.entry("in `keys`", "with --keys"),
            Map.entry("set `operation: insert`", "use --append"),
            Map.entry("set `replace: {allowEmpty: true}`", "add --allow-empty"),
            Map.entry("replace both in one stage", "copy both at once"),
            Map.entry("; in a pipeline, leave `requireEmpty` out", ""),
            Map.entry("`operation: upsert`", "--upsert"),
            Map.entry("`keys`", "--keys"),
            Map.entry("`replace`", "--replace"),
            Map.entry("`tables`", "--tables"),
            Map.entry("`exclude`", "--exclude"),
            Map.entry("`format`", "--format"));

    private CopyWording() {}

    /** @param keepsErrors whether {@code --errors} was given */
    static String of(Report report, boolean keepsErrors) {
        String message = report.message();
        for (Map.Entry<String, String> flag : FLAGS) {
            message = message.replace(flag.getKey(), flag.getValue());
        }
        if (report.status() == Report.Status.FAILED
                && !keepsErrors
                && !report.errorRows().isEmpty()) {
            message += "\nWith `copy`, --errors FILE adds that stage.";
        }
        if (message.contains("`timeZone`")) {
            message += "\nWith `copy`, --time-zone gives that setting.";
        }
        if (OPTION_WITHOUT_FLAG.matcher(message).find()) {
            message += "\n`copy` has no flag for that. With --print it prints a pipeline to add the option to.";
        }
        return message;
    }

    /** Whether the user has tried to give a login as an option. */
    static boolean hasLoginFlag(String... arguments) {
        return Arrays.stream(arguments).anyMatch(LOGIN_FLAG.asMatchPredicate());
    }
}
