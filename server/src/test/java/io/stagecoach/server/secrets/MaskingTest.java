package io.stagecoach.server.secrets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.server.wire.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingTest {
    private static final String PIPELINE = """
            # 🐴 orders
            stages:
              - id: shop
                type: jdbc-source
                url: jdbc:mysql://db/shop?user=etl&password=MARKER1
                password: 'MARKER''2' # password: MARKER3
                table: orders
              - {type: signed, signature: MARKER4, url: "https://me:MARKER5@api/x"}
            """;

    private final SecretOptions options = new SecretOptions(Map.of("signed", List.of("signature")), (type, name) -> {});

    private String edit(String original, UnaryOperator<String> change) {
        MaskedText read = new MaskedText(original, options, "salt");
        assertThat(read.text()).doesNotContain("MARKER");
        // The changes name the masks by their order.
        List<String> masks = masksIn(read.text());
        String numbered = MaskedText.MASK
                .matcher(read.text())
                .replaceAll(found -> "__hidden_" + (masks.indexOf(found.group()) + 1) + "__");
        String edited = change.apply(numbered);
        for (int index = 0; index < masks.size(); index++) {
            edited = edited.replace("__hidden_" + (index + 1) + "__", masks.get(index));
        }
        String saved = Unmasking.restore(read, edited);
        assertThat(new MaskedText(saved, options, "salt").text()).doesNotContain("MARKER");
        return saved;
    }

    private static List<String> masksIn(String text) {
        return MaskedText.MASK.matcher(text).results().map(MatchResult::group).toList();
    }

    @Test
    void overwritingAnotherVersionNeverTakesItsSecrets() {
        String original = "stages:\n- {id: a, password: MINE}\n";
        String mine = new MaskedText(original, options, "salt").text() + "# edited\n";

        MaskedText added = new MaskedText(original.replace("- {", "- {id: b, password: THEIRS}\n- {"), options, "salt");
        assertThat(Unmasking.restore(added, mine)).isEqualTo(original + "# edited\n");

        MaskedText replaced = new MaskedText(original.replace("MINE", "THEIRS"), options, "salt");
        assertThatThrownBy(() -> Unmasking.restore(replaced, mine))
                .hasMessageContaining("no secret that the saved file has now");
    }

    @Test
    void masksDoNotShowThatSecretsAreEqual() {
        String text = "stages: [{password: MARKER}, {password: MARKER}]";
        assertThat(masksIn(new MaskedText(text, options, "one").text() + new MaskedText(text, options, "two").text()))
                .hasSize(4)
                .doesNotHaveDuplicates();
    }

    @Test
    void anEditElsewhereChangesNothingElse() {
        assertThat(edit(PIPELINE, text -> text.replace("orders", "items")))
                .isEqualTo(PIPELINE.replace("orders", "items"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stages:\n  - password: |\n      MARKER\n      MARKER\n    table: orders\n",
                "stages:\n  - password: >-\n      MARKER\n\n  - table: orders\n",
                "stages:\n  - password: MARKER\n      MARKER\n    table: orders\n",
                "stages:\n  - {user: &a MARKER, table: orders}\n  - {password: *a}\n",
                "stages:\n  - &a {password: !!str MARKER}\n  - {<<: *a, table: orders}\n",
                "stages:\r\n  - password: \"MAR\\x4bER\"\r\n    table: orders\r\n",
                "stages:\n  - {table: orders, headers: {Authorization: Bearer MARKER}}\n",
                "connections: {shop: {signature: MARKER}}\nstages: [{connection: shop, type: signed, table: orders}]\n",
                "shop: {url: 'jdbc:oracle:thin:me/MARKER@db', table: orders}\n",
                "schedule: {parameters: {pw: MARKER}}\nstages: [{password: '${param:pw}', table: orders}]\n",
                "stages: [{type: jdbc-source, pasword: MARKER, passwd: MARKER, table: orders}]\n",
                "# url: 'jdbc:x://db?password=MARKER'\nstages: [{table: orders}]\n"
            })
    void everySpellingIsMaskedAndSurvives(String text) {
        assertThat(edit(text, masked -> masked.replace("orders", "items"))).isEqualTo(text.replace("orders", "items"));
    }

    @Test
    void referencesStayInSight() {
        String text = "stages:\n  - password: ${env:A}\n    url: mysql://${env:U}:${env:P}@db/x?password=${file:p}\n";
        assertThat(new MaskedText(text, options, "salt").text()).isEqualTo(text);
    }

    @Test
    void anyValueSurvivesAnEditorThatWritesTheFileAnew() {
        Random random = new Random(3);
        String alphabet = "ab '\"\\#:,{}[]&*!|>\n\t%@é";
        for (int round = 0; round < 300; round++) {
            String secret = "MARKER"
                    + random.ints(6, 0, alphabet.length())
                            .mapToObj(at -> alphabet.substring(at, at + 1))
                            .collect(Collectors.joining());
            String original = Yaml.write(Map.of("stages", List.of(Map.of("password", secret))));
            String quote = List.of("", "'", "\"").get(round % 3);
            String saved =
                    edit(original, text -> "{stages: [{table: t, password: " + quote + "__hidden_1__" + quote + "}]}");
            assertThat(Value.allIn(Yaml.read(saved), options)).map(Value::text).containsExactly("t", secret);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            table: orders             | table: __hidden_2__
            table: orders             | table: orders # __hidden_2__
            table: orders             | __hidden_2__: x
            //db/shop                 | //elsewhere/shop
            user=etl                  | host=elsewhere
            user=etl                  | user=etl${param:more}
            password=__hidden_1__     | name=__hidden_1__
            password=__hidden_1__     | name=password=__hidden_1__
            type: signed              | type: other
            password: __hidden_2__    | password: __hidden_9__
            """)
    void aMaskCannotBeMovedIntoSightOrToAnotherServer(String from, String to) {
        assertThatThrownBy(() -> edit(PIPELINE, text -> text.replace(from, to)))
                .isInstanceOf(Refusal.class)
                .message()
                .doesNotContain("MARKER");
    }

    @Test
    void anAnchorOrConnectionCannotCarryAMaskOff() {
        String text = "connections: {a: {url: 'x://db', password: &p MARKER}}\nstages:\n- {connection: a}\n";
        for (String stage : List.of(
                "- {table: *p}",
                "- {*p : x}",
                "- {connection: a, url: 'x://elsewhere'}",
                "- {connection: '${param:c}', url: 'x://elsewhere'}")) {
            assertThatThrownBy(() -> edit(text, masked -> masked + stage))
                    .as(stage)
                    .isInstanceOf(Refusal.class);
        }
        assertThat(edit(text, masked -> masked + "- {connection: a, table: t}")).startsWith(text);
    }

    @Test
    void aCommentCannotCarryAMaskToAnotherServer() {
        String text = "stages:\n  - url: x://db\n    password: MARKER\n";
        String commented =
                edit(text, masked -> masked.replace("password", "# password").replace("db", "elsewhere"));
        assertThatThrownBy(() -> edit(commented, masked -> masked.replace("# ", "")))
                .isInstanceOf(Refusal.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# The password is MARKER, for now.\n",
                "# MARKER is the orders password\n",
                "# old pw: MARKER\r\n",
                "# DB_PASSWORD=MARKER\n",
                "# Passwords:\n#   prod: MARKER\n#   test MARKER\n",
                "# login etl / MARKER, token: MARKER and MARKER\n",
                "# 密码是MARKER\n",
                "# use xMARKER42! in prod\n",
                "password: ${env:A} # was MARKER\n",
                "script: | # the token is MARKER\n  x\n"
            })
    void proseThatMayHoldAPasswordIsMaskedAndSurvives(String comment) {
        String text = comment + "table: t\n";
        assertThat(edit(text, masked -> masked.replace("table: t", "# more words\ntable: u")))
                .isEqualTo(comment + "# more words\ntable: u\n");
        assertThat(new MaskedText(text + "[", options, "salt").text()).doesNotContain("MARKER");
    }

    @Test
    void otherCommentsStayInSight() {
        String text =
                "# Rows pass on to orders_2027 in utf8mb4.\n# password: ${file:db.password}\nstages: [] # none yet\n";
        assertThat(new MaskedText(text, options, "salt").text()).isEqualTo(text);
    }

    @Test
    void proseCannotBeEditedIntoSight() {
        assertThatThrownBy(() -> edit("# password is MARKER\na: b\n", masked -> masked.replace("password", "it")))
                .isInstanceOf(Refusal.class);
    }

    @Test
    void aFileWithASyntaxErrorIsMaskedAndCanBeMended() {
        String broken =
                "stages:\n  - url: 'jdbc:x://db?password=MARKER'\n    password: @MARKER\n    token: |\n      MARKER\n    table: [t\n";
        String mended = edit(broken, masked -> masked.replace("[t", "t"));
        assertThat(Value.allIn(Yaml.read(mended), options))
                .map(Value::text)
                .containsExactly("jdbc:x://db?password=MARKER", "@MARKER", "MARKER\n", "t");
        assertThat(new MaskedText("stages: [{password:MARKER}]", options, "salt").text())
                .doesNotContain("MARKER");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password = MARKER",
                "password=MARKER",
                "password MARKER",
                "passwordMARKER",
                "password; MARKER",
                "password：MARKER",
                "password => MARKER",
                "password\tMARKER",
                "password - MARKER",
                "password = 'a' MARKER",
                "\"password\" = \"MARKER\"",
                "“password”: MARKER",
                "password: \"a\"MARKER",
                "password: 'it's MARKER'",
                "password: \"MARKER",
                "password: \"a\n      MARKER",
                "password:\n    MARKER",
                "password:\r\n\r\nMARKER",
                "password =\n      MARKER",
                "password\n    MARKER",
                "password = a #MARKER",
                "pasword = MARKER",
                "pasword:MARKER",
                "signature = MARKER",
                "  password = MARKER",
                "  password MARKER",
                "  password:MARKER",
                "a: \"b\n    password: MARKER\"",
                "a: {password = MARKER}",
                "a: {b: c, password MARKER}",
                "a: {password: b,MARKER}",
                "a: {password, MARKER}",
                "password: {MARKER}",
                "a: {b: c, password=MARKER"
            })
    void aSlipAroundAPasswordDoesNotShowIt(String slip) {
        String text = "stages:\n  - user: etl\n    " + slip + "\n    table: orders\n";
        for (String file : List.of(text, text + "[")) {
            assertThat(new MaskedText(file, options, "salt").text())
                    .doesNotContain("MARKER")
                    .contains("user: etl", "table: orders");
            assertThat(edit(file, masked -> masked)).isEqualTo(file);
        }
    }

    @Test
    void aSlipCanBeMendedWithoutTypingThePasswordAgain() {
        String slip = "stages:\n  - url: x://db\n    password = MARKER\n    table: t\n";
        assertThat(edit(slip, masked -> masked.replace(" =", ":"))).isEqualTo(slip.replace(" =", ":"));
    }
}
