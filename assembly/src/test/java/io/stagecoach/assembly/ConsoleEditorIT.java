package io.stagecoach.assembly;

import static com.microsoft.playwright.options.AriaRole.COMBOBOX;
import static com.microsoft.playwright.options.AriaRole.HEADING;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static com.microsoft.playwright.options.AriaRole.SWITCH;
import static com.microsoft.playwright.options.AriaRole.TEXTBOX;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.AriaRole;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The editor, from the first key to the saved file. */
class ConsoleEditorIT extends ConsoleTestBase {
    private static final String ADULTS = """
        # Who may vote.
        name: 007
        stages:
          - id: people    # from the register
            type: file-source
            path: 'people.csv'

          - id: adults
            type: filter
            where: age >= 18  # the law
          - {id: out, type: file-target, path: adults.csv}
        """;

    @BeforeAll
    void writePeople() throws IOException {
        Files.writeString(served.file("people.csv"), "name,age\nAda,36\nBo,9\nCy,old\n");
    }

    private void edit(String name, String text) throws IOException {
        served.server.write(name, text);
        open("/pipelines/" + name + "/edit");
        expect(status()).hasText("saved");
    }

    private String save(String name) throws IOException {
        expect(status()).hasText("unsaved edits");
        press("Control+s");
        expect(status()).hasText("saved");
        return Files.readString(served.file(name + ".yaml"));
    }

    private Locator yaml() {
        return find(REGION, "YAML");
    }

    private void type(String text) {
        page.keyboard().type(text);
    }

    @Test
    void theFormAndTheYamlFollowEachOtherAndLeaveTheRestAlone() throws Exception {
        edit("both", ADULTS);
        stage("adults").click();
        field("where").fill("");
        type("age > 20");
        expect(yaml()).containsText("where: age > 20  # the law");

        yaml().locator(".ace_scroller").focus();
        press("Enter", "Control+Home", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "End", "Enter");
        type("skipLines: 010");
        expect(field("skipLines")).hasValue("010");

        assertThat(save("both"))
                .isEqualTo(ADULTS.replace(">= 18", "> 20").replace("'people.csv'", "'people.csv'\n    skipLines: 010"));
    }

    @Test
    void theSearchBoxNeedsNoInlineStyles() throws Exception {
        edit("searched", "stages: []\n");
        yaml().locator(".ace_content").click();
        press("ControlOrMeta+f");
        expect(yaml().locator(".ace_search")).hasCSS("position", "absolute");
    }

    @Test
    void aPipelineIsMadePreviewedAndSavedByKeyboard() throws Exception {
        open("/pipelines");
        tabTo(button("New pipeline"));
        press("Enter");
        type("keyed\n");
        addByKeyboard("file-source", "path", "people.csv");
        addByKeyboard("filter", "where", "name <> 'Bo'");
        addByKeyboard("file-target", "path", "keyed.csv");

        tabTo(button("Preview"));
        press("Enter");
        expect(page.locator(".rows tbody tr")).hasText(new String[] {"Ada36", "Cyold"});
        tabTo(stage("file-target"));
        press("Home");
        expect(page.locator(".rows tbody tr")).hasCount(3);
        assertThat(served.file("keyed.csv")).doesNotExist();

        tabTo(yaml().locator(".ace_scroller"));
        press("Enter", "Control+Home");
        type("# By keyboard.\n");
        press("Escape");
        tabTo(button("Save"));

        assertThat(save("keyed")).isEqualTo("""
            # By keyboard.
            stages:
              - id: file-source
                type: file-source
                path: people.csv
              - id: filter
                type: filter
                input: file-source
                where: name <> 'Bo'
              - id: file-target
                type: file-target
                input: filter
                path: keyed.csv
            """);
    }

    private void addByKeyboard(String stage, String option, String value) {
        button("Add a stage").waitFor();
        // The button lies before the form, so going back is the short way.
        while (page.locator(".graph-tools button:first-child:focus").count() == 0) {
            press("Shift+Tab");
        }
        press("Enter");
        type(stage + "\n");
        expect(field(option)).isFocused();
        type(value);
    }

    @Test
    void stagesAreRenamedRewiredAndRemoved() throws Exception {
        edit("wired", ADULTS);
        stage("people").locator(".port").dragTo(stage("out"));
        expect(stage("out")).hasAccessibleName("out, file-target, reads adults and people");
        field("id").fill("register");
        press("Enter");
        expect(yaml()).containsText("input: [adults, register]");

        stage("out").click();
        field("Output of input 2").fill("errors");
        stage("adults").press("Delete");
        expect(stage("adults")).hasCount(0);
        press("Control+z");
        stage("adults").press("Delete");

        assertThat(save("wired")).isEqualTo("""
            # Who may vote.
            name: 007
            stages:
              - id: register    # from the register
                type: file-source
                path: 'people.csv'

              - {id: out, type: file-target, input: [register, register.errors], path: adults.csv}
            """);
    }

