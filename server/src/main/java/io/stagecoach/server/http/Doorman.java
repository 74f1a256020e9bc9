package io.stagecoach.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.stagecoach.server.wire.Refusal;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Refuses requests from other sites, for other hosts, or without the token. */
public final class Doorman {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    private static final Pattern AUTHORITY = Pattern.compile("(\\[[0-9a-f:.]+]|[a-z0-9._-]+)(?::\\d{1,5})?");
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final String BEARER = "Bearer ";

    private final byte[] token;
    private final Predicate<String> ownName;
    private final Set<String> proxies;

    /**
     * @param ownName whether a host name is one that the server listens on or has a certificate for
     * @param proxies further names, under which a proxy serves it
     */
    public Doorman(String token, Predicate<String> ownName, List<String> proxies) {
        this.token = token.getBytes(UTF_8);
        this.ownName = ownName;
        this.proxies =
                proxies.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
    }

    /** For every request. A name that only resolves to this machine is another site's. */
    void admit(Context request) {
        request.header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "no-referrer")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("Cross-Origin-Opener-Policy", "same-origin");
        String authority = requireNonNullElse(request.header("Host"), "").toLowerCase(Locale.ROOT);
        String host = hostOf(authority);
        if (host.isEmpty() || !(LOOPBACK.contains(host) || proxies.contains(host) || ownName.test(host))) {
            throw new Refusal(
                    403, "foreign-host", "This server does not answer to that host name. --allow-host adds one.");
        }
        String origin = request.header("Origin");
        if (origin != null
                && !origin.equalsIgnoreCase(request.scheme() + "://" + authority)
                && !proxies.contains(hostOf(origin.toLowerCase(Locale.ROOT).replaceFirst("^https?://", "")))) {
            throw new Refusal(403, "foreign-origin", "Pages of other origins may not use this server.");
        }
    }

    private static String hostOf(String authority) {
        Matcher parts = AUTHORITY.matcher(authority);
        return parts.matches() ? parts.group(1) : "";
    }

    void requireToken(Context request) {
        String given = requireNonNullElse(request.header("Authorization"), "");
        if (!given.regionMatches(true, 0, BEARER, 0, BEARER.length())
                || !MessageDigest.isEqual(
                        given.substring(BEARER.length()).strip().getBytes(UTF_8), token)) {
            request.header("WWW-Authenticate", "Bearer");
            throw new Refusal(401, "unauthorized", "Send the server's token as `Authorization: Bearer TOKEN`.");
        }
    }
}
