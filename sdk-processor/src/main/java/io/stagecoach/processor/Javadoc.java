package io.stagecoach.processor;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A doc comment as plain text, with a blank line between paragraphs.
 *
 * @param parameters the text of each {@code @param}, by name
 */
record Javadoc(String description, Map<String, String> parameters) {
    private static final Pattern BLOCK_TAG = Pattern.compile("(?m)^\\s*@(?=[a-zA-Z])");
    private static final Pattern PARAMETER = Pattern.compile("(?s)param\\s+(\\S+)(.*)");
    private static final Pattern INLINE_TAG = Pattern.compile("\\{@(\\w+)\\s*");
    private static final Pattern REFERENCE = Pattern.compile("(?s)([^\\s(]*(?:\\([^)]*\\))?)\\s*(.*)");
    private static final Pattern NUMERIC_ENTITY = Pattern.compile("&#(\\d{1,5});");

    static Javadoc parse(@Nullable String comment) {
        String[] blocks = BLOCK_TAG.split(comment == null ? "" : withoutInlineTags(comment), -1);
        Map<String, String> parameters = new HashMap<>();
        for (int i = 1; i < blocks.length; i++) {
            Matcher parameter = PARAMETER.matcher(blocks[i]);
            if (parameter.matches()) {
                parameters.put(parameter.group(1), plain(parameter.group(2)));
            }
        }
        return new Javadoc(plain(blocks[0]), parameters);
    }

    /** Replaces each inline tag by HTML for its text. */
    private static String withoutInlineTags(String comment) {
        StringBuilder html = new StringBuilder();
        Matcher tag = INLINE_TAG.matcher(comment);
        int from = 0;
        while (from < comment.length() && tag.find(from)) {
            int end = closingBrace(comment, tag.end());
            html.append(comment, from, tag.start()).append(inline(tag.group(1), comment.substring(tag.end(), end)));
            from = Math.min(end + 1, comment.length());
        }
        return html.append(comment, from, comment.length()).toString();
    }

    private static int closingBrace(String comment, int from) {
        int depth = 1;
        for (int i = from; i < comment.length(); i++) {
            if (comment.charAt(i) == '{') {
                depth++;
            } else if (comment.charAt(i) == '}' && --depth == 0) {
                return i;
            }
        }
        return comment.length();
    }

    private static String inline(String tag, String body) {
        Matcher reference = REFERENCE.matcher(body);
        if (tag.startsWith("link") && reference.matches()) {
            return reference.group(2).isEmpty()
                    ? reference.group(1).replaceFirst("^#", "").replace('#', '.')
                    : withoutInlineTags(reference.group(2));
        }
        return body.replace("&", "&amp;").replace("<", "&lt;").replace("@", "&#64;");
    }

    private static String plain(String html) {
        String text = html.replaceAll("(?i)</?(p|pre|ul|ol|h\\d)>", "\n\n")
                .replaceAll("(?i)<li>", "\n\n- ")
                .replaceAll("(?i)<br ?/?>", " ")
                .replaceAll("</?[a-zA-Z][^<>]*>", "");
        text = NUMERIC_ENTITY
                .matcher(text)
                .replaceAll(entity -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(entity.group(1)))))
                .replace("&lt;", "<")
                .replace("&gt;", ">")
                .replace("&quot;", "\"")
                .replace("&nbsp;", " ")
                .replace("&amp;", "&");
        return Arrays.stream(text.split("\\n\\s*\\n"))
                .map(paragraph -> paragraph.strip().replaceAll("\\s+", " "))
                .filter(paragraph -> !paragraph.isEmpty())
                .collect(joining("\n\n"));
    }
}
