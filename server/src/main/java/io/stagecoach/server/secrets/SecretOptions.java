package io.stagecoach.server.secrets;

import io.stagecoach.runtime.library.Catalog;
import io.stagecoach.runtime.library.OptionSpec;
import io.stagecoach.runtime.library.OptionType;
import io.stagecoach.runtime.log.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The names of the options that stages declare as secrets. None is ever forgotten, so a password stays masked while its
 * library is missing.
 */
public final class SecretOptions {
    private static final Pattern MISSPELT_PASSWORD =
            Pattern.compile("(?i)pas{1,3}(?:w[ord]{1,4}|ord|owrd)|pass|ps?wd?");

    private final Map<String, Set<String>> byType = new ConcurrentHashMap<>();
    private final BiConsumer<String, String> remember;

    /**
     * @param known the names of each stage type
     * @param remember hears of each new pair of type and name
     */
    public SecretOptions(Map<String, List<String>> known, BiConsumer<String, String> remember) {
        known.forEach((type, names) -> namesOf(type).addAll(names));
        this.remember = remember;
    }

    public void learn(Catalog catalog) {
        catalog.stages().forEach((name, type) -> learn(name, type.descriptor().options()));
    }

    private void learn(String type, List<OptionSpec> options) {
        for (OptionSpec option : options) {
            for (OptionType held = option.type(); held != null; held = held.element()) {
                if (held.kind() == OptionType.Kind.SECRET && namesOf(type).add(option.name())) {
                    remember.accept(type, option.name());
                }
                learn(type, held.options());
            }
        }
    }

    private Set<String> namesOf(String type) {
        return byType.computeIfAbsent(type, none -> ConcurrentHashMap.newKeySet());
    }

    /** @param type null where it is not known, as in a connection */
    boolean isSecret(@Nullable String type, String option) {
        Set<String> declared = type == null ? null : byType.get(type);
        return Secrets.isSecretName(option)
                || (declared == null
                        ? type == null && byType.values().stream().anyMatch(names -> names.contains(option))
                        : declared.contains(option));
    }

    static boolean isMisspeltPassword(String option) {
        return MISSPELT_PASSWORD.matcher(option).matches();
    }
}
