package io.stagecoach.datax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands the entries of a connection's {@code table}, such as {@code a,b} and {@code t_[00-15]}. */
final class TableNames {
    static final int MOST = 10_000;

    private static final Pattern RANGE = Pattern.compile("((?:\\w+\\.)?\\w+)\\[(\\d{1,9})-(\\d{1,9})](.*)");
    private static final String PART = "(?:[\\p{L}\\d_$#-]+|`[^`*]+`|\"[^\"*]+\")";
    private static final Pattern NAME = Pattern.compile(PART + "(?:\\." + PART + ")?");

    private TableNames() {}

    static List<String> of(Section connection) {
        List<String> names = new ArrayList<>();
        for (String entry : connection.words("table")) {
            for (String part : entry.split(",", -1)) {
                Matcher range = RANGE.matcher(part.strip());
                if (range.matches()) {
                    expand(range, names);
                } else if (!part.isBlank()) {
                    names.add(part.strip());
                }
            }
        }
        if (names.size() > MOST) {
            connection.refuse("table", "names more than " + MOST + " tables");
            return names.subList(0, 1);
        }
        return names;
    }

    private static void expand(Matcher range, List<String> names) {
        boolean rising = Integer.parseInt(range.group(2)) <= Integer.parseInt(range.group(3));
        String first = range.group(rising ? 2 : 3);
        int last = Integer.parseInt(range.group(rising ? 3 : 2));
        for (int number = Integer.parseInt(first); number <= last && names.size() <= MOST; number++) {
            String digits = Integer.toString(number);
            names.add(range.group(1)
                    + "0".repeat(Math.max(0, first.length() - digits.length()))
                    + digits
                    + range.group(4));
        }
    }

    /** Whether it is a table's name, rather than other SQL that may follow FROM. */
    static boolean isName(String entry) {
        return NAME.matcher(entry).matches();
    }

    /** A name without the quotes or brackets that SQL has around it. */
    static String unquoted(String name) {
        return name.replaceAll("`([^`]*)`|\"([^\"]*)\"|\\[([^]]*)]", "$1$2$3");
    }
}
