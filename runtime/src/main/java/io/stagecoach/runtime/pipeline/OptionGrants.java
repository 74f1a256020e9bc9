package io.stagecoach.runtime.pipeline;

import io.stagecoach.api.Secret;
import io.stagecoach.api.Template;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.library.Descriptor;
import io.stagecoach.runtime.library.Library;
import io.stagecoach.security.Grants;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The grants that one stage gets for the paths and addresses that the pipeline writes in its options. */
final class OptionGrants {
    private final Grants.Use use;
    private final List<NamedFile> files = new ArrayList<>();
    private final Set<String> local = new LinkedHashSet<>();
    private Grants grants = Grants.none();

    /**
     * A value that the pipeline wrote, as opposed to a default.
     *
     * @param option its name, after those of the options that hold it
     */
    record Written(String option, Object value, Position position) {}

    private record NamedFile(Path path, Grants.Use use, Written written) {}

    OptionGrants(Descriptor.Kind kind, List<Written> values) {
        use = kind == Descriptor.Kind.TARGET ? Grants.Use.WRITE : Grants.Use.READ;
        for (Written written : values) {
            Object value = written.value();
            if (value instanceof Path path) {
                addPath(path, written);
            } else if (value instanceof String address && written.option().equals("listen")) {
                grants = grants.withOptionListener(address);
                local.add(written.option());
            } else if (value instanceof Template template) {
                addText(Substitution.join(template), written);
            } else if (value instanceof Secret secret) {
                addText(secret.reveal(), written);
            } else if (value instanceof String file && isStoreLocation(written.option(), file)) {
                addFile(Path.of(file.strip()).toAbsolutePath(), Grants.Use.READ, written);
            } else if (value instanceof String || value instanceof URI) {
                addText(value.toString(), written);
                addHostWithPort(written, values);
            }
        }
    }

    Grants grants() {
        return grants;
    }

    /** Adds a problem for each file that the policy keeps from the stage. Native code would open it unchecked. */
    void check(Library library, Problems problems) {
        for (NamedFile file : files) {
            Optional<String> refusal = library.refusalOf(file.path(), file.use());
            if (refusal.isPresent()) {
                problems.add(file.written().position(), "library \"" + library.id() + "\" " + refusal.get());
            }
        }
    }

    /** A client's own property for its certificates, which it resolves by itself. */
    private static boolean isStoreLocation(String option, String value) {
        return (option.endsWith("truststore.location") || option.endsWith("keystore.location"))
                && !value.isBlank()
                && value.indexOf(0) < 0;
    }

    /** Those that name a place of this machine. A certificate or key is taken to be on the others too. */
    List<String> localOptions() {
        return List.copyOf(local);
    }

    private void addPath(Path path, Written written) {
        if (!Addresses.isCredentialFile(written.option())) {
            local.add(written.option());
        }
        if (!path.toString().equals("-")) {
            addFile(path, Addresses.isCredentialFile(written.option()) ? Grants.Use.READ : use, written);
        }
    }

    private void addFile(Path path, Grants.Use how, Written written) {
        grants = grants.withOptionPath(path, how);
        files.add(new NamedFile(path, how, written));
    }

    private void addText(String text, Written written) {
        if (text.indexOf(':') < 0) {
            return;
        }
        Addresses found = Addresses.in(text);
        for (Addresses.Server server : found.servers) {
            grants = grants.withOptionAddress(server.host(), server.port());
        }
        for (Map.Entry<Path, Grants.Use> file : found.files.entrySet()) {
            addFile(file.getKey(), file.getValue(), written);
            if (file.getValue() != Grants.Use.READ) {
                local.add(written.option());
            }
        }
        if (found.document != null) {
            addPath(found.document, written);
        }
    }

    /** Joins {@code host} with the {@code port} beside it, {@code proxyHost} with {@code proxyPort}, and so on. */
    private void addHostWithPort(Written host, List<Written> values) {
        String name = host.option().toLowerCase(Locale.ROOT);
        int start = name.lastIndexOf("host");
        if (start < 0 || !List.of("host", "hosts", "hostname").contains(name.substring(start))) {
            return;
        }
        for (Written port : values) {
            if (port.option().equalsIgnoreCase(name.substring(0, start) + "port")) {
                addText(host.value() + ":" + port.value(), host);
            }
        }
    }
}
