package io.stagecoach.server.secrets;

import io.stagecoach.runtime.document.DocumentException;
import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Position;
import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.server.wire.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Puts the secrets back into an edited text. A mask counts only in an option like the one that it was read from, and only
 * for the same servers, so an edit can neither show the secret nor send it elsewhere.
 */
public final class Unmasking {
    private static final Pattern LEAD = Pattern.compile("[^?&;\\s]{0,300}$");

    private final MaskedText read;
    private final String edited;
    private final Node document;
    private final Set<Position> checked = new HashSet<>();

    /** @param lead the part of a URL that comes just before the mask */
    private record Spot(String mask, String option, boolean secret, String lead, Set<String> servers) {}

    /** @throws DocumentException if the edited text is not YAML, or a mask in it is out of place */
    public Unmasking(MaskedText read, String edited) {
        this.read = read;
        this.edited = edited;
        this.document = Yaml.read(edited);
        Set<Spot> before = new HashSet<>();
        if (read.hidden.values().stream().anyMatch(secret -> secret.origin() == MaskedText.Origin.VALUE)) {
            Value.allIn(Yaml.read(read.text()), read.options).forEach(value -> before.addAll(spotsIn(value)));
        }
        for (Value value : Value.allIn(document, read.options)) {
            for (Spot spot : spotsIn(value)) {
                if (!before.contains(spot) && !suitsLooseSecret(spot)) {
                    throw moved(spot.mask(), value.scalar().position());
                }
                checked.add(value.scalar().position());
            }
        }
    }

    /**
     * The text to store. It differs from the edited one in the masks alone.
     *
     * @throws Refusal if a mask is out of place
     */
    public static String restore(MaskedText read, String edited) {
        if (edited.equals(read.text())) {
            return read.original;
        } else if (!MaskedText.MASK.matcher(edited).find()) {
            return edited;
        }
        try {
            return new Unmasking(read, edited).text();
        } catch (DocumentException e) {
            throw Refusal.ofText("mask-moved", "The hidden secrets can't be put back", e);
        }
    }

    /** The edited document with its secrets, and with the places that its text has. */
    public Node document() {
        return unmasked(document);
    }

    private static List<Spot> spotsIn(Value value) {
        return MaskedText.MASK
                .matcher(value.text())
                .results()
                .map(found -> {
                    int start = found.start();
                    Matcher lead = LEAD.matcher(value.text().substring(Math.max(0, start - 300), start));
                    return new Spot(
                            found.group(),
                            value.option(),
                            value.secret(),
                            !value.secret() && lead.find() ? lead.group() : "",
                            value.servers());
                })
                .toList();
    }

    private boolean suitsLooseSecret(Spot spot) {
        MaskedText.Hidden secret = read.hidden.get(spot.mask());
        return secret != null
                && secret.origin() == MaskedText.Origin.LOOKS
                && (spot.secret()
                        || (Value.isCredentialAfter("?" + spot.lead())
                                && spot.option().endsWith("url")))
                && spot.servers().stream().allMatch(read.text()::contains);
    }

    private DocumentException moved(String mask, Position position) {
        return new DocumentException(
                mask
                        + (read.hidden.containsKey(mask)
                                ? " stands for a secret only in the option that it was read from, and for the same server."
                                : " stands for no secret that the saved file has now.")
                        + " Type the secret again.",
                position);
    }

    private Node unmasked(Node node) {
        if (node instanceof Node.Members map) {
            Map<String, Node.Member> members = new LinkedHashMap<>();
            map.members()
                    .forEach((name, member) ->
                            members.put(name, new Node.Member(member.position(), unmasked(member.value()))));
            return new Node.Members(members, node.position());
        } else if (node instanceof Node.Items list) {
            return new Node.Items(list.items().stream().map(this::unmasked).toList(), node.position());
        }
        return node instanceof Node.Scalar scalar && checked.contains(node.position())
                ? new Node.Scalar(replace(scalar.text(), MaskedText.Hidden::value), node.position(), scalar.margin())
                : node;
    }

    private String replace(String text, Function<MaskedText.Hidden, String> form) {
        return MaskedText.MASK.matcher(text).replaceAll(found -> {
            MaskedText.Hidden secret = read.hidden.get(found.group());
            return Matcher.quoteReplacement(secret == null ? found.group() : form.apply(secret));
        });
    }

    /** The old spelling may not suit a value's new quotes or braces. */
    private String text() {
        Object wanted = plain(document());
        for (boolean asSpelled : List.of(true, false)) {
            String text =
                    Span.rewrite(edited, (span, spelling) -> restored(span, spelling, asSpelled), this::inComments);
            if (means(text, wanted) && showsNoMore(text)) {
                return text;
            }
        }
        throw new DocumentException(
                "a mask is in a place where its secret would show. Type the secret again.", Position.NONE);
    }

    private String restored(Span span, String spelling, boolean asSpelled) {
        if (!checked.contains(span.position())) {
            Matcher stray = MaskedText.MASK.matcher(span.value());
            if (stray.find()) {
                throw moved(stray.group(), span.position());
            }
            return spelling;
        }
        return asSpelled
                ? replace(spelling, MaskedText.Hidden::spelling)
                : Span.quoted(replace(span.value(), MaskedText.Hidden::value));
    }

    private String inComments(String between) {
        return replace(
                between, secret -> secret.spelling().contains("\n") ? Span.quoted(secret.value()) : secret.spelling());
    }

    private static boolean means(String text, Object wanted) {
        try {
            return plain(Yaml.read(text)).equals(wanted);
        } catch (DocumentException e) {
            return false;
        }
    }

    /** Whether the text, when it is read again, has nothing more in sight than the edited one. */
    private boolean showsNoMore(String text) {
        return inSight(text).equals(inSight(edited));
    }

    private String inSight(String text) {
        return MaskedText.MASK
                .matcher(new MaskedText(text, read.options, "").text())
                .replaceAll("")
                .replaceAll("[\"'\\\\\\s]", "");
    }

    private static Object plain(Node node) {
        if (node instanceof Node.Members map) {
            Map<String, Object> members = new HashMap<>();
            map.members().forEach((name, member) -> members.put(name, plain(member.value())));
            return members;
        } else if (node instanceof Node.Items list) {
            return list.items().stream().map(Unmasking::plain).toList();
        }
        return node instanceof Node.Scalar scalar ? scalar.text() : Optional.empty();
    }
}
