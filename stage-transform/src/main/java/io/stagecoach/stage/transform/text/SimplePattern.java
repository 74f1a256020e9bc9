package io.stagecoach.stage.transform.text;

import com.google.re2j.Pattern;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Matches a pattern that is only a row of repeated characters and groups, as most are, several times as fast as RE2/J;
 * for one thread. It backtracks, and so gives up after a number of steps in proportion to the text. Which characters an
 * item takes is asked of RE2/J.
 */
final class SimplePattern {
    static final int NO = -1;
    static final int UNDECIDED = -2;

    private static final int MAX_ITEMS = 200;
    private static final int STEPS_PER_CHARACTER = 16;
    private static final java.util.regex.Pattern TOKEN = java.util.regex.Pattern.compile("""
            (?x) (?<open> \\( (?: \\?P?<\\w+> | (?<plain>\\?:) | (?!\\?) ) ) | (?<close> \\) ) | (?<anchor> [\\^$] )
            | (?<one> \\\\[dDsSwWt\\p{Punct}] | \\\\p\\{\\w+} | \\[ (?!\\^?]) (?: [^\\\\\\[\\]] | \\\\[^Q] )++ ]
                      | [^\\\\\\[\\]{}()|*+?\\x{10000}-\\x{10FFFF}] )
              (?: (?: (?<sign>[*+?]) | \\{ (?<least>0|[1-9]\\d{0,3}) (?<comma> , (?<most>0|[1-9]\\d{0,3})? )? } ) (?<lazy>\\?)? )?
            """);

    private enum Kind {
        CHARACTERS,
        MARK,
        START,
        END
    }

    /** @param least for a mark, its place among the {@link #bounds} */
    private record Item(Kind kind, int least, int most, boolean lazy, Characters characters) {
        static Item of(Kind kind, int mark) {
            return new Item(kind, mark, 0, false, new Characters("", 0));
        }
    }

    /** A class of characters, each of which is looked up once. */
    private static final class Characters {
        private static final int ASCII = 128;
        private static final byte IN = 1;
        private static final byte OUT = 2;

        private final Pattern pattern;
        private byte[] known = new byte[ASCII];

        Characters(String item, int flags) {
            pattern = Pattern.compile(item, flags);
        }

        boolean has(char character) {
            if (character >= known.length) {
                known = new byte[Character.MAX_VALUE + 1];
            }
            if (known[character] == 0) {
                known[character] = pattern.matches(String.valueOf(character)) ? IN : OUT;
            }
            return known[character] == IN;
        }
    }

    private final Item[] items;

    /** Where each group of the last match starts and ends. */
    private final int[] bounds;

    private String text = "";
    private boolean whole;
    private long steps;

    private SimplePattern(List<Item> items, int groups) {
        this.items = items.toArray(Item[]::new);
        bounds = new int[2 * groups + 2];
    }

    /** Null if the pattern is not that simple. */
    static @Nullable SimplePattern of(Pattern compiled) {
        String written = compiled.pattern();
        List<Item> items = new ArrayList<>();
        Deque<Integer> open = new ArrayDeque<>();
        int groups = 0;
        Matcher token = TOKEN.matcher(written);
        for (int at = 0; at < written.length(); at = token.end()) {
            if (items.size() == MAX_ITEMS || !token.region(at, written.length()).lookingAt()) {
                return null;
            } else if (token.group("one") != null) {
                items.add(repeated(token, new Characters(token.group("one"), compiled.flags())));
            } else if (token.group("anchor") != null) {
                items.add(Item.of(written.charAt(at) == '^' ? Kind.START : Kind.END, 0));
            } else {
                boolean opens = token.group("open") != null;
                if (opens) {
                    open.push(token.group("plain") == null ? ++groups : 0);
                }
                int group = opens ? open.element() : open.pop();
                if (group > 0) {
                    items.add(Item.of(Kind.MARK, 2 * group + (opens ? 0 : 1)));
                }
            }
        }
        return new SimplePattern(items, groups);
    }

    private static Item repeated(Matcher token, Characters characters) {
        String sign = token.group("sign");
        int least = 1;
        int most = 1;
        if (sign != null) {
            least = sign.equals("+") ? 1 : 0;
            most = sign.equals("?") ? 1 : Integer.MAX_VALUE;
        } else if (token.group("least") != null) {
            least = Integer.parseInt(token.group("least"));
            most = token.group("most") != null
                    ? Integer.parseInt(token.group("most"))
                    : token.group("comma") == null ? least : Integer.MAX_VALUE;
        }
        return new Item(Kind.CHARACTERS, least, most, token.group("lazy") != null, characters);
    }

    /** Where the first match ends, or {@link #NO} or {@link #UNDECIDED}. */
    int match(String given, boolean wholeText) {
        text = given;
        whole = wholeText;
        steps = (long) STEPS_PER_CHARACTER * given.length() + 2 * MAX_ITEMS;
        int end = NO;
        for (int start = 0; end == NO && start <= (whole ? 0 : given.length()); start++) {
            bounds[0] = start;
            end = from(0, start);
        }
        bounds[1] = end;
        return end;
    }

    String group(int group) {
        return text.substring(bounds[2 * group], bounds[2 * group + 1]);
    }

    private int from(int index, int at) {
        if (--steps < 0) {
            return UNDECIDED;
        } else if (index == items.length) {
            return whole && at < text.length() ? NO : at;
        }
        Item item = items[index];
        return switch (item.kind()) {
            case START -> at == 0 ? from(index + 1, at) : NO;
            case END -> at == text.length() ? from(index + 1, at) : NO;
            case CHARACTERS -> characters(item, index, at);
            case MARK -> {
                bounds[item.least()] = at;
                yield from(index + 1, at);
            }
        };
    }

    private int characters(Item item, int index, int at) {
        int count = 0;
        for (int most = Math.min(item.most(), text.length() - at); count < most; count++) {
            char next = text.charAt(at + count);
            if (Character.isSurrogate(next)) {
                return UNDECIDED;
            } else if (!item.characters().has(next)) {
                break;
            }
        }
        steps -= count;
        int end = NO;
        for (int tried = 0; end == NO && tried <= count - item.least(); tried++) {
            end = from(index + 1, at + (item.lazy() ? item.least() + tried : count - tried));
        }
        return end;
    }
}
