package dev.turnbook.infra;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Clock;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.turnbook");

  @Test
  void theTwoSidesMeetOnlyInInfra() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("shared")
        .definedBy("dev.turnbook.shared..")
        .layer("reader")
        .definedBy("dev.turnbook.reader..")
        .layer("command")
        .definedBy("dev.turnbook.command..")
        .layer("query")
        .definedBy("dev.turnbook.query..")
        .layer("infra")
        .definedBy("dev.turnbook.infra..")
        .whereLayer("reader")
        .mayOnlyBeAccessedByLayers("command", "query", "infra")
        .whereLayer("command")
        .mayOnlyBeAccessedByLayers("infra")
        .whereLayer("query")
        .mayOnlyBeAccessedByLayers("infra")
        .whereLayer("infra")
        .mayNotBeAccessedByAnyLayer()
        .check(CODE);
  }

  @Test
  void theReaderAndTheDecisionsArePure() {
    String pure =
        "dev\\.turnbook\\.(reader\\..*|command\\.conversation\\.(Decision|ConversationState).*)";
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
        .resideOutsideOfPackage("..infra.cli..")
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
        .resideOutsideOfPackage("..query.sqlite..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..query.sqlite..", "java.sql..", "org.springframework.jdbc..")
        .check(CODE);
  }

  @Test
  void packagesAreFeaturesWithoutCycles() {
    slices().matching("dev.turnbook.(*).(*)..").should().beFreeOfCycles().check(CODE);
    noClasses()
        .should()
        .resideInAnyPackage(
            "..controller..", "..service..", "..repository..", "..util..", "..impl..")
        .check(CODE);
  }
}
