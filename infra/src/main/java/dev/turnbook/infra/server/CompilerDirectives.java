package dev.turnbook.infra.server;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps HotSpot's optimising compiler to the code that pays for it. On a small machine it otherwise
 * takes a third of the CPU for the first minutes of load, inlining frameworks into each other. A
 * jar cannot set JVM flags, so these are directives (JEP 165), added at run time.
 */
public final class CompilerDirectives {
  private static final Logger log = LoggerFactory.getLogger(CompilerDirectives.class);

  /** A larger machine has a core to spare for the compiler. */
  private static final int MAX_CORES = 4;

  private CompilerDirectives() {}

  public static void addOnSmallMachine() {
    if (Runtime.getRuntime().availableProcessors() > MAX_CORES) {
      return;
    }
    try (InputStream directives =
        requireNonNull(CompilerDirectives.class.getResourceAsStream("/compiler-directives.json"))) {
      Path file =
          Files.write(Files.createTempFile("turnbook-", ".json"), directives.readAllBytes());
      try {
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "compilerDirectivesAdd",
                new Object[] {new String[] {'"' + file.toString() + '"'}},
                new String[] {String[].class.getName()});
      } finally {
        Files.delete(file);
      }
    } catch (IOException | JMException | JMRuntimeException e) {
      log.debug("This JVM takes no compiler directives", e);
    }
  }
}
