package io.stagecoach.stage.transform.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import org.apache.commons.lang3.StringUtils;

/** Compiles regular expressions with RE2/J, and refuses those that it would misread or expand without bound. */
final class Patterns {
    private static final int MAX_SIZE = 20_000;
    private static final int MAX_NESTING = 50;

    /** RE2/J follows a run of optional items by recursion, so that their number is bounded by the stack. */
    private static final int MAX_BRANCHES = 2_000;

    private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,4})(,(\\d{0,4}))?\\}");

    private final String written;
    private final StringBuilder translated = new StringBuilder();
    private int at;

    /** What a part of a pattern comes to once its counted repeats are written out. */
    private record Cost(long size, long branches) {}

    private Patterns(String written) {
        this.written = written;
    }

    /** @throws IllegalArgumentException with the reason, if the pattern can't be used */
    static Pattern compile(String pattern, boolean ignoreCase) {
        Patterns scan = new Patterns(pattern);
        scan.bounded(new Cost(pattern.length(), 0));
        scan.sequence(0);
        try {
            return Pattern.compile(scan.translated.toString(), ignoreCase ? Pattern.CASE_INSENSITIVE : 0);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "the regular expression is not valid in RE2's syntax: " + e.getDescription() + " at "
                            + e.getPattern(),
                    e);
        }
    }

    /** Copies items up to the end of a group. */
    private Cost sequence(int depth) {
        if (depth > MAX_NESTING) {
            throw new IllegalArgumentException("the regular expression is nested more than " + MAX_NESTING + " deep");
        }
        Cost total = new Cost(0, 0);
        while (at < written.length() && (depth == 0 || !sees(")"))) {
            Cost item = item(depth);
            int before = -1;
            while (before < at) {
                before = at;
                item = repeated(item);
            }
            total = bounded(new Cost(total.size() + item.size(), total.branches() + item.branches()));
        }
        return total;
    }

    private Cost item(int depth) {
        if (sees("(?=") || sees("(?!") || sees("(?<=") || sees("(?<!")) {
            throw javaOnly("look-ahead or look-behind");
        } else if (sees("(?>")) {
            throw javaOnly("an atomic group");
        } else if (sees("(")) {
            copy(sees("(?") ? 2 : 1);
            Cost inner = sequence(depth + 1);
            copy(1);
            return new Cost(inner.size() + 1, inner.branches() + 1);
        } else if (sees("|")) {
            copy(1);
            return new Cost(1, 1);
        } else if (sees("[")) {
            characterClass();
        } else if (sees("\\")) {
            escape();
        } else {
            copy(1);
        }
        return new Cost(1, 0);
    }

    /** Copies one repeat of an item, or what may stand between the two: flags, or an empty quotation. */
    private Cost repeated(Cost item) {
        int flags = sees("(?") ? StringUtils.indexOfAnyBut(written.substring(at + 2), "imsU-") : -1;
        if (sees("\\Q\\E") || (flags >= 0 && written.charAt(at + 2 + flags) == ')')) {
            copy(flags >= 0 ? flags + 3 : 4);
            return item;
        }
        Matcher count = sees("{") ? COUNT.matcher(StringUtils.mid(written, at, 11)) : null;
        long least = 0;
        long most = 1;
        if (count != null && count.lookingAt()) {
            least = Long.parseLong(count.group(1));
            most = Math.max(1, StringUtils.isEmpty(count.group(3)) ? least : Long.parseLong(count.group(3)));
            copy(count.end());
        } else if (sees("*") || sees("+") || sees("?")) {
            copy(1);
        } else {
            return item;
        }
        if (sees("+")) {
            throw javaOnly("a possessive quantifier");
        }
        return bounded(new Cost(item.size() * most + 1, item.branches() * most + Math.max(0, most - least)));
    }

    private void characterClass() {
        copy(sees("[^") ? 2 : 1);
        copy(sees("]") ? 1 : 0);
        while (at < written.length() && !sees("]")) {
            if (sees("[:") && written.indexOf(":]", at) > 0) {
                copy(written.indexOf(":]", at) + 2 - at);
            } else if (sees("&&") || sees("[")) {
                throw javaOnly("a class inside a class (write \\[ or \\& for the character)");
            } else if (sees("\\")) {
                escape();
            } else {
                copy(1);
            }
        }
        copy(1);
    }

    private void escape() {
        String rest = StringUtils.mid(written, at + 1, 5);
        if (rest.matches("(?s)[1-9k].*")) {
            throw javaOnly("a back-reference");
        } else if (rest.matches("u\\p{XDigit}{4}")) {
            translated.append("\\x{").append(rest, 1, 5).append('}');
            at += 6;
        } else if (rest.startsWith("Q")) {
            int end = written.indexOf("\\E", at);
            copy(end < 0 ? written.length() : end + 2 - at);
        } else if (rest.matches("(?s)[xpP]\\{.*") && written.indexOf('}', at) > 0) {
            copy(written.indexOf('}', at) + 1 - at);
        } else {
            copy(2);
        }
    }

    private Cost bounded(Cost cost) {
        if (cost.size() > MAX_SIZE || cost.branches() > MAX_BRANCHES) {
            throw new IllegalArgumentException("the regular expression is too large: with its repeats written out, it"
                    + " may have " + MAX_SIZE + " items, and " + MAX_BRANCHES + " groups, choices and optional items");
        }
        return cost;
    }

    private boolean sees(String text) {
        return written.startsWith(text, at);
    }

    private void copy(int count) {
        int end = Math.min(written.length(), at + count);
        translated.append(written, at, end);
        at = end;
    }

    private IllegalArgumentException javaOnly(String what) {
        return new IllegalArgumentException("the regular expression has " + what + " at character " + (at + 1)
                + ". Patterns here are RE2's, which always run in linear time and lack that part of Java's syntax.");
    }
}
