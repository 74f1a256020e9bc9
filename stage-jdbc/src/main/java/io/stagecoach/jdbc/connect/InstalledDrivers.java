package io.stagecoach.jdbc.connect;

import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Login;
import io.stagecoach.jdbc.naming.Suggestion;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a JDBC driver among those in the installation's {@code drivers/}. */
final class InstalledDrivers {
    private static final Pattern NATIVE_URL =
            Pattern.compile("(?i)((?:postgres(?:ql)?|mysql|mariadb)(?:\\+\\w+)?|jdbc:postgres)://");

    private InstalledDrivers() {}

    /** The first driver that takes the URL, from the named jar or folder if one is named. */
    static Driver find(Map<String, ClassLoader> installed, Login login, Optional<String> wanted) throws SQLException {

        List<String> names = new ArrayList<>(installed.keySet());
        if (wanted.isPresent()) {
            names.removeIf(name -> !withoutJar(name).equals(withoutJar(wanted.get())));
            if (names.isEmpty()) {
                throw new StageException(
                                "driver-missing",
                                "drivers/ has no \"" + wanted.get() + "\"."
                                        + Suggestion.among(wanted.get(), List.copyOf(installed.keySet())))
                        .atOption("driver");
            }
        }
        StringBuilder broken = new StringBuilder();
        for (String name : names) {
            try {
                for (Driver driver : ServiceLoader.load(Driver.class, installed.get(name))) {
                    if (driver.acceptsURL(login.url())) {
                        return driver;
                    }
                }
            } catch (ServiceConfigurationError | LinkageError e) {
                broken.append(" drivers/" + name + " can't be loaded: " + e.getMessage() + ".");
            }
        }
        Matcher misspelt = NATIVE_URL.matcher(login.url());
        if (misspelt.lookingAt()) {
            String scheme = misspelt.group(1).toLowerCase(Locale.ROOT).contains("postgres") ? "postgresql" : "mysql";
            throw new StageException(
                            "bad-url",
                            "the URL starts with " + misspelt.group() + ", and JDBC spells it jdbc:" + scheme
                                    + "://host:port/database. The login goes in `user` and `password`.")
                    .atOption("url");
        }
        String problem = wanted.isPresent()
                ? "drivers/" + wanted.get() + " has no driver that takes the URL " + login.publicUrl() + "."
                : "no driver takes the URL " + login.publicUrl() + ". Those that start with jdbc:postgresql:,"
                        + " jdbc:mysql: or jdbc:mariadb: are built in; for any other, put its driver in drivers/.";
        throw new StageException("driver-missing", problem + broken).atOption(wanted.isPresent() ? "driver" : "url");
    }

    private static String withoutJar(String name) {
        return name.endsWith(".jar") ? name.substring(0, name.length() - ".jar".length()) : name;
    }
}
