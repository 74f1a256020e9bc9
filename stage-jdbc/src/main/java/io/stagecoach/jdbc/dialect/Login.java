package io.stagecoach.jdbc.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.api.Secret;
import io.stagecoach.api.StageException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDBC URL and credentials, which may be in either. */
public final class Login {
    private static final String MASK = "****";
    private static final Pattern SETTING =
            Pattern.compile("(?i)(?<=\\?)(user|\\w*password|pwd)=([^&]*)&?|&(user|\\w*password|pwd)=([^&]*)"
                    + "|[;:]\\s*(user|uid|\\w*password|pwd)=(\\{[^}]*}|[^;]*)");
    private static final Pattern USER_INFO =
            Pattern.compile("^jdbc:[\\w:]+?(?://([^/:@?;]*):(?!\\d+[/?;,])|:([^/:@?;]+)/)(.*)@");

    private static final Pattern VARIABLE = Pattern.compile("\\$\\{[\\w.]+}|\\$[A-Za-z_]\\w*");

    private final String url;
    private final Optional<String> user;
    private final Optional<Secret> password;
    private final Map<String, String> credentialsInUrl = new LinkedHashMap<>();
    private final String publicUrl;

    public Login(String url, Optional<String> user, Optional<Secret> password) {
        this.url = url;
        this.user = user;
        this.password = password;
        this.publicUrl = withoutUserInfo(withoutSettings(url));
    }

    private String withoutSettings(String given) {
        String rest = given;
        for (Matcher found = SETTING.matcher(rest); found.find(); found = SETTING.matcher(rest)) {
            int name = found.group(1) != null ? 1 : found.group(3) != null ? 3 : 5;
            credentialsInUrl.put(found.group(name), found.group(name + 1));
            rest = rest.substring(0, found.start()) + rest.substring(found.end());
        }
        return rest.endsWith("?") ? rest.substring(0, rest.length() - 1) : rest;
    }

    private String withoutUserInfo(String given) {
        Matcher found = USER_INFO.matcher(given);
        if (!found.find()) {
            return given;
        }
        int name = found.group(1) != null ? 1 : 2;
        credentialsInUrl.put("user", found.group(name));
        credentialsInUrl.put("password", found.group(3));
        return given.substring(0, found.start(name)) + given.substring(name == 1 ? found.end() : found.end(3));
    }

    /** The URL as it was given, for a driver's eyes only. */
    public String url() {
        return url;
    }

    /** The URL without user and passwords. */
    public String publicUrl() {
        return publicUrl;
    }

    /** The same, followed by settings in the form {@code a=1&b=2}. */
    public String publicUrlWith(String settings) {
        return publicUrl + (publicUrl.contains("?") ? "&" : "?") + settings;
    }

    /** The user and password that were given as options. */
    public Properties options() {
        Properties properties = new Properties();
        user.ifPresent(name -> properties.setProperty("user", name));
        password.ifPresent(secret -> properties.setProperty("password", secret.reveal()));
        return properties;
    }

    /**
     * All that {@link #publicUrl} leaves out, overridden by the {@link #options}.
     *
     * @param percentEncoded whether the driver's URLs are
     */
    public Properties credentials(boolean percentEncoded) {
        Properties properties = new Properties();
        for (Map.Entry<String, String> setting : credentialsInUrl.entrySet()) {
            try {
                String value = setting.getValue();
                properties.setProperty(setting.getKey(), percentEncoded ? URLDecoder.decode(value, UTF_8) : value);
            } catch (IllegalArgumentException e) {
                throw new StageException(
                                "bad-url", "the URL's " + setting.getKey() + " holds a % sign; write it as %25")
                        .atOption("url");
            }
        }
        properties.putAll(options());
        return properties;
    }

    /** Whether a password looks like a variable that nothing replaced. */
    public boolean hasUnfilledPassword() {
        return secrets().stream().anyMatch(VARIABLE.asMatchPredicate());
    }

    /** A driver's message, which may quote the URL, without passwords. */
    public String mask(String message) {
        String masked = message.replace(url, publicUrl);
        for (String secret : secrets()) {
            masked = secret.isEmpty() ? masked : masked.replace(secret, MASK);
        }
        return masked;
    }

    private List<String> secrets() {
        List<String> secrets = new ArrayList<>();
        password.ifPresent(secret -> secrets.add(secret.reveal()));
        credentialsInUrl.forEach((name, value) -> {
            if (!name.equalsIgnoreCase("user") && !name.equalsIgnoreCase("uid")) {
                secrets.add(value);
            }
        });
        return secrets;
    }
}
