package io.stagecoach.greenplum;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** Rewrites the URLs of Greenplum's own JDBC driver for PostgreSQL's. */
final class VendorUrl {
    private VendorUrl() {}

    /** @param url what follows the scheme's two slashes */
    static String translate(String url) {
        String[] parts = url.split(";", -1);
        Map<String, String> given = new LinkedHashMap<>();
        for (int index = 1; index < parts.length; index++) {
            String[] setting = parts[index].split("=", 2);
            if (setting.length == 2) {
                given.put(setting[0].strip().toLowerCase(Locale.ROOT), setting[1]);
            }
        }
        StringJoiner settings = new StringJoiner("&", "?", "").setEmptyValue("");
        Map<String, String> names = Map.of(
                "user",
                "user",
                "password",
                "password",
                "logintimeout",
                "loginTimeout",
                "applicationname",
                "ApplicationName");
        given.forEach((name, value) -> {
            if (names.containsKey(name)) {
                settings.add(names.get(name) + "=" + URLEncoder.encode(value, UTF_8));
            }
        });
        String encryption = given.getOrDefault("encryptionmethod", "noEncryption");
        if (!encryption.equalsIgnoreCase("noEncryption")) {
            boolean validates =
                    !given.getOrDefault("validateservercertificate", "true").equalsIgnoreCase("false");
            settings.add(
                    validates
                            ? "sslmode=verify-full&sslfactory=org.postgresql.ssl.DefaultJavaSSLFactory"
                            : "sslmode=require");
        }
        String database = given.getOrDefault("databasename", given.getOrDefault("database", ""));
        return "jdbc:postgresql://" + parts[0]
                + (parts[0].contains("/") ? "" : "/" + URLEncoder.encode(database, UTF_8)) + settings;
    }
}
