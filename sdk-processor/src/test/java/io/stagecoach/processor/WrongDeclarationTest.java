package io.stagecoach.processor;

import static io.stagecoach.processor.Project.WRITE;
import static io.stagecoach.processor.Project.target;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrongDeclarationTest {
    @TempDir
    Path folder;

    /** A tilde in the source starts the line that must be blamed. */
    private void assertRefused(String source, String advice) throws IOException {
        List<String> errors = new Project(folder).compile(Map.of("S", source.replace('~', '\n')), "-proc:only");
        assertThat(errors).singleElement().asString().startsWith("S.java:2: ").contains(advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ~class S implements Target {}                                         | Make S public
            ~public abstract class S implements Target {}                         | not abstract
            ~public interface S extends Target {}                                 | not abstract
            ~public class S {}                                                    | implement Source, Processor or Target
            ~public class S implements Source, Target {}                          | is a Source and a Target
            ~public class S implements Target { S() {} }                          | exactly one public constructor
            public class S implements Target { public S() {} ~public S(Context c) {} } | exactly one public constructor
            public class S implements Target { public S(~String url) {} }         | Remove "url"
            public class S implements Target { public S(Context a, ~Context b) {} } | Remove "b"
            public class S implements Target { public record R() {} public S(R a, ~R b) {} } | Remove "b"
            public class S implements Target { ~record R() {} ~public S(R a) {} } | Make R public
            public class S implements Target { public S(~Missing a) {} }          | cannot find symbol
            public class S implements JoiningProcessor { public record R(~String with) {} public S(R a) {} } | Rename it
            """)
    void aWrongClassIsRefusedWhereItIsWrong(String declaration, String advice) throws IOException {
        assertRefused("@Stage(name = \"s\") " + declaration, advice);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            float x                                    | can't hold a float
            String[] x                                 | can't hold a java.lang.String[]
            Set<String> x                              | can't hold a java.util.Set
            List x                                     | can't hold a java.util.List
            List<?> x                                  | can't hold a ?
            List<Optional<String>> x                   | can't hold a java.util.Optional
            Map<Long, String> x                        | Use Map<String, ...>
            List<R> x                                  | makes R hold itself
            String id                                  | Rename it
            String type                                | Rename it
            String input                               | Rename it
            @Default("yes") boolean x                  | true or false
            @Default("3000000000") int x               | fits an int
            @Default("1.5") long x                     | fits a long
            @Default("1e999") double x                 | fits a double
            @Default("1,5") BigDecimal x               | such as 12.50
            @Default("30") Duration x                  | such as 500ms
            @Default("a b") URI x                      | Write a URI
            @Default("utf-9") Charset x                | such as UTF-8
            @Default("ONE_WAY") E x                    | one of one-way, other
            @Default("a") List<String> x               | left out is empty
            @Default("a") Map<String, String> x        | left out is empty
            @Default("a") Inner x                      | own components
            @Default("a") Secret x                     | does not belong in code
            @Default("0") @Range(min = 1) int x        | outside its @Range
            @Default("1.5") @Range(max = 1) double x   | outside its @Range
            @Range(min = 2, max = 1) int x             | min at most max
            @Range(min = 1) String x                   | Remove its @Range
            """)
    void aWrongOptionIsRefusedAtItsComponent(String component, String advice) throws IOException {
        assertRefused(
                "@Stage(name = \"s\") public class S implements Target { public enum E { ONE_WAY, OTHER }"
                        + " public record Inner() {} public record R(String with, ~" + component
                        + "~) {} public S(R options) {} }",
                advice);
    }

    @Test
    void aBadNameIsRefused() throws IOException {
        assertRefused("~" + target("S", "My_Stage"), "lower-case letters and digits joined by hyphens");
    }

    @Test
    void anInnerClassIsRefused() throws IOException {
        assertRefused("public class S { ~" + target("Inner", "inner") + "}", "Make Inner static");
    }

    @Test
    void aStageInsideAHiddenClassIsRefused() throws IOException {
        assertRefused(
                "class S { ~@Stage(name = \"a\") public static class A implements Target {" + WRITE + "} }",
                "Make S public");
    }

    @Test
    void aSecondStageWithTheSameNameIsRefused() throws IOException {
        assertThat(new Project(folder).compile(Map.of("A", target("A", "same"), "B", target("B", "same"))))
                .containsExactly("B.java:1: A is already the stage \"same\". Give each stage a name of its own.");
    }
}
