package akin.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The module rules of ARCHITECTURE.md. */
class ArchitectureTest {
  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
          .importPackages("akin");

  @Test
  void servicesDoNotKnowOneAnother() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("proto")
        .definedBy("akin.v1", "akin.internal..")
        .layer("engine")
        .definedBy("akin.engine..")
        .layer("common")
        .definedBy("akin.common..")
        .layer("index")
        .definedBy("akin.index..")
        .layer("router")
        .definedBy("akin.router..")
        .layer("extractor")
        .definedBy("akin.extractor..")
        .layer("cli")
        .definedBy("akin.cli..")
        .whereLayer("proto")
        .mayNotAccessAnyLayer()
        .whereLayer("engine")
        .mayNotAccessAnyLayer()
        .whereLayer("common")
        .mayOnlyAccessLayers("proto", "engine")
        .whereLayer("index")
        .mayOnlyAccessLayers("proto", "engine", "common")
        .whereLayer("router")
        .mayOnlyAccessLayers("proto", "engine", "common")
        .whereLayer("extractor")
        .mayOnlyAccessLayers("proto", "engine", "common")
        .check(SOURCE);
  }

  @Test
  void theEngineIsAPlainLibraryWithoutCycles() {
    noClasses()
        .that()
        .resideInAPackage("akin.engine..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "io.grpc..",
            "com.google.protobuf..",
            "com.google.inject..",
            "jakarta.inject..",
            "io.prometheus..")
        .check(SOURCE);
    slices().matching("akin.engine.(*)..").should().beFreeOfCycles().check(SOURCE);
  }

  @ParameterizedTest
  @CsvSource({
    "jdk.incubator.vector.., akin.engine.kernel",
    "org.apache.ratis.., akin.index.raft",
    "com.twelvemonkeys.., akin.extractor.media",
    "javax.imageio.stream.., akin.extractor..",
    "com.drew.., akin.extractor.media",
    "org.bytedeco.., akin.extractor.media",
    "boofcv.., akin.extractor..",
    "org.apache.pdfbox.., akin.extractor.text",
    "ai.onnxruntime.., akin.extractor.model",
    "ai.djl.., akin.extractor.model"
  })
  void eachLibraryStaysInItsPlace(String library, String place) {
    noClasses()
        .that()
        .resideOutsideOfPackage(place)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(SOURCE);
  }
}
