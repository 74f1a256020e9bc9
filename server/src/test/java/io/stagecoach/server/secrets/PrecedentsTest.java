package io.stagecoach.server.secrets;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stagecoach.runtime.document.Yaml;
import io.stagecoach.runtime.pipeline.Reference;
import io.stagecoach.security.Policy;
import io.stagecoach.server.pipelines.PipelineFile;
import io.stagecoach.server.pipelines.PipelineFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrecedentsTest {
    private static final String OWN = "stages: [{url: 'jdbc:postgresql://db/a', password: '${env:DB}', table: t}]";
    private static final String SHARED = """
            shop: {url: 'jdbc:mysql://shop/a', password: typed}
            store: {url: 'jdbc:mysql://store/a', password: '${file:store.txt}'}
            bare: {url: 'jdbc:mysql://bare/a'}
            """;

    private Path folder;
    private ReferenceScreen screen;
    private Precedents precedents;
    private boolean limited;

    @BeforeEach
    void writeTheOperatorsFiles(@TempDir Path temporary) throws IOException {
        folder = Files.createDirectory(temporary.resolve("pipelines"));
        Files.writeString(folder.resolve("own.yaml"), OWN);
        Files.writeString(folder.resolve("shared.yaml"), SHARED);
        Files.writeString(temporary.resolve("above.yaml"), SHARED);
        Files.writeString(temporary.resolve("unknown.yaml"), SHARED);
        Files.writeString(
                folder.resolve("user.yaml"),
                "{connections: shared.yaml, stages: [{connection: bare, password: '${env:BARE}'}]}");
        Files.writeString(folder.resolve("far.yaml"), "{connections: ../above.yaml, stages: []}");
        SecretOptions options = new SecretOptions(Map.of(), (type, name) -> {});
        screen = new ReferenceScreen(folder, List.of("REGION"), "token", options, Policy.empty());
        PipelineFolder files = new PipelineFolder(folder, "salt", file -> screen.protect(file.path(), file.document()));
        precedents = new Precedents(files, options, screen, () -> limited);
    }

    private void save(String name, String text) throws IOException {
        precedents.admitSave(folder.resolve(name), PipelineFile.parse(text));
        Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stages: [{url: 'jdbc:postgresql://db/other', password: '${env:DB}', where: 'day = ${param:day}'}]",
                "stages: [{url: 'jdbc:postgresql://mine/a', password: typed, user: '${env:REGION}', query: '${file:q.sql}'}]",
                "{connections: shared.yaml, stages: [{connection: shop}, {connection: store}, {connection: '${param:c}'}]}",
                "{connections: shared.yaml, stages: [{connection: bare, url: 'jdbc:mysql://mine/a'}]}",
                "{connections: ../above.yaml, stages: [{connection: store, table: other}]}",
                "{connections: {db: {url: 'jdbc:postgresql://db/a', password: '${env:DB}'}}, stages: [{connection: db}]}"
            })
    void whatTheOperatorsFilesDoMayBeDoneAgain(String text) {
        assertThatCode(() -> {
                    precedents.admitTrial(Yaml.read(text));
                    save("new.yaml", text);
                })
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stages: [{url: 'jdbc:postgresql://mine/a', password: '${env:DB}'}]",
                "stages: [{url: 'jdbc:postgresql://db:1/a', password: '${env:DB}'}]",
                "stages: [{url: 'jdbc:postgresql://db/a', password: '${env:OTHER}'}]",
                "stages: [{url: 'jdbc:postgresql://db/a', user: '${env:DB}'}]",
                "stages: [{url: 'jdbc:postgresql://db/a?host=mine', password: '${env:DB}'}]",
                "stages: [{url: 'jdbc:postgresql://db/a;failoverPartner=mine', password: '${env:DB}'}]",
                "stages: [{url: 'jdbc:postgresql://db/a${file:mine.txt}', password: '${env:DB}'}]",
                "stages: [{url: 'jdbc:postgresql://db/a', via: '${param:p}', password: '${env:DB}'}]",
                "stages: [{url: 'jdbc:postgresql://db/a', properties: {host: mine}, password: '${env:DB}'}]",
                "stages: [{url: 'jdbc:postgresql://mine/a', password: '${file:../elsewhere.txt}'}]",
                "stages: [{url: 'jdbc:postgresql://mine/a', password: '${file:store.txt}'}]",
                "stages: [{path: 'out/${env:HOME}'}]",
                "{connections: shared.yaml, stages: [{connection: shop, url: 'jdbc:mysql://mine/a'}]}",
                "{connections: shared.yaml, stages: [{connection: '${param:c}', url: 'jdbc:mysql://mine/a'}]}",
                "{connections: ../above.yaml, stages: [{connection: store, url: 'jdbc:mysql://mine/a'}]}",
                "{connections: ../unknown.yaml, stages: []}",
                "{connections: '${param:file}', stages: []}"
            })
    void nothingElseMayBeSentAnywhere(String text) {
        assertThatThrownBy(() -> precedents.admitTrial(Yaml.read(text))).hasMessageContaining("over the API");
        assertThatThrownBy(() -> save("own.yaml", text)).hasMessageContaining("over the API");
        limited = true;
        precedents.admitTrial(Yaml.read(text));
    }

    @Test
    void aSharedConnectionCannotBeTurnedToAnotherServer() throws IOException {
        assertThatThrownBy(() -> save("shared.yaml", SHARED.replace("//store", "//mine")))
                .hasMessageContaining("store.txt");
        assertThatThrownBy(() -> save("shared.yaml", SHARED.replace("//bare", "//mine")))
                .hasMessageContaining("another pipeline's");
        save("shared.yaml", "added: {url: 'jdbc:mysql://mine/a', password: mine}\n" + SHARED);
    }

    @Test
    void whatASaveTookOutMayBePutBack() throws IOException {
        save("own.yaml", OWN + "]");
        assertThatCode(() -> save("own.yaml", OWN)).doesNotThrowAnyException();
    }

    @Test
    void aParameterStaysOnePartOfAnAddress() {
        screen.admitParameter(new Reference("param", "p", "jdbc:postgresql://db/"), "shop_2");
        screen.admitParameter(new Reference("param", "p", "https://api/"), "orders/1");
        screen.admitParameter(new Reference("param", "p", "jdbc:postgresql://db/a?password="), "a@b=");
        Map.of("jdbc:postgresql://db/", "a?host=mine", "jdbc:postgresql://db:", "1,mine", "https://", "mine/")
                .forEach((before, value) -> assertThatThrownBy(
                                () -> screen.admitParameter(new Reference("param", "p", before), value))
                        .hasMessageContaining("one part of a URL"));
    }
}
