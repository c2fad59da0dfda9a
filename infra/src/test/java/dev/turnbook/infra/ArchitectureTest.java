package dev.turnbook.infra;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.google.common.collect.ObjectArrays;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.turnbook");

  @Test
  void eachModuleImportsOnlyThoseBelowIt() {
    LayeredArchitecture modules = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String module :
        List.of(
            "shared",
            "reader",
            "command",
            "query",
            "application",
            "quality",
            "api",
            "webapp",
            "cli",
            "infra")) {
      modules = modules.layer(module).definedBy("dev.turnbook." + module + "..");
    }
    String[] features = {"shared", "reader", "command", "query", "application"};
    String[] withQuality = ObjectArrays.concat(features, "quality");
    modules
        .whereLayer("shared")
        .mayNotAccessAnyLayer()
        .whereLayer("reader")
        .mayOnlyAccessLayers("shared")
        .whereLayer("command")
        .mayOnlyAccessLayers("shared", "reader")
        .whereLayer("query")
        .mayOnlyAccessLayers("shared", "reader")
        .whereLayer("application")
        .mayOnlyAccessLayers("shared", "reader", "command", "query")
        .whereLayer("quality")
        .mayOnlyAccessLayers(features)
        .whereLayer("api")
        .mayOnlyAccessLayers(withQuality)
        .whereLayer("webapp")
        .mayOnlyAccessLayers(withQuality)
        .whereLayer("cli")
        .mayOnlyAccessLayers(features)
        .check(CODE);
  }

  @Test
  void onlyInfraAndTheReadModelsAdaptersKnowAnEngine() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..infra..", "..readmodel.sqlite..", "..readmodel.mongo..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.sqlite..",
            "org.postgresql..",
            "com.mongodb..",
            "org.axonframework.axonserver..",
            "..readmodel.sqlite..",
            "..readmodel.mongo..")
        .check(CODE);
  }

  @Test
  void theReaderTheDecisionsAndTheSignalsArePure() {
    String pure =
        "dev\\.turnbook\\.(reader\\..*|command\\.conversation\\.(Decision|ConversationState).*"
            + "|(query|quality)\\.signals\\.(?!BuiltInSignals$).*)";
    noClasses()
        .that()
        .haveNameMatching(pure)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.springframework..",
            "org.axonframework..",
            "java.sql..",
            "java.nio.file..",
            "java.net..")
        .orShould()
        .dependOnClassesThat()
        .areAssignableTo(Clock.class)
        .check(CODE);
  }

  @Test
  void onlyTheCommandLineReadsTheSystemClock() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..infra.cli..", "dev.turnbook.cli.commands..")
        .should()
        .callMethod(Instant.class, "now")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(CODE);
  }

  @Test
  void onlyItsAdapterKnowsThatTheReadModelIsSql() {
    noClasses()
        .that()
        .resideInAPackage("dev.turnbook.query..")
        .and()
        .resideOutsideOfPackage("..readmodel.sqlite..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.sql..", "org.springframework.jdbc..")
        .check(CODE);
  }

  @Test
  void packagesAreFeaturesWithoutCycles() {
    slices().matching("dev.turnbook.(**)").should().beFreeOfCycles().check(CODE);
    noClasses()
        .should()
        .resideInAnyPackage(
            "..controller..", "..service..", "..repository..", "..util..", "..impl..")
        .check(CODE);
  }
}
