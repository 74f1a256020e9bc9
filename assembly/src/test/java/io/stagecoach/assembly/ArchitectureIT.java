package io.stagecoach.assembly;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Dependencies point one way. */
class ArchitectureIT {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(Stream.of(
                            "sdk-api",
                            "security",
                            "runtime",
                            "engine-flink",
                            "sdk-testkit",
                            "formats",
                            "datax-api",
                            "datax",
                            "stage-file",
                            "stage-transform",
                            "stage-script",
                            "stage-kafka",
                            "stage-jdbc",
                            "stage-greenplum",
                            "stage-hbase",
                            "server",
                            "cli")
                    .map(module -> Path.of("..", module, "target", "classes"))
                    .toList());

    @Test
    void stagesAndTheRuntimeMeetOnlyInTheSdk() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("server")
                .definedBy("io.stagecoach.server..")
                .layer("cli")
                .definedBy("io.stagecoach.cli..")
                .layer("flink")
                .definedBy("io.stagecoach.flink..")
                .layer("testkit")
                .definedBy("io.stagecoach.testkit..")
                .layer("greenplum")
                .definedBy("io.stagecoach.greenplum..")
                .layer("jdbc")
                .definedBy("io.stagecoach.jdbc..")
                .layer("file")
                .definedBy("io.stagecoach.stage.file..")
                .layer("hbase")
                .definedBy("io.stagecoach.stage.hbase..")
                .layer("transform")
                .definedBy("io.stagecoach.stage.transform..")
                .layer("script")
                .definedBy("io.stagecoach.stage.script..")
                .layer("kafka")
                .definedBy("io.stagecoach.stage.kafka..")
                .layer("datax")
                .definedBy("io.stagecoach.datax")
                .layer("datax-api")
                .definedBy("io.stagecoach.datax.api..", "com.alibaba.datax..")
                .layer("formats")
                .definedBy("io.stagecoach.formats..")
                .layer("runtime")
                .definedBy("io.stagecoach.runtime..")
                .layer("security")
                .definedBy("io.stagecoach.security..")
                .layer("api")
                .definedBy("io.stagecoach.api..")
                .whereLayer("server")
                .mayOnlyAccessLayers("cli", "runtime", "security", "api")
                .whereLayer("datax")
                .mayOnlyAccessLayers("runtime", "api")
                .whereLayer("datax-api")
                .mayOnlyAccessLayers("api")
                .whereLayer("cli")
                .mayOnlyAccessLayers("datax", "runtime", "security", "api")
                .whereLayer("flink")
                .mayOnlyAccessLayers("runtime")
                .whereLayer("testkit")
                .mayOnlyAccessLayers("runtime", "security", "api")
                .whereLayer("greenplum")
                .mayOnlyAccessLayers("jdbc", "api")
                .whereLayer("jdbc")
                .mayOnlyAccessLayers("api")
                .whereLayer("file")
                .mayOnlyAccessLayers("formats", "api")
                .whereLayer("hbase")
                .mayOnlyAccessLayers("formats", "api")
                .whereLayer("transform")
                .mayOnlyAccessLayers("datax-api", "formats", "api")
                .whereLayer("script")
                .mayOnlyAccessLayers("datax-api", "api")
                .whereLayer("kafka")
                .mayOnlyAccessLayers("formats", "api")
                .whereLayer("formats")
                .mayOnlyAccessLayers("api")
                .whereLayer("runtime")
                .mayOnlyAccessLayers("security", "api")
                .whereLayer("security")
                .mayNotAccessAnyLayer()
                .whereLayer("api")
                .mayNotAccessAnyLayer()
                .check(CLASSES);
    }

    @Test
    void theSdkNeedsOnlyTheJdk() {
        noClasses()
                .that()
                .resideInAPackage("io.stagecoach.api")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("io.stagecoach.api", "java..", "org.jspecify..")
                .check(CLASSES);
    }

    @Test
    void theServersPackagesFormNoCycle() {
        slices().matching("io.stagecoach.server.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void theRuntimesPackagesFormNoCycle() {
        slices().matching("io.stagecoach.runtime.(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }
}
