package io.stagecoach.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.ElementHandle;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ReducedMotion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a new tab, and fails it if the page logs an error or asks anything of another origin. */
@Timeout(300)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ConsoleTestBase {
    private static final int PATIENCE_MILLIS = 90_000;
    private static final int MAX_TABS = 200;

    ServedConsole served;
    Page page;
    private final List<String> faults = new ArrayList<>();
    private final List<String> tolerated = new ArrayList<>();

    @BeforeAll
    void serve(@TempDir Path folder) throws Exception {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        served = new ServedConsole(folder);
    }

    @AfterAll
    void stopServing() throws Exception {
        if (served != null) {
            served.close();
        }
    }

    @BeforeEach
    void openTab() {
        faults.clear();
        tolerated.clear();
        page = served.browser.newPage(
                new Browser.NewPageOptions().setViewportSize(1440, 900).setReducedMotion(ReducedMotion.REDUCE));
        page.setDefaultTimeout(PATIENCE_MILLIS);
        page.onPageError(faults::add);
        page.onConsoleMessage(message -> {
            if (message.type().equals("error") && tolerated.stream().noneMatch(message.text()::contains)) {
                faults.add(message.text() + " at " + message.location());
            }
        });
        page.onRequest(request -> {
            if (!request.url().startsWith(served.server.address.toString())) {
                faults.add("a request for " + request.url());
            }
        });
    }

    @AfterEach
    void closeTab() {
        page.context().close();
        assertThat(faults).isEmpty();
    }

    /** The browser logs every request that fails, also one that the test brings about. */
    void tolerate(String... logged) {
        tolerated.addAll(List.of(logged));
    }

    /** Follows the server's link, and goes on to a page. */
    void open(String path) {
        page.navigate(served.server.address + "#token=" + served.server.token);
        go(path);
    }

    void go(String path) {
        page.evaluate("path => { location.hash = path }", path);
    }

    static LocatorAssertions expect(Locator locator) {
        return PlaywrightAssertions.assertThat(locator);
    }

    Locator find(AriaRole role, String name) {
        return page.getByRole(role, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator button(String name) {
        return find(AriaRole.BUTTON, name);
    }

    Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    Locator stage(String id) {
        return page.getByRole(AriaRole.BUTTON, new Page.GetByRoleOptions().setName(Pattern.compile("^" + id + ", ")));
    }

    Locator status() {
        return page.locator(".page-title .status");
    }

    void press(String... keys) {
        for (String key : keys) {
            page.keyboard().press(key);
        }
    }

    /** Presses Tab until the focus is there, where it must show. */
    void tabTo(Locator target) {
        ElementHandle element = target.elementHandle();
        for (int presses = 0;
                presses < MAX_TABS
                        && element.evaluate("it => it.matches(':focus')").equals(false);
                presses++) {
            press("Tab");
        }
        expect(target).isFocused();
        expect(target).not().hasCSS("outline-style", "none");
    }
}
