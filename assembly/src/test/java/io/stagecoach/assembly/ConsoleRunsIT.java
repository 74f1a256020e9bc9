package io.stagecoach.assembly;

import static com.microsoft.playwright.options.AriaRole.COMBOBOX;
import static com.microsoft.playwright.options.AriaRole.HEADING;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static com.microsoft.playwright.options.AriaRole.REGION;
import static com.microsoft.playwright.options.AriaRole.TAB;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Download;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import io.stagecoach.runtime.document.Json;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Signing in, and watching runs. */
class ConsoleRunsIT extends ConsoleTestBase {
    private static final String COPY = """
        stages:
          - {id: in, type: file-source, path: "${param:file}"}
          - {id: out, type: file-target, path: copied.csv}
        """;

    @Test
    void theTokenLeavesTheAddressAndIsAskedForWhenThereIsNone() {
        tolerate("401");
        page.navigate(served.server.address + "#token=" + served.server.token);
        expect(find(HEADING, "Pipelines")).isVisible();
        assertThat(page.url()).isEqualTo(served.server.address + "#/pipelines");

        button("Sign out").click();
        go("/libraries");
        field("Token").fill("wrong");
        press("Enter");
        expect(page.getByRole(AriaRole.ALERT)).containsText("did not accept");

        field("Token").fill(served.server.token);
        press("Enter");
        expect(find(HEADING, "Recent denials")).isVisible();
    }

    @Test
    void aLiveRunIsStartedWatchedAndStoppedByKeyboard() throws Exception {
        served.dropIn("trickle", "Trickle");
        served.server.write("live", """
            stages:
              - {id: in, type: trickle}
              - {id: typed, type: select, cast: {amount: integer}}
              - {id: out, type: file-target, path: live.jsonl}
              - {id: rejects, type: file-target, input: typed.errors, path: rejects.jsonl}
            """);
        open("/stages/trickle");
        expect(page.getByRole(AriaRole.ARTICLE)).containsText("Emits awkward rows");
        go("/pipelines");
        tabTo(find(LINK, "live"));
        press("Enter");
        expect(page.getByText("This pipeline has not run yet")).isVisible();
        tabTo(button("Start"));
        press("Enter");

        expect(stage("in")).containsText(Pattern.compile("[1-9][\\d,]* rows[1-9][\\d.K]*/s"));
        Locator rows = find(REGION, "Rows of in");
        expect(rows).containsText("9007199254740993");
        expect(rows).containsText("12345678901234567890.1234567890");
        expect(rows).containsText("<img src=x onerror=alert(1)><b>bold</b>");
        for (String look : List.of(".is-null", ".is-empty", ".is-absent", ".value:text-is('NULL')")) {
            expect(rows.locator(look).first()).isVisible();
        }
        expect(rows.locator("img, b")).hasCount(0);
        expect(page.locator(".chart canvas")).isVisible();

        tabTo(stage("in"));
        press("ArrowRight");
        expect(stage("typed")).isFocused();
        tabTo(find(TAB, "Rows"));
        press("ArrowRight");
        Locator errors = find(REGION, "Rows of typed");
        expect(errors.locator(".reason").first()).containsText(Pattern.compile("bad-value.*<i>many</i>"));
        expect(errors.locator("mark").first()).hasText("<i>many</i>");
        expect(errors.locator("td i")).hasCount(0);

        tabTo(button("Stop"));
        press("Enter");
        expect(status()).hasText("stopped");

        tabTo(find(LINK, "Libraries"));
        press("Enter");
        expect(find(REGION, "Recent denials")).containsText("TRICKLE_SETTING");
        expect(find(AriaRole.ARTICLE, "trickle")).containsText("None from the policy");
        expect(find(AriaRole.ARTICLE, "jdbc").locator("li").first()).containsText("Permission");
    }

    @Test
    void historyLeadsToAFailureAndToAReport() throws Exception {
        Files.writeString(served.file("people.csv"), "id\n1\n2\n");
        served.server.write("copy", COPY);
        open("/pipelines/copy");
        start("nobody.csv");
        expect(page.getByRole(AriaRole.ALERT)).containsText("nobody.csv");
        start("people.csv");
        expect(status()).hasText("succeeded");

        find(LINK, "Runs").click();
        expect(page.locator("tbody tr")).hasCount(2);
        find(COMBOBOX, "Status").selectOption("succeeded");
        expect(page.locator("tbody tr")).hasCount(1);
        page.locator("tbody a").click();

        expect(find(REGION, "Report").locator("tbody tr").last()).containsText("out220");
        Download report = page.waitForDownload(button("Download the report")::click);
        assertThat(Json.read(Files.readAllBytes(report.path())).text("status")).isEqualTo("succeeded");
    }

    private void start(String file) {
        button("Start").click();
        field("file").fill(file);
        press("Enter");
    }

    @Test
    void aHiddenTabAsksForNothing() {
        page.clock().install();
        open("/libraries");
        expect(find(HEADING, "Recent denials")).isVisible();

        page.evaluate("""
            () => {
              Object.defineProperty(document, 'hidden', { value: true, configurable: true });
              document.dispatchEvent(new Event('visibilitychange'));
              const ask = fetch;
              window.requests = 0;
              window.fetch = (...parts) => (window.requests++, ask(...parts));
            }\
            """);
        page.clock().runFor(60_000);
        assertThat(page.evaluate("requests")).isEqualTo(0);

        page.evaluate("delete document.hidden, document.dispatchEvent(new Event('visibilitychange'))");
        page.waitForFunction("requests > 0");
    }

    @Test
    void everyPageFitsANarrowWindowInTheSystemsTheme() throws Exception {
        served.server.write("narrow", COPY);
        page.setViewportSize(360, 700);
        page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(ColorScheme.DARK));
        open("/pipelines");
        expectToFit("/pipelines", "Pipelines");
        expectToFit("/pipelines/narrow", "narrow");
        expectToFit("/pipelines/narrow/edit", "Edit");
        expectToFit("/runs", "History");
        expectToFit("/stages/join", "join");
        expectToFit("/libraries", "Libraries");
        expect(page.locator("html")).hasCSS("color-scheme", "dark");
        button("Use the light theme").click();
        page.reload();
        expect(page.locator("html")).hasCSS("color-scheme", "light");
    }

    private void expectToFit(String path, String title) {
        go(path);
        expect(page.locator("h1")).hasText(title);
        expect(page.locator(".loading")).hasCount(0);
        assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth"))
                .as(path)
                .isEqualTo(true);
    }
}
