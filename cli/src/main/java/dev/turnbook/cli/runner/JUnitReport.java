package dev.turnbook.cli.runner;

import static java.util.Objects.requireNonNull;

import dev.turnbook.cli.suites.SuiteClient;
import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A run as the JUnit XML that CI systems show. */
public final class JUnitReport {
  /** No escape makes these valid in XML 1.0. A lone surrogate is one of them. */
  private static final Pattern NOT_XML =
      Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

  private final Path file;

  private JUnitReport(Path file) {
    this.file = file;
  }

  /** Proves that the file can be written, and removes any earlier report. */
  public static JUnitReport reserve(Path file) {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)
        && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new OperatorError("--junit must name a plain file, which %s is not.".formatted(file));
    }
    try {
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      Files.deleteIfExists(file);
      Files.delete(Files.createFile(file));
    } catch (IOException e) {
      throw unwritable(file, e);
    }
    return new JUnitReport(file);
  }

  public void write(RunOutcome run, List<SuiteClient.LeftOut> leftOut) {
    try {
      StringWriter text = new StringWriter();
      writeSuite(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text), run, leftOut);
      Files.writeString(file, NOT_XML.matcher(text + "\n").replaceAll("\uFFFD"));
    } catch (IOException | XMLStreamException e) {
      throw unwritable(file, e);
    }
  }

  private static void writeSuite(
      XMLStreamWriter xml, RunOutcome run, List<SuiteClient.LeftOut> leftOut)
      throws XMLStreamException {
    int errors = run.count(TestOutcome.State.ERROR) + run.count(TestOutcome.State.UNDECIDED);
    xml.writeStartDocument("UTF-8", "1.0");
    startLine(xml, "testsuites");
    startLine(xml, "testsuite");
    xml.writeAttribute("name", run.suite());
    xml.writeAttribute("tests", Integer.toString(run.tests().size() + leftOut.size()));
    xml.writeAttribute("failures", Integer.toString(run.count(TestOutcome.State.FAILED)));
    xml.writeAttribute("errors", Integer.toString(errors));
    xml.writeAttribute("skipped", Integer.toString(leftOut.size()));
    xml.writeAttribute("time", seconds(run.took()));
    xml.writeAttribute("timestamp", run.startedAt());
    for (TestOutcome test : run.tests()) {
      startCase(xml, run, test.test().name(), test.took());
      if (test.state() != TestOutcome.State.PASSED) {
        xml.writeStartElement(test.state() == TestOutcome.State.FAILED ? "failure" : "error");
        xml.writeAttribute("type", test.state().label());
        xml.writeAttribute("message", test.details().get(0));
        xml.writeCharacters(String.join("\n", test.details()));
        xml.writeEndElement();
      }
      xml.writeEndElement();
    }
    for (SuiteClient.LeftOut each : leftOut) {
      startCase(xml, run, each.name(), Duration.ZERO);
      xml.writeEmptyElement("skipped");
      xml.writeAttribute("message", each.cause());
      xml.writeEndElement();
    }
    xml.writeCharacters("\n");
    xml.writeEndDocument();
    xml.close();
  }

  private static void startCase(XMLStreamWriter xml, RunOutcome run, String name, Duration took)
      throws XMLStreamException {
    startLine(xml, "testcase");
    xml.writeAttribute("classname", run.suite());
    xml.writeAttribute("name", name);
    xml.writeAttribute("time", seconds(took));
  }

  private static void startLine(XMLStreamWriter xml, String element) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }

  private static OperatorError unwritable(Path file, Exception cause) {
    return new OperatorError("%s cannot be written: %s".formatted(file, cause), cause);
  }
}