    @Test
    void aProblemIsMarkedInTheYamlOnItsStageAndAtItsField() throws Exception {
        edit("faulty", ADULTS.replace("adults.csv", "adults.csv, format: xls"));
        expect(stage("out")).hasAccessibleName(Pattern.compile("1 problem"));
        expect(yaml().locator(".ace_gutter-cell.ace_error")).containsText("11");

        page.locator(".problems button").click();
        expect(field("format")).isFocused();
        expect(field("format")).hasAccessibleDescription(Pattern.compile("must be one of .*, not \"xls\""));

        field("format").selectOption("csv");
        field("path").fill("");
        expect(field("path")).hasAccessibleDescription(Pattern.compile("needs the option \"path\""));
        field("path").fill("a.csv");
        expect(page.getByText("No problems found")).isVisible();
        expect(yaml().locator(".ace_error")).hasCount(0);

        stage("adults").click();
        field("where").fill("agee > 1");
        button("Check").click();
        expect(stage("adults")).hasAccessibleName(Pattern.compile("1 problem"));
        expect(find(REGION, "Options of adults").locator(".field-problem")).containsText("agee");
    }

    @Test
    void aDroppedInStageGetsAFormForEveryKindOfOption() throws Exception {
        edit("gadgets", "stages:\n  - {type: gadget}\n  - {type: file-target, path: gadgets.csv}\n");
        expect(field("type")).hasAccessibleDescription(Pattern.compile("there is no stage"));
        served.dropIn("gadget", "Gadget");

        field("label").fill("no, 007");
        expect(field("label")).hasAccessibleDescription("What the gadget is called");
        expect(field("count")).hasAttribute("placeholder", "7 (default)");
        field("count").fill("9007199254740993");
        find(SWITCH, "loud").check();
        find(COMBOBOX, "speed").selectOption("very-fast");
        field("pause").fill("500ms");
        button("Add to ports").click();
        type("80");
        button("Add to servers").click();
        field("host").fill("a");
        field("key").fill("swordfish");
        button("Add an entry to plans").click();
        type("night\n");
        button("Add to plans night").click();
        field("plans night 1").selectOption("slow");
        button("Add to keys").click();
        type("id");
        field("Shape of keys").selectOption("map");
        field("keys id").fill("code");
        page.locator(".inspector .ace_content").click();
        type("one\ntwo");
        field("Shape of extra").selectOption("list");
        button("Add to extra").click();
        type("1.50");

        button("Preview").click();
        expect(page.locator(".rows td"))
                .containsText(Pattern.compile("label=no, 007, loud=true, count=9007199254740993, speed=VERY_FAST,"
                        + " retry=Retry\\[times=3, pause=PT0.5S], ports=\\[80], servers=\\[Server\\[host=a,"
                        + " key=Optional\\[\\*+]]], plans=\\{night=\\[SLOW]},"
                        + " keys=.*id.*code.*script=.*one.two.*extra=Optional\\[\\[1.50]]"));
        assertThat(save("gadgets")).contains("key: swordfish");

        expect(page.locator("body")).not().containsText("swordfish");
        expect(find(TEXTBOX, "key")).hasValue("");
        field("label").fill("again");
        assertThat(save("gadgets")).contains("label: again", "key: swordfish");
    }

    @Test
    void neitherUnsavedEditsNorSomeoneElsesAreLostUnasked() throws Exception {
        tolerate("409");
        edit("shared", ADULTS);
        field("path").fill("mine.csv");
        find(LINK, "History").click();
        button("Keep editing").click();
        expect(field("path")).hasValue("mine.csv");
        assertThat(page.url()).endsWith("/shared/edit");

        String theirs = ADULTS.replace("people.csv", "theirs.csv");
        served.server.write("shared", theirs);
        button("Save").click();
        expect(page.getByRole(AriaRole.DIALOG)).containsText("theirs.csv");
        assertThat(served.file("shared.yaml")).hasContent(theirs);
        button("Overwrite the file").click();
        expect(status()).hasText("saved");
        assertThat(served.file("shared.yaml")).content().contains("mine.csv");

        field("path").fill("unwanted.csv");
        find(LINK, "History").click();
        button("Discard the edits").click();
        expect(find(HEADING, "History")).isVisible();
        assertThat(served.file("shared.yaml")).content().contains("mine.csv");
    }

    @Test
    void aDraftOutlivesTheServerAndItsToken() throws Exception {
        tolerate("net::ERR_", "401", "503");
        edit("patient", ADULTS);
        served.server.close();
        field("path").fill("later.csv");
        expect(page.getByRole(AriaRole.ALERT)).containsText("The server does not answer.");

        served.serveAgain();
        field("Token").fill(served.server.token);
        press("Enter");

        expect(field("path")).isVisible();
        assertThat(save("patient")).isEqualTo(ADULTS.replace("'people.csv'", "later.csv"));
    }
}
