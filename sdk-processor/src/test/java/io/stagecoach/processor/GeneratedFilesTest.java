package io.stagecoach.processor;

import static io.stagecoach.processor.Project.WRITE;
import static io.stagecoach.processor.Project.target;
import static org.assertj.core.api.Assertions.assertThat;

import io.stagecoach.api.StageProvider;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratedFilesTest {
    private Project project;

    @BeforeEach
    void createProject(@TempDir Path folder) throws IOException {
        project = new Project(folder);
    }

    private static String json(String text) {
        return text.replace("\n", "").replace('\'', '"');
    }

    @Test
    void aStageInTheUnnamedPackageCompilesWithoutLintAndIsDescribed() throws IOException {
        project.build(Map.of("Counter", """
                /** Emits the numbers below a limit. */
                @Stage(name = "counter")
                public final class Counter implements Source {
                    /** @param limit the first number that is not emitted */
                    public record Config(long limit) {}
                    public Counter(Config config) {}
                    @Override
                    public Offset produce(Offset offset, int batchSize, BatchMaker out) {
                        out.add().set("n", offset.asLong(0));
                        return offset;
                    }
                }"""), "-Xlint:all");

        assertThat(project.services()).containsExactly("Counter_Provider");
        assertThat(project.descriptor("Counter")).isEqualTo(json("""
                {'format':1,'sdk':1,'name':'counter','kind':'source','sideInput':false,
                'doc':'Emits the numbers below a limit.','options':[{'name':'limit',
                'doc':'the first number that is not emitted','required':true,'tuning':false,'type':{'kind':'long'}}]}
                """));
    }

    @Test
    void aProviderLoadsItsNestedStageOnlyWhenAsked() throws IOException {
        project.build(Map.of(
                "shop.Outer", "public class Outer {" + target("Sink", "sink").replace("class", "static class") + "}"));
        List<String> loaded = new ArrayList<>();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {project.classes.toUri().toURL()}) {
                    @Override
                    protected Class<?> findClass(String name) throws ClassNotFoundException {
                        loaded.add(name);
                        return super.findClass(name);
                    }
                }) {
            StageProvider provider =
                    ServiceLoader.load(StageProvider.class, loader).findFirst().orElseThrow();
            assertThat(loaded).containsExactly("shop.Outer$Sink_Provider");
            assertThat(provider.stageClass().getName()).isEqualTo("shop.Outer$Sink");
        }
        assertThat(project.descriptor("shop.Outer$Sink")).contains(json("'kind':'target'"));
    }

    @Test
    void everyOptionTypeIsDescribed() throws IOException {
        project.build(Map.of("Join", """
                @Stage(name = "join") public class Join implements JoiningProcessor {
                    public enum Side { LEFT_OUTER, INNER }
                    public record Key(String id) {}
                    public record Config(boolean a, @Tuning @Default("4") @Range(min = 1, max = 9) int b,
                        Optional<Long> c, @Range(min = 0) Double d, BigDecimal e, @Default("5m") Duration f, Path g,
                        URI h, Charset i, Secret j, Template k, Object l, @Default("left-outer") Side m,
                        List<Key> n, Map<String, List<Integer>> o) {}
                    public Join(Context context, Config config) {}
                    public void load(Batch side) {}
                    public void process(Batch batch, BatchMaker out) {}
                }"""));

        assertThat(project.descriptor("Join").replace(json("'doc':'',"), "").replace(json("'tuning':false,"), ""))
                .isEqualTo(json("""
                {'format':1,'sdk':1,'name':'join','kind':'processor','sideInput':true,'options':[
                {'name':'a','required':false,'type':{'kind':'boolean'}},
                {'name':'b','required':false,'tuning':true,'type':{'kind':'int'},'default':'4','min':1,'max':9},
                {'name':'c','required':false,'type':{'kind':'long'}},
                {'name':'d','required':true,'type':{'kind':'double'},'min':0},
                {'name':'e','required':true,'type':{'kind':'decimal'}},
                {'name':'f','required':false,'type':{'kind':'duration'},'default':'5m'},
                {'name':'g','required':true,'type':{'kind':'path'}},
                {'name':'h','required':true,'type':{'kind':'uri'}},
                {'name':'i','required':true,'type':{'kind':'charset'}},
                {'name':'j','required':true,'type':{'kind':'secret'}},
                {'name':'k','required':true,'type':{'kind':'template'}},
                {'name':'l','required':true,'type':{'kind':'any'}},
                {'name':'m','required':false,'type':{'kind':'enum','values':['left-outer','inner']},
                'default':'left-outer'},
                {'name':'n','required':false,'type':{'kind':'list','element':{'kind':'record','options':[
                {'name':'id','required':true,'type':{'kind':'text'}}]}}},
                {'name':'o','required':false,'type':{'kind':'map','element':{'kind':'list','element':{'kind':'int'}}}}]}
                """));
    }

    @Test
    void javadocBecomesPlainText() throws IOException {
        project.build(Map.of("Sink", """
                /**
                 * Writes {@code List<T>} to a "{@link Path}" &amp; <b>more</b>,
                 * {@linkplain Map#get(Object) by key}, as {@code ${table}\\n}.
                 *
                 * <p>Größe &lt; 1.
                 * @see Object
                 */
                """ + target("Sink", "sink")));

        assertThat(project.descriptor("Sink"))
                .contains("\"Writes List<T> to a \\\"Path\\\" & more, by key, as ${table}\\\\n.\\n\\nGröße < 1.\"");
    }

    @Test
    void aRecordFromAnotherJarKeepsItsJavadocAnnotationsAndNullability(@TempDir Path other) throws IOException {
        Project library = new Project(other).using(Project.locationOf(Nullable.class));
        String sink = "@Stage(name = \"sink\") public class Sink implements Target {"
                + " public Sink(base.Options options) {} " + WRITE + "}";
        library.build(Map.of("Sink", sink, "base.Options", """
                /**
                 * @param user who logs in
                 *     <p>Any role will do.
                 */
                public record Options(@org.jspecify.annotations.Nullable String user,
                    @Tuning @Default("2") @Range(max = 3) int lanes, List<Path> files) {}"""));

        project.using(library.classes).build(Map.of("Sink", sink));

        assertThat(project.descriptor("Sink"))
                .isEqualTo(library.descriptor("Sink"))
                .contains(json("'doc':'who logs in\\n\\nAny role will do.','required':false"))
                .contains(json("'tuning':true,'type':{'kind':'int'},'default':'2','max':3"));
    }

    @Test
    void recompilingSomeClassesKeepsTheServiceEntryRight() throws IOException {
        project.build(Map.of("a.One", target("One", "one"), "a.Two", target("Two", "two")));
        project.build(Map.of("a.Three", target("Three", "three"), "a.One", target("One", "first")));
        assertThat(project.services()).containsExactly("a.One_Provider", "a.Three_Provider", "a.Two_Provider");
        assertThat(project.descriptor("a.One")).contains("first");

        Files.delete(project.classes.resolve("a/Three.class"));
        project.using(project.classes).build(Map.of("a.One", "public class One {}"));
        assertThat(project.services()).containsExactly("a.Two_Provider");

        assertThat(project.compile(Map.of("a.Four", target("Four", "two"))))
                .containsExactly("Four.java:1: a.Two is already the stage \"two\". Give each stage a name of its own.");
    }

    @Test
    void aProviderLeftAmongTheSourcesIsCompiledAgain() throws IOException {
        project.build(Map.of("Sink", target("Sink", "sink")));
        String provider = Files.readString(project.classes.resolve("Sink_Provider.java"));

        project.build(Map.of("Sink", target("Sink", "sink"), "Sink_Provider", provider));

        assertThat(project.services()).containsExactly("Sink_Provider");
    }

    @Test
    void javacWithoutAnOutputFolderLeavesTheFilesInTheWorkingFolder(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("Sink.java"), "import io.stagecoach.api.*; " + target("Sink", "sink"));
        Process javac = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "javac").toString(),
                        "-cp",
                        Project.locationOf(StageProvider.class).toString(),
                        "-processorpath",
                        Project.locationOf(StageProcessor.class).toString(),
                        "Sink.java")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();

        assertThat(javac.getInputStream().readAllBytes()).isEmpty();
        assertThat(javac.waitFor()).isZero();
        assertThat(folder.resolve("META-INF/services/io.stagecoach.api.StageProvider"))
                .hasContent("Sink_Provider");
        assertThat(folder.resolve("META-INF/stagecoach/Sink_Provider.json")).exists();
    }
}
