package io.stagecoach.server.secrets;

import io.stagecoach.runtime.pipeline.Addresses;
import io.stagecoach.runtime.pipeline.Reference;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells what in a stage's options has a say in where it connects, and so in where its secrets go. */
final class Servers {
    private static final Pattern NAMES_A_SERVER = Pattern.compile(
            "(?i)(?:ur[li]|host|hostname|port|broker|server|address|addresse|endpoint|proxy|zookeeper|connection)s?$");
    private static final Pattern SERVER_IN_URL = Pattern.compile(
            "(?i)(?://(?:[^/?;\\s]*@)?|@|[?&;]\\w{0,20}(?:host|server|port|proxy)\\w{0,20}=)([^/?&;\\s]*)");
    private static final Pattern PICKS_ROWS = Pattern.compile(
            "(?i)(?:user(?:name)?|database|schema|tables?|exclude|topics?|group|query|where|sql|before|after|replace)(?:\\..*)?");

    private Servers() {}

    /** Adds the value's say, if it has any. */
    static void add(Value value, Set<String> servers) {
        String text = value.text();
        servers.addAll(Addresses.hostsIn(text));
        if (value.secret()) {
            return;
        }
        if (NAMES_A_SERVER.matcher(value.option()).find()) {
            if (Value.hasUrl(text)) {
                SERVER_IN_URL.matcher(text).results().forEach(found -> servers.add(found.group(1)));
            } else {
                servers.add(text);
            }
        }
        if (!PICKS_ROWS.matcher(value.option()).matches()) {
            // What it stands for may be an address.
            Reference.in(text).stream()
                    .filter(reference -> !value.keepsSecret(reference))
                    .forEach(reference -> servers.add(reference.written()));
        }
    }
}
