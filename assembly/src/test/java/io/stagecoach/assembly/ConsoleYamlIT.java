package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.runtime.document.Node;
import io.stagecoach.runtime.document.Yaml;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The editor's changes to YAML, judged by the parser that will run the file. */
class ConsoleYamlIT extends ConsoleTestBase {
    private static final String FILE = """
        name: 007 # note 1
        errorLimit: {rows: 1_000}
        stages:
          # note 2
          - id: no # note 3
            blank: # note 4
            list:
            - 1.50 # note 5
            - 'two'
            script: | # note 6
              a

              b
            # note 7
            nested:
              only: x # note 8

          - {id: b, keys: [k, "l"], big: 12345678901234567890}  # note 9
          - id: c
            several: [
              a, # note 10
              b,
              ]
            folded: one
              two
        # note 11\
        """;

    private static final List<String> PIECES = List.of(
            "a",
            "007",
            "null",
            "~",
            "no",
            " ",
            "\n",
            "\t",
            ": ",
            ":",
            ",",
            " #",
            "- ",
            "?",
            "'",
            "\"",
            "\\",
            "[",
            "}",
            "${env:X}",
            "*",
            "&",
            "!",
            "|",
            ">",
            "%",
            "@",
            "`",
            "<< ",
            "=",
            "---",
            "“a”",
            "\u3000",
            "\r",
            "\u0085",
            "\u2028",
            "\0",
            "明",
            "😀");

    @BeforeEach
    void openTheOrigin() {
        page.navigate(served.server.address.toString());
    }

    /** Makes each edit, given as the name of a function and its arguments. A refusal comes back as its message. */
    private List<String> edited(List<List<Object>> edits) {
        List<?> results = (List<?>) page.evaluate("""
                async (edits) => {
                  const module = await import('./app/yaml/edits.js');
                  return edits.map(([name, ...parts]) => {
                    try {
                      return module[name](...parts);
                    } catch (failure) {
                      return failure.message;
                    }
                  });
                }\
                """, edits);
        return results.stream().map(String.class::cast).toList();
    }

    private String edited(Object... edit) {
        return edited(List.of(List.of(edit))).get(0);
    }

    /** Each single value by its path. */
    private static Map<List<Object>, String> values(Node node, List<Object> path) {
        Map<List<Object>, String> found = new LinkedHashMap<>();
        if (node instanceof Node.Members map) {
            map.members().forEach((name, member) -> found.putAll(values(member.value(), with(path, name))));
        } else if (node instanceof Node.Items list) {
            for (int index = 0; index < list.items().size(); index++) {
                found.putAll(values(list.items().get(index), with(path, index)));
            }
        } else if (node instanceof Node.Scalar scalar) {
            found.put(path, scalar.text());
        }
        return found;
    }

    private static Map<List<Object>, String> values(String yaml) {
        return values(Yaml.read(yaml), List.of());
    }

    private static List<Object> with(List<Object> path, Object step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }

    private static List<String> comments(String yaml) {
        return Pattern.compile("# note \\d+")
                .matcher(yaml)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    @Test
    void anyTextArrivesAtItsPlaceAndNothingElseChanges() {
        Random random = new Random(8);
        List<List<Object>> places = new ArrayList<>(values(FILE).keySet());
        places.addAll(List.of(
                List.of("added"),
                List.of("stages", 0, "blank"),
                List.of("stages", 0, "list", 2),
                List.of("stages", 1, "added", "within"),
                List.of("stages", 2, "added", 0)));
        List<List<Object>> edits = new ArrayList<>();
        for (int round = 0; round < 600; round++) {
            String text = random.ints(random.nextInt(5), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
            edits.add(List.of("setValue", FILE, places.get(round % places.size()), text));
        }

        List<String> results = edited(edits);

        for (int round = 0; round < edits.size(); round++) {
            Map<List<Object>, String> expected = values(FILE);
            expected.put(
                    places.get(round % places.size()), (String) edits.get(round).get(3));
            String result = results.get(round);
            assertThat(Map.entry(round, result))
                    .satisfies(entry -> assertThat(values(entry.getValue())).isEqualTo(expected));
            assertThat(comments(result)).as(result).isEqualTo(comments(FILE));
        }
    }

    @Test
    void aRemovedOptionLeavesItsComments() {
        for (List<Object> path : values(FILE).keySet()) {
            if (path.get(path.size() - 1) instanceof String) {
                String result = edited("removeValue", FILE, path);
                Map<List<Object>, String> expected = values(FILE);
                expected.remove(path);
                assertThat(values(result)).as(result).isEqualTo(expected);
                assertThat(comments(result)).as(result).isEqualTo(comments(FILE));
            }
        }
    }

    @Test
    void whatAnAnchorSharesIsOverriddenButNeverChangedForTheOthers() {
        String shared = "a: &base {url: one}\r\nb:\r\n  <<: *base\r\n";

        assertThat(edited("setValue", shared, List.of("b", "url"), "two")).isEqualTo(shared + "  url: two\r\n");
        assertThat(edited("setValue", shared, List.of("a", "url"), "two")).startsWith("That would change other values");
    }
}
